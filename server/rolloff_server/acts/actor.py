from typing import NamedTuple

from rolloff_protocol.state import SeatState


class Actor(NamedTuple):
    """The seat, device and request behind an action."""

    seat: SeatState
    key: bytes
    request: bytes

    def speaks_for(self, seat: int) -> bool:
        return self.seat.gm or self.seat.id == seat
