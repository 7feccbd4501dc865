"""Lines from a person, with history and completion."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from rolloff import Table
from rolloff.home import home_folder
from rolloff.terminal.commands import COMMANDS, find
from rolloff_protocol.rules import NAMES
from rolloff_protocol.text import folded, printable

_TOKEN = re.compile(r"[\w-]{64}|://")


class _Interrupted(Exception):
    """Ctrl-C. A KeyboardInterrupt inside a task would stop the whole event loop."""


class TypedLines:
    """The prompt stays up while earlier lines are carried out."""

    def __init__(self, table: Table) -> None:
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._prompt = PromptSession[str](
            f"{table.me.name if table.me else 'watching'}> ",
            history=_History(home_folder() / "history"),
            completer=TableCompleter(table),
            reserve_space_for_menu=4,
            interrupt_exception=_Interrupted,
        )

    async def get(self) -> str | None:
        """None after Ctrl-D."""
        return await self._lines.get()

    async def run(self) -> None:
        """Returns on Ctrl-C. After Ctrl-D it idles, so that what was typed can finish."""
        with suppress(_Interrupted):
            with suppress(EOFError):
                while True:
                    typed = await self._prompt.prompt_async(
                        handle_sigint=False, set_exception_handler=False
                    )
                    for line in typed.splitlines():
                        self._lines.put_nowait(line)
            self._lines.put_nowait(None)
            await asyncio.Event().wait()


class _History(FileHistory):
    """History is a convenience, so a file that cannot be used does not stop play."""

    def load_history_strings(self) -> Iterator[str]:
        with suppress(OSError):
            yield from super().load_history_strings()

    def append_string(self, string: str) -> None:
        if not _TOKEN.search(string):
            with suppress(OSError):
                super().append_string("\n".join(map(printable, string.splitlines())))


class TableCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed, choices = self._choices(document.text_before_cursor.lstrip())
        for choice, summary in choices.items():
            if folded(choice).startswith(folded(typed).lstrip("@")) and choice != typed.strip():
                yield Completion(choice, -len(typed), display_meta=summary)

    def _choices(self, line: str) -> tuple[str, dict[str, str]]:
        """The text to replace, and what may replace it, each with its summary."""
        first, space, rest = line.partition(" ")
        slash = folded(first).startswith("/")
        if slash and not space:
            return first, {f"/{each.name}": each.summary for each in COMMANDS}
        command = find(folded(first)[1:] if slash else "roll")
        usage = command.usage.lstrip("[") if command else ""
        before, _, word = line.rpartition(" ")
        if before.rstrip().endswith("--rules") or (usage.startswith("RULES") and word == rest):
            return word, dict.fromkeys(NAMES, "")
        if "TERMS" in usage and word.startswith("--"):
            return word, {"--rules": "The rule set for this roll.", "--set": "A setting: K=V."}
        if usage.startswith("NAME"):
            me = self._table.me
            return rest.lstrip(), {seat.name: "" for seat in self._table.seats if seat != me}
        return word, {}
