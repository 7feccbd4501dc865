"""A place at a table: the SDK's main class."""

import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Mapping

from rolloff import events, saving
from rolloff.connection import Connection
from rolloff.declaring import Declaration
from rolloff.hosting import links_from
from rolloff.views import challenge_view
from rolloff_protocol import actions
from rolloff_protocol import messages as wire
from rolloff_protocol import rules as rule_sets
from rolloff_protocol.errors import BadInput, Refused, RolloffError
from rolloff_protocol.roll import Roll
from rolloff_protocol.rules import Rules
from rolloff_protocol.stakes import NOBODY, Play, Show, Side, Stakes
from rolloff_protocol.state import OpenChallenge, State
from rolloff_protocol.text import folded, printable

Settings = Mapping[str, str] | None


class Table:
    """Made by `rolloff.join`. It witnesses, verifies and reconnects by itself."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._follower = connection.follower
        self._reporter = connection.reporter

    @property
    def _state(self) -> State:
        return self._follower.state

    @property
    def name(self) -> str:
        return printable(self._state.name)

    @property
    def rules(self) -> str:
        """The room's default rule set."""
        return printable(self._state.rules.name)

    @property
    def seats(self) -> list[events.Seat]:
        here, now = self._connection.here.seats, time.time() * 1000
        return [
            events.Seat(
                id=s.id, name=printable(s.name), gm=s.gm, here=s.id in here, benched=s.benched > now
            )
            for s in self._state.seats
            if s.keys
        ]

    @property
    def me(self) -> events.Seat | None:
        """None on a watch or overlay link."""
        return next((seat for seat in self.seats if seat.id == self._reporter.seat), None)

    @property
    def challenges(self) -> list[events.Challenge]:
        """Those still open, oldest first."""
        return self._reporter.challenges()

    def recent(self, count: int = 20) -> list[events.Result]:
        """The latest results, oldest first, also from before you joined."""
        return [
            self._reporter.view(roll) for roll in list(self._reporter.recent)[::-1][:count][::-1]
        ]

    async def __aiter__(self) -> AsyncIterator[events.Event]:
        """Each event since you joined, once, in the log's order."""
        reporter = self._reporter
        reporter.queue = deque(reporter.queue)
        while True:
            try:
                await self._connection.until(lambda: reporter.queue, patient=True)
            except Refused as error:
                if error.code == "left":
                    return
                raise
            yield reporter.queue.popleft()

    async def roll(
        self, terms: str, *, rules: str | None = None, settings: Settings = None, show: Show = "all"
    ) -> events.Result:
        """A roll, a check (`1d20 vs 15`) or a contest in one line (`1d20+5 vs 1d20+3`)."""
        chosen, declaration = self._rules(rules, settings), Declaration(self._follower, show)
        parsed = rule_sets.parse(chosen, terms)
        sides = [declaration.side(self._mine(), Play(parsed.terms, parsed.label))]
        if parsed.opposed:
            sides.append(declaration.side(Side(NOBODY), Play(parsed.opposed)))
        await self._connection.request(
            declaration.id, declaration.declare(Stakes(chosen, tuple(sides)))
        )
        return await self._outcome(declaration.request)

    async def challenge(
        self,
        whom: str | events.Seat,
        terms: str,
        *,
        rules: str | None = None,
        settings: Settings = None,
        show: Show = "all",
    ) -> events.Challenge:
        """Returns once the challenge is stored. `result` waits for its verdict."""
        chosen, declaration = self._rules(rules, settings), Declaration(self._follower, show)
        attacker = declaration.side(self._mine(), _contested(chosen, terms))
        stakes = Stakes(chosen, (attacker, self._find(whom)))
        seq = await self._connection.request(declaration.id, declaration.declare(stakes))
        return challenge_view(self._state, seq, stakes, self._follower.parts, self._reporter.seat)

    async def answer(
        self, challenge: events.Challenge, terms: str, *, show: Show = "all"
    ) -> events.Result:
        """Defends, and waits for the verdict."""
        opened, declaration = self._open(challenge), Declaration(self._follower, show)
        sides, me = opened.stakes.sides, self._mine().seat
        index = min(range(1, len(sides)), key=lambda i: (sides[i].seat != me, sides[i].declared))
        side = declaration.side(sides[index], _contested(opened.stakes.rules, terms))
        await self._connection.request(declaration.id, declaration.answer(opened, index, side))
        return await self.result(challenge)

    async def result(self, challenge: events.Challenge) -> events.Result:
        """Waits for a challenge's verdict. Raises Refused if it is declined or withdrawn."""
        return await self._outcome(challenge._request)

    async def decline(self, challenge: events.Challenge) -> None:
        await self._do(actions.Close(self._open(challenge).seq))

    async def withdraw(self, challenge: events.Challenge) -> None:
        await self._do(actions.Close(self._open(challenge).seq))

    async def set_rules(self, rules: str, settings: Settings = None) -> None:
        """GM only: changes the room's default."""
        await self._do(actions.SetTable(rules=self._rules(rules, settings)))

    async def set_delay(self, seconds: int) -> None:
        """GM only: the server holds everything back from the watch link for so long."""
        await self._do(actions.SetTable(delay=seconds))

    async def links(self) -> events.Links:
        """GM only."""
        invite = wire.Invite(secrets.token_bytes(16))
        tokens = await self._connection.retried(lambda channel: channel.ask(invite, wire.Tokens))
        return links_from(self._connection.link.origin, tokens)

    async def export(self, path: saving.StrPath) -> None:
        """Writes the whole room to a file, with the sealed parts that this seat may see."""
        await self._connection.retried(
            lambda channel: saving.download(self._follower, channel, path)
        )

    async def _do(self, action: actions.Action) -> int:
        return await self._connection.request(secrets.token_bytes(16), action)

    async def _outcome(self, request: bytes) -> events.Result:
        def ended() -> Roll | RolloffError | None:
            if outcome := self._reporter.outcomes.get(request):
                return outcome
            if not self._connection.channel:
                return None
            waiting = [
                *(c.stakes for c in self._state.challenges),
                *(p.lock.stakes for p in self._state.locks),
            ]
            if any(request in stakes.requests() for stakes in waiting):
                return None
            return Refused("That roll is no longer in the log. It was not rolled again.", "lost")

        outcome = await self._connection.until(ended)
        if isinstance(outcome, RolloffError):
            raise outcome
        return self._reporter.view(outcome)

    def _rules(self, name: str | None, settings: Settings) -> Rules:
        default = self._state.rules
        return (
            rule_sets.choose(name or default.name, settings, default)
            if name or settings
            else default
        )

    def _mine(self) -> Side:
        if not self._reporter.seat:
            raise Refused("This link only watches. Ask the GM for a player's link.")
        return Side(self._reporter.seat)

    def _find(self, whom: str | events.Seat) -> Side:
        if isinstance(whom, events.Seat):
            return Side(whom.id)
        for seat in self.seats:
            if folded(seat.name) == folded(whom):
                return Side(seat.id)
        names = ", ".join(seat.name for seat in self.seats)
        raise BadInput(
            f"Nobody here is called {printable(whom)}. At the table: {names}.", "not_found"
        )

    def _open(self, challenge: events.Challenge) -> OpenChallenge:
        opened = self._state.challenge(challenge.id)
        if not opened or challenge._request not in opened.stakes.requests():
            raise Refused("That challenge is no longer open.", "not_found")
        return opened


def _contested(chosen: Rules, text: str) -> Play:
    parsed = rule_sets.parse(chosen, text)
    if parsed.opposed:
        raise BadInput("Give only your own dice: the other side declares its own.")
    rule_sets.contestable(chosen, parsed.terms)
    return Play(parsed.terms, parsed.label)
