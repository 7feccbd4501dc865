"""A flag and an environment variable for each field of a dataclass."""

import math
from collections.abc import Collection
from dataclasses import MISSING, fields
from typing import Any, get_type_hints

import click


class _Amount(click.ParamType[float]):
    def __init__(self, whole: bool, zero: bool) -> None:
        self.name = "n" if whole else "x"
        self._whole, self._zero = whole, zero

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            amount = int(value) if self._whole else float(value)
            if math.isfinite(amount) and (amount > 0 or (amount == 0 and self._zero)):
                return amount
        except (ValueError, OverflowError):
            pass
        kind = "a whole number" if self._whole else "a number"
        self.fail(
            f"{value!r} is not {kind} {'from 0 up' if self._zero else 'above 0'}.", param, ctx
        )


SECONDS = _Amount(whole=False, zero=True)


def flag(name: str, default: Any, help: str, **more: Any) -> click.Option:
    spelt = f"--{name.replace('_', '-')}"
    return click.Option(
        [f"{spelt}/--no-{spelt[2:]}" if isinstance(default, bool) else spelt],
        default=default,
        show_default=bool(default),
        envvar=f"ROLLOFF_{name.upper()}",
        help=help,
        **more,
    )


def flags_for(settings: type[Any], may_be_zero: Collection[str]) -> list[click.Option]:
    """A field without a default gets no flag. Each field's help is in its metadata."""
    kinds, flags = get_type_hints(settings), []
    for field in fields(settings):
        if field.default is not MISSING:
            kind = kinds[field.name]
            if kind in (int, float):
                kind = _Amount(kind is int, zero=field.name in may_be_zero or not field.default)
            flags.append(flag(field.name, field.default, field.metadata["help"], type=kind))
    return flags
