"""Checks on what a client sent, before any of it can reach the log."""

from collections.abc import Sequence

from rolloff_protocol import codec, rules
from rolloff_protocol.errors import AuditFailed, BadInput, CannotCheck, Refused
from rolloff_protocol.parts import read_part, seal_of
from rolloff_protocol.rules import Rules
from rolloff_protocol.stakes import NOBODY, Play, Side
from rolloff_protocol.state import CharacterState, SeatState, State
from rolloff_protocol.text import tidy
from rolloff_server.acts.actor import Actor
from rolloff_server.batch import Batch, Part
from rolloff_server.sizes import check_dice

# Leaves room for the entry around it, within the depth that a log allows.
_DEPTH = codec.MAX_DEPTH - 12


def check_data(value: object) -> None:
    try:
        codec.check_plain(value, _DEPTH)
    except ValueError as error:
        raise BadInput(f"That cannot be logged: {error}.") from None


def check_rules(chosen: Rules) -> None:
    check_data(chosen.settings)
    try:
        rules.check(chosen, [])
    except CannotCheck:
        raise BadInput("This server does not know that rule set.", "unknown_rules") from None


def seated(state: State, id: int) -> SeatState:
    if (seat := state.seat(id)) and seat.keys:
        return seat
    raise Refused("That seat is not at the table.", "not_found")


def known(state: State, actor: Actor, id: int) -> CharacterState:
    """To a player, a hidden character is one that does not exist."""
    character = state.character(id)
    if character and (not character.seal or actor.speaks_for(character.seat)):
        return character
    raise Refused("That character is not at the table.", "not_found")


def own_side(
    batch: Batch, actor: Actor, side: Side, given: Sequence[bytes]
) -> tuple[Play, list[Part]]:
    """The play of a side that this request declares, and its part if it is sealed."""
    if (side.key, side.request, side.order) != (actor.key, actor.request, 0):
        raise Refused("A side must name the device and the request that declare it.")
    if side.seat != NOBODY and not actor.speaks_for(side.seat):
        raise Refused("You can roll only for your own seat.")
    if side.character and known(batch.state, actor, side.character).seal and not side.seal:
        raise Refused("A hidden character's dice must be sealed.")
    viewer = side.seat if side.seat != NOBODY and side.show == "me" else actor.seat.id
    parts = [
        Part(side.seal, data, viewer)
        for data in given
        if side.seal and seal_of(batch.start.room, data) == side.seal
    ][:1]
    play = side.play or (_unsealed(parts[0]) if parts else None)
    if play is None:
        raise BadInput("A side needs its terms, in the open or in a part that matches its seal.")
    check_data(play.terms)
    check_dice(play.terms, batch.settings.dice_per_roll)
    if tidy(play.label, batch.settings.label_length, "A label") != play.label:
        raise BadInput("A label is one line of plain text, with single spaces.")
    return play, parts


def _unsealed(part: Part) -> Play:
    try:
        return read_part(part.data, Play)
    except (AuditFailed, CannotCheck) as error:
        raise BadInput(f"A sealed part is unreadable: {error}.") from None
