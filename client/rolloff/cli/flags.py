"""A flag and an environment variable for each field of a dataclass."""

import math
from collections.abc import Collection
from dataclasses import MISSING, fields
from typing import Any, get_origin, get_type_hints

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


def flags_for(settings: type[Any], may_be_zero: Collection[str]) -> list[click.Option]:
    """A field without a default gets no flag. Each field's help is in its metadata."""
    kinds = get_type_hints(settings)
    return [
        click.Option(
            [_spelling(field.name, kinds[field.name])],
            default=field.default,
            show_default=True,
            envvar=f"ROLLOFF_{field.name.upper()}",
            help=field.metadata.get("help"),
            **_reading(kinds[field.name], field.name in may_be_zero or not field.default),
        )
        for field in fields(settings)
        if field.default is not MISSING
    ]


def _spelling(name: str, kind: Any) -> str:
    flag = name.replace("_", "-")
    return f"--{flag}/--no-{flag}" if kind is bool else f"--{flag}"


def _reading(kind: Any, zero: bool) -> dict[str, Any]:
    if kind in (int, float):
        return {"type": _Amount(kind is int, zero)}
    if get_origin(kind) is tuple:
        return {"multiple": True, "callback": _split}
    return {}


def _split(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(" ".join(values).replace(",", " ").split())
