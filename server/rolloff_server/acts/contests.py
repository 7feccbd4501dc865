"""A contest's life.

declare ──every side declared──▶ draw
   └──▶ challenge ──answer, not the last──▶ challenge
            ├──the last answer────────────▶ draw
            ├──declare that replaces it───▶ as declare
            └──close──────────────────────▶ declined, or withdrawn
"""

from collections.abc import Sequence

from rolloff_protocol import actions, entries, rules
from rolloff_protocol.errors import BadInput, Refused
from rolloff_protocol.stakes import NOBODY, Stakes
from rolloff_protocol.state import OpenChallenge
from rolloff_server.acts.actor import Actor
from rolloff_server.acts.checks import check_rules, own_side
from rolloff_server.batch import Batch, Part
from rolloff_server.resolve import Ready


def declare(batch: Batch, actor: Actor, action: actions.Declare) -> Ready | None:
    stakes, parts = action.stakes, []
    check_rules(stakes.rules)
    if not stakes.sides[0].declared or stakes.sides[0].seat == NOBODY:
        raise BadInput("A roll begins with a seat's own side.")
    for side in stakes.sides:
        if side.declared:
            play, sealed = own_side(batch, actor, side, action.parts)
            parts += sealed
            if len(stakes.sides) > 1:
                rules.contestable(stakes.rules, play.terms)
            else:
                rules.check(stakes.rules, [play.terms])
    _check_opponents(batch, stakes)
    if action.replaces:
        _withdrawable(actor, _challenge(batch, action.replaces))
    if ready := _ready(stakes, parts, 0):
        if action.replaces:
            raise BadInput("Only a challenge can replace a challenge.")
        return ready
    if len(batch.state.challenges) >= batch.settings.open_contests:
        raise Refused("Too many contests are waiting for an answer.", "limit")
    batch.add(entries.Challenge(stakes, action.replaces), parts)
    return None


def answer(batch: Batch, actor: Actor, action: actions.Answer) -> Ready | None:
    challenge, side = _challenge(batch, action.challenge), action.side
    sides = challenge.stakes.sides
    if not 0 < action.index < len(sides) or sides[action.index].blank() != side.blank():
        raise Refused("That challenge is not yours to answer.")
    if side.seat == NOBODY:
        raise Refused("That side has no seat to answer for it.")
    play, parts = own_side(batch, actor, side, action.parts)
    rules.contestable(challenge.stakes.rules, play.terms)
    if ready := _ready(challenge.stakes.with_side(action.index, side), parts, challenge.seq):
        return ready
    batch.add(entries.Answer(challenge.seq, action.index, side), parts)
    return None


def close(batch: Batch, actor: Actor, action: actions.Close) -> None:
    challenge = _challenge(batch, action.entry)
    attacker, *defenders = (side.seat for side in challenge.stakes.sides)
    # One of several defenders may not call the contest off for the others.
    if actor.seat.id != attacker and set(defenders) == {actor.seat.id}:
        batch.add(entries.Close(challenge.seq, "declined", actor.seat.id))
    else:
        _withdrawable(actor, challenge)
        batch.add(entries.Close(challenge.seq, "withdrawn", actor.seat.id))


def _ready(stakes: Stakes, parts: Sequence[Part], challenge: int) -> Ready | None:
    return Ready(stakes, parts, challenge) if all(s.declared for s in stakes.sides) else None


def _challenge(batch: Batch, seq: int) -> OpenChallenge:
    if challenge := batch.state.challenge(seq):
        return challenge
    raise Refused("That challenge is no longer open.", "not_found")


def _withdrawable(actor: Actor, challenge: OpenChallenge) -> None:
    if not actor.speaks_for(challenge.stakes.sides[0].seat):
        raise Refused("Only the attacker or the GM can withdraw that challenge.")


def _check_opponents(batch: Batch, stakes: Stakes) -> None:
    named = [side.blank() for side in stakes.sides if side.seat != NOBODY]
    if len({(side.seat, side.character) for side in named}) != len(named):
        raise BadInput("Nobody can be on two sides of one contest.")
    if not all((seat := batch.state.seat(side.seat)) and seat.keys for side in named):
        raise Refused("That seat is not at the table.", "not_found")
