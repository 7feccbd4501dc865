"""The room, and the client itself."""

import os
from dataclasses import asdict

from rolloff import BadInput
from rolloff.cli.options import settings_from
from rolloff.terminal.arguments import read_options, read_words
from rolloff.terminal.commands.registry import COMMANDS, command
from rolloff.terminal.sitting import Sitting
from rolloff.terminal.wording import seat_text
from rolloff_protocol.rules import NAMES

_TITLES = {"gm": "GM", "player": "Players", "watch": "Watchers", "overlay": "Overlay"}
_EXAMPLES = [
    "",
    "Terms: 2d6+1, 4d6kh3 # strength, 1d20+5 vs 15; under the ladder rules, Good+1.",
    "One roll can have its own rules, before or after its terms:",
    "  /vs Bo --rules elimination 1d20+2d8 --set tie=defender",
    "✓ means that your own device took part in the roll, so nobody could rig it.",
]


@command("rules", "[RULES [K=V…]]", "Show the room's rules, or as GM change them.")
async def rules(sitting: Sitting, text: str) -> None:
    table = sitting.table
    if not text:
        line = f"This room plays {table.rules}. The rule sets are {', '.join(NAMES)}."
        sitting.screen.reply("rules", [line], rules=table.rules)
        return
    rest, name, settings = read_options(text)
    words = read_words(rest)
    if words and "=" not in words[0]:
        name = words.pop(0)
    await table.set_rules(name or table.rules, settings_from(words) | settings)


@command("who", "", "List the seats.")
async def who(sitting: Sitting, text: str) -> None:
    seats = sitting.table.seats
    lines = [seat_text(seat, sitting.table.me) for seat in seats] or ["Nobody is seated yet."]
    sitting.screen.reply("who", lines, seats=[asdict(seat) for seat in seats])


@command("links", "", "Show the room's links (GM only).")
async def links(sitting: Sitting, text: str) -> None:
    by_role = asdict(await sitting.table.links())
    lines = [f"{title:<9}{by_role[role]}" for role, title in _TITLES.items()]
    sitting.screen.reply("links", lines, links=by_role)


@command("export", "FILE", "Save the room's log, with the sealed parts that you may see.")
async def export(sitting: Sitting, text: str) -> None:
    words = read_words(text)
    if not words:
        raise BadInput("Name the file to write: /export tonight.rolloff")
    # Path.expanduser raises for a user that it does not know, and `~notes` is a fair file name.
    path = os.path.expanduser(words[0] if len(words) == 1 else text)  # noqa: ASYNC240, PTH111
    await sitting.table.export(path)
    sitting.screen.reply("export", [f"Saved. Check it with: rolloff verify {path}"], file=path)


@command("help", "", "Show this list.", aliases=("h", "?"))
async def show_help(sitting: Sitting, text: str) -> None:
    width = max(len(each.synopsis) for each in COMMANDS)
    lines = [f"{each.synopsis:<{width}}  {each.summary}" for each in COMMANDS]
    sitting.screen.reply("help", lines + _EXAMPLES)


@command("quit", "", "Leave. Your seat is kept.", aliases=("q", "exit"))
async def leave(sitting: Sitting, text: str) -> None:
    sitting.quitting = True
