"""How fast a seat, a connection and an address may go."""

import time
from collections.abc import Hashable

from rolloff_protocol import messages as wire
from rolloff_protocol.errors import Unreachable
from rolloff_server.desk import is_host
from rolloff_server.settings import Settings
from rolloff_server.sizes import weight

# Slow enough to tame a flood, and fast enough for a witness that shares the flood's address.
_CROWDED_FRAMES = 50
# What a message costs in frames if it reaches the storage, but has no id to be refused by.
_NOTICE_FRAMES = 100


class Rate:
    """Token buckets, each kept as the time at which it is full again. A rate of 0 has no limit."""

    def __init__(self, per_second: float, burst_seconds: float) -> None:
        self._each = 1 / per_second if per_second else 0
        self._slack = max(0, burst_seconds - self._each)
        self._full_at: dict[Hashable, float] = {}

    def __len__(self) -> int:
        return len(self._full_at)

    def wait(self, key: Hashable) -> float:
        """Seconds until the bucket has a token."""
        return max(0, self._full_at.get(key, 0) - self._slack - time.monotonic())

    def charge(self, key: Hashable, tokens: float = 1) -> None:
        """May overdraw, so that something dearer than a whole bucket can still pass."""
        if self._each:
            since = max(self._full_at.get(key, 0), time.monotonic())
            self._full_at[key] = since + tokens * self._each

    def prune(self) -> None:
        now = time.monotonic()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


class Rates:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._all: list[Rate] = []
        self.requests = self._rate(settings.seat_requests), self._rate(settings.address_requests)
        self.fetches = self._rate(settings.seat_fetches), self._rate(settings.address_fetches)
        self.odds = self._rate(settings.seat_odds), self._rate(settings.address_odds)
        self.frames = self._rate(settings.connection_frames), self._rate(settings.address_frames)
        self.logins = self._rate(settings.address_logins)
        self.wrong_keys = self._rate(settings.address_wrong_keys)

    def buckets(self) -> int:
        return sum(map(len, self._all))

    def prune(self) -> None:
        for rate in self._all:
            rate.prune()

    def _rate(self, per_second: float) -> Rate:
        self._all.append(Rate(per_second, self.settings.burst_seconds))
        return self._all[-1]


class Allowance:
    """One connection's share of the rates. Without a seat, it counts as a seat of its own."""

    __slots__ = ("_rates", "address", "seat")

    def __init__(self, rates: Rates, address: str) -> None:
        self._rates = rates
        self.address = address
        self.seat: Hashable = None

    def admit(self, message: wire.ToServer) -> None:
        """Commits and reveals always pass: a witness that is held up would be benched."""
        rates = self._rates
        match message:
            case wire.Request():
                self._take(rates.requests, message)
            case wire.Invite() | wire.Delete():
                self._take(rates.requests)
            case wire.Fetch():
                self._take(rates.fetches)
            case wire.Quote():
                self._take(rates.odds)
            case wire.Create() | wire.Recover():
                # The right key waits too, or the refusal would tell a guesser what it wants.
                _check(rates.wrong_keys, self.address)
                if not is_host(rates.settings, message.host_key):
                    rates.wrong_keys.charge(self.address)
            case wire.Volunteer() | wire.Deny():
                rates.frames[0].charge(self, _NOTICE_FRAMES)

    def log_in(self) -> None:
        _check(self._rates.logins, self.address)
        self._rates.logins.charge(self.address)

    def read(self, frames: float) -> float:
        """Counts what has been read, and returns how long to read no more."""
        own, shared = self._rates.frames
        own.charge(self, frames)
        if shared.wait(self.address):
            return max(own.wait(self), frames / _CROWDED_FRAMES)
        shared.charge(self.address, frames)
        return own.wait(self)

    def _take(self, rates: tuple[Rate, Rate], request: wire.Request | None = None) -> None:
        # Both are checked first, so that a seat's refused flood costs its neighbours nothing.
        buckets = list(zip(rates, (self.seat or self, self.address), strict=True))
        for rate, key in buckets:
            _check(rate, key)
        tokens = weight(request.action) if request else 1
        for rate, key in buckets:
            rate.charge(key, tokens)


def _check(rate: Rate, key: Hashable) -> None:
    if rate.wait(key):
        raise Unreachable("That is too fast for this server. Try again shortly.", "slow_down")
