"""The commands. Importing a module adds its own to the table, in the order that /help shows."""

from rolloff.terminal.commands import play, room
from rolloff.terminal.commands.registry import COMMANDS, Command, find

__all__ = ["COMMANDS", "Command", "find", "play", "room"]
