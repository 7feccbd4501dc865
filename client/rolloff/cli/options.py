"""Options that several commands take."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from rolloff_protocol.errors import BadInput
from rolloff_protocol.rules import NAMES

Command = TypeVar("Command", bound=Callable[..., Any])

_rules = click.option(
    "--rules",
    "rules_name",
    default="total",
    show_default=True,
    metavar="|".join(NAMES),
    help="The rule set.",
)
_set = click.option(
    "--set",
    "pairs",
    multiple=True,
    metavar="KEY=VALUE",
    help="A setting: pairing=ranked|defender, wins=high|low, tie=stands|attacker|defender "
    "or ladder=7|5|WORD,WORD,…",
)


def rules_options(command: Command) -> Command:
    """Adds --rules and --set, which reach the command as `rules_name` and `pairs`."""
    return _rules(_set(command))


def settings_from(pairs: Iterable[str]) -> dict[str, str]:
    """The values of --set by key. Of two for one key, the later counts."""
    settings = {}
    for pair in pairs:
        key, equals, value = pair.replace("＝", "=").partition("=")
        if not equals:
            raise BadInput(f"--set takes KEY=VALUE, as in pairing=defender, and got `{pair}`.")
        settings[key.strip()] = value.strip()
    return settings
