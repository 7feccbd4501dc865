"""A cursor over typed text, which remembers where each part of the terms came from."""

import re
import string
from typing import TypeVar

from rolloff_protocol.errors import BadInput, BadTerms
from rolloff_protocol.rules.limits import MAX_NUMBER
from rolloff_protocol.rules.notation.nodes import Comparison
from rolloff_protocol.rules.shape import Flaw
from rolloff_protocol.text import printable, tidy

MAX_TEXT = 5_000  # room for the formula of any terms that pass the limits

T = TypeVar("T")


def _plain_forms() -> dict[int, str]:
    forms = {code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)}
    forms |= {ord(letter): letter.lower() for letter in string.ascii_uppercase}
    for signs, sign in (("−–—‐‑‒﹣➖", "-"), ("×✕✖⋅·∗", "*"), ("÷∕⁄➗", "/"), ("﹢➕", "+")):
        forms |= dict.fromkeys(map(ord, signs), sign)
    return forms


_PLAIN = _plain_forms()
_BLANK = re.compile(r"[^\S ]")
_SPACES = re.compile(" *")
_COMPARISON = re.compile(r"(>=|<=|==|[<>=≥≤]) *([-+]?) *([0-9]+)(?![0-9]|\.[0-9]|d%)")
_SPELLED = {"≥": ">=", "≤": "<=", "==": "="}


def plain(text: str) -> str:
    """One character for one, so that a position here is a position in what was typed."""
    return _BLANK.sub(" ", printable(text)).translate(_PLAIN)


class Scanner:
    def __init__(self, typed: str) -> None:
        if len(typed) > MAX_TEXT:
            hint = f"Use {MAX_TEXT:,} characters at most."
            raise BadTerms("That is too long to be a roll.", hint=hint)
        self.typed = typed
        self.text = plain(typed)
        self.at = 0
        self.labels: list[tuple[int, str]] = []
        self.places: dict[str, int] = {}
        # Each part is held, since the id of a freed object may be given to another.
        self._origins: dict[int, tuple[object, int]] = {}

    @property
    def next(self) -> int:
        """The position of the next character that is not a space."""
        spaces = _SPACES.match(self.text, self.at)
        return spaces.end() if spaces else self.at

    @property
    def done(self) -> bool:
        return self.next == len(self.text)

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.next)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.at = found.end()
        return found

    def touching(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Like `take`, but with no space before it."""
        return self.take(pattern) if self.next == self.at else None

    def number(self, found: re.Match[str], group: int = 0) -> int:
        digits = found[group].lstrip("0") or "0"
        if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
            hint = f"Use {MAX_NUMBER:,} at most."
            raise self.error("That number is too large.", hint, found.start(group))
        return int(digits)

    def comparison(self) -> Comparison | None:
        """Faces and scores are whole numbers, so `>6` is stored as `>=7`."""
        found = self.take(_COMPARISON)
        if not found:
            return None
        operator = _SPELLED.get(found[1], found[1])
        number = self.number(found, 3) * (-1 if found[2] == "-" else 1)
        if operator in ("<", ">"):
            operator, number = operator + "=", number + (1 if operator == ">" else -1)
        return self.mark([operator, number], found.start())

    def tidied(self, text: str, limit: int, position: int) -> str:
        try:
            return tidy(text, limit, "A label")
        except BadInput as error:
            raise self.error(str(error), "Shorten it.", position) from None

    def mark(self, part: T, position: int) -> T:
        self._origins[id(part)] = part, position
        return part

    def origin(self, part: object) -> int:
        if isinstance(part, str):
            return self.places.get(part, 0)
        return self._origins.get(id(part), (None, 0))[1]

    def error(self, message: str, hint: str, position: int | None = None) -> BadTerms:
        return BadTerms(message, self.typed, self.next if position is None else position, hint)

    def located(self, flaw: Flaw) -> BadTerms:
        return self.error(flaw.message, flaw.hint, self.origin(flaw.part))
