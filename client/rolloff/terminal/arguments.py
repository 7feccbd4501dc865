"""Reads what follows a command: a seat's name, and the options around the terms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rolloff import BadInput, Seat
from rolloff.cli.options import settings_from
from rolloff_protocol.text import folded

_QUOTES = "\"'“”‘’„«»"
_WORD = r"""(?:"[^"]*"|“[^”]*”|'[^']*'|\S)+"""
# Phones and word processors turn two hyphens into a dash.
_FLAG = r"(?:--|[—–])(rules|set)"
_OPTION = rf"{_FLAG}(?:=| +)((?>{_WORD}))"
_LEADING = re.compile(rf"^{_OPTION}", re.IGNORECASE)
_TRAILING = re.compile(rf"(?<= ){_OPTION}$", re.IGNORECASE)
_UNFINISHED = re.compile(rf"(?<!\S){_FLAG}=?$", re.IGNORECASE)


class Options(NamedTuple):
    """`rest` is the text without the options."""

    rest: str
    rules: str | None
    settings: dict[str, str]


def read_options(text: str) -> Options:
    """Takes --rules and --set from both ends. In the middle they could be part of a label."""
    leading: list[re.Match[str]] = []
    trailing: list[re.Match[str]] = []
    while found := _LEADING.search(text):
        leading.append(found)
        text = text[found.end() :].strip()
    while found := _TRAILING.search(text):
        trailing.insert(0, found)
        text = text[: found.start()].strip()
    if _UNFINISHED.search(text):
        raise BadInput("That option needs a value, as in --rules basic or --set tie=defender.")
    options = [(found[1].lower(), _unquoted(found[2])) for found in leading + trailing]
    pairs = [value for flag, value in options if flag == "set"]
    return Options(text, dict(options).get("rules"), settings_from(pairs))


def read_words(text: str) -> list[str]:
    return [_unquoted(word) for word in re.findall(_WORD, text)]


def read_seat(text: str, seats: Sequence[Seat]) -> tuple[Seat, str] | None:
    """The seat with the longest name that begins the text, and what follows the name."""
    by_name = {folded(seat.name): seat for seat in seats}
    for word in reversed(list(re.finditer(r"\S+", text))):
        typed = folded(text[: word.end()])
        bare = typed.rstrip(",:").removeprefix("@")
        unquoted = bare[1:-1].strip() if bare and {bare[0], bare[-1]} <= set(_QUOTES) else bare
        for name in (typed, bare, unquoted, unquoted.removeprefix("@")):
            if name in by_name:
                return by_name[name], text[word.end() :].strip()
    return None


def _unquoted(word: str) -> str:
    """Only quotes around the word or its value go: `ladder=Bad,Devil's` keeps its own."""
    return re.sub(rf"^([^={_QUOTES}]*=)?[{_QUOTES}](.*)[{_QUOTES}]$", r"\1\2", word)
