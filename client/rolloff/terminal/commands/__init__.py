"""The commands. Importing a module adds its own to the table, in the order that /help shows."""

from rolloff.terminal.commands import play  # isort: skip
from rolloff.terminal.commands import contests, cast, asks, past, seats, room, general  # isort: skip
from rolloff.terminal.commands.registry import COMMANDS, Command, find

__all__ = [
    "COMMANDS", "Command", "asks", "cast", "contests", "find", "general", "past", "play", "room",
    "seats",
]  # fmt: skip
