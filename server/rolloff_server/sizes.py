"""Measures untrusted data, before anything has checked its shape."""

from contextlib import suppress
from typing import Any

import msgspec

from rolloff_protocol import actions
from rolloff_protocol.errors import BadInput, RolloffError
from rolloff_protocol.parts import read_part
from rolloff_protocol.rules import Terms
from rolloff_protocol.rules.limits import MAX_DICE
from rolloff_protocol.stakes import MAX_SIDES, Play

_OPENERS = {*range(0x80, 0xA0), *range(0xDC, 0xE0)}
_OTHER_BYTES = bytes(set(range(256)) - _OPENERS)
_DICE_A_REQUEST = 100


def check_depth(frame: bytes, limit: int) -> None:
    # Most frames have too few bytes that could open a map or a list to be worth decoding again.
    if len(frame.translate(None, _OTHER_BYTES)) <= limit:
        return
    with suppress(ValueError, RecursionError, TypeError, OverflowError, msgspec.DecodeError):
        level = [msgspec.msgpack.decode(frame)]
        for _ in range(limit):
            if not (level := _inside(level)):
                return
    raise BadInput(f"A message can be nested {limit} levels deep at most.", "bad_frame")


def dice_in(terms: Terms) -> int:
    """A side's own dice, repeats included. The ladder's fixed pair is not counted."""
    dice = 0
    level: list[Any] = [terms]
    while level:
        dice += sum(_count(node, "count") for node in level if type(node) is dict)
        level = _inside(level)
    return dice * max(1, _count(terms, "repeat"))


def check_dice(terms: Terms, limit: int) -> None:
    # At the format's own maximum, the rules refuse with a better hint.
    if limit < MAX_DICE and dice_in(terms) > limit:
        raise BadInput(f"This server rolls {limit} dice at most, repeats included.", "bad_terms")


def weight(action: actions.Action) -> float:
    """How many plain requests this one is worth in work."""
    if isinstance(action, actions.SaveCharacters):
        return len(action.characters)
    if not isinstance(action, actions.Declare | actions.Answer):
        return 1
    sides = action.stakes.sides if isinstance(action, actions.Declare) else (action.side,)
    plays = [side.play for side in sides if side.play]
    # More parts than sides are not worth reading, so each is taken for the heaviest.
    unread = MAX_DICE * len(action.parts[len(sides) :])
    for part in action.parts[: len(sides)]:
        with suppress(RolloffError):
            plays.append(read_part(part, Play))
    dice = unread + sum(min(dice_in(play.terms), MAX_DICE) for play in plays)
    return len(sides) + min(dice, MAX_DICE * MAX_SIDES) // _DICE_A_REQUEST


def _inside(level: list[Any]) -> list[Any]:
    return [
        item
        for node in level
        for item in (node.values() if type(node) is dict else node)
        if type(item) in (dict, list)
    ]


def _count(node: dict[str, Any], key: str) -> int:
    value = node.get(key)
    return max(0, value) if type(value) is int else 0
