"""What a table reports. Fields are only ever added, so read them by name."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from rolloff_protocol.roll import Badge


@dataclass(frozen=True, kw_only=True)
class Links:
    gm: str = field(repr=False)
    player: str = field(repr=False)
    watch: str = field(repr=False)
    overlay: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Seat:
    id: int
    name: str
    gm: bool
    here: bool
    benched: bool


@dataclass(frozen=True, kw_only=True)
class Side:
    """`formula` and `faces` are None where they are sealed from you, or not yet declared."""

    name: str
    seat: int
    character: int = 0
    declared: bool = True
    sealed: bool = False
    formula: str | None = None
    label: str = ""
    faces: tuple[int, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """`winner` is 0 for the attacker, 1 for the defender, and None for a tie or a lone roll."""

    scores: tuple[int, ...]
    winner: int | None
    margin: int | None
    success: bool | None


@dataclass(frozen=True, kw_only=True)
class Result(Verdict):
    """A resolved roll. Its own scores and winner are those of the first of its `verdicts`.

    `reason` explains the badge. `notes` say what else a careful player would want to know.
    """

    number: int
    time: datetime
    rules: str
    label: str
    sides: tuple[Side, ...]
    verdicts: tuple[Verdict, ...]
    sentence: str
    working: tuple[str, ...]
    badge: Badge
    reason: str
    notes: tuple[str, ...]
    witnesses: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """An attack that awaits its answers. `for_me` is true if your seat owes one."""

    id: int
    rules: str
    label: str
    sides: tuple[Side, ...]
    sentence: str
    for_me: bool
    _request: bytes = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Revision:
    """A roll that was reported before, as it stands now."""

    why: Literal["opened", "orphaned"]
    result: Result


@dataclass(frozen=True, kw_only=True)
class Notice:
    """Anything else worth a line.

    `kind` is an entry's kind, `offline`, `online`, `unchecked`, or `failed` for a faulty entry.
    """

    kind: str
    text: str


Event = Result | Challenge | Revision | Notice
