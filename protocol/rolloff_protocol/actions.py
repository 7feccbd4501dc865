"""What a seat may ask of its room. Each action travels in a request."""

from typing import dataclass_transform

import msgspec

from rolloff_protocol.codec import Count
from rolloff_protocol.rules.model import Rules
from rolloff_protocol.stakes import Side, Stakes


@dataclass_transform(frozen_default=True)
class _Action(msgspec.Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Declare(_Action):
    """A roll, a check or a challenge. `parts` are its sealed sides' plays."""

    stakes: Stakes
    parts: tuple[bytes, ...] = ()
    replaces: Count = 0


class Answer(_Action):
    challenge: Count
    index: Count
    side: Side
    parts: tuple[bytes, ...] = ()


class Close(_Action):
    """Declines or withdraws a challenge."""

    entry: Count


class SetTable(_Action):
    """What is left out stays as it is."""

    name: str | None = None
    rules: Rules | None = None
    delay: Count | None = None
    closed: bool | None = None


Action = Declare | Answer | Close | SetTable
