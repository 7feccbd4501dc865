"""Taking a seat."""

from itertools import count

from rolloff_protocol import entries
from rolloff_protocol.errors import Refused
from rolloff_protocol.state import State
from rolloff_protocol.text import MAX_NAME, folded, tidy
from rolloff_server.batch import Batch


def sit_down(batch: Batch, key: bytes, name: str, gm: bool) -> None:
    state = batch.state
    if state.seat_of(key) or key in state.revoked:
        return
    if state.closed and not gm:
        raise Refused("This room is closed. The GM can reopen it.", "closed")
    if sum(bool(seat.keys) for seat in state.seats) >= batch.settings.seats:
        raise Refused("Every seat at this table is taken.", "limit")
    name = free_name(state, name) or _numbered(state, "GM" if gm else "Player")
    batch.add(entries.Seat(len(state.seats) + 1, name, (key,), gm))


def take_over(batch: Batch, key: bytes | None) -> None:
    """A host who tried the players' link first must not be stuck as a player."""
    if (seat := batch.state.seat_of(key)) and not seat.gm:
        batch.add(entries.Seat(seat.id, seat.name, seat.keys, gm=True))


def free_name(state: State, text: str, keeper: int = 0) -> str:
    name = tidy(text, MAX_NAME, "A name")
    if _taken(state, name, keeper):
        raise Refused(f"{name} is already at this table. Choose another name.", "name_taken")
    return name


def _taken(state: State, name: str, keeper: int = 0) -> bool:
    others = (seat for seat in state.seats if seat.keys and seat.id != keeper)
    return folded(name) in {folded(seat.name) for seat in others}


def _numbered(state: State, word: str) -> str:
    names = (word if n == 1 else f"{word} {n}" for n in count(1))
    return next(name for name in names if not _taken(state, name))
