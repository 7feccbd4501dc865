"""Turns the log's steps into events, and remembers how recent requests ended."""

from collections import deque
from dataclasses import replace

from rolloff.events import Challenge, Event, Notice, Result, Revision
from rolloff.follower import Follower
from rolloff.views import challenge_view, result_view
from rolloff_protocol import entries
from rolloff_protocol.errors import AuditFailed, Refused, RolloffError
from rolloff_protocol.notices import notice
from rolloff_protocol.roll import Roll
from rolloff_protocol.stakes import Stakes
from rolloff_protocol.text import printable
from rolloff_protocol.verifier import Step

_KEPT = 1000
_UNREAD = 10_000


class Reporter:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self.seat = 0
        # A program that never reads its events must not grow for ever. Reading lifts the bound.
        self.queue: deque[Event] = deque(maxlen=_UNREAD)
        self.outcomes: dict[bytes, Roll | RolloffError] = {}
        self.recent: deque[Roll] = deque(maxlen=_KEPT)
        self.live = False
        self._told = -1

    def view(self, roll: Roll) -> Result:
        return result_view(roll, self._follower.witness.own(roll), self._follower.parts)

    def challenges(self) -> list[Challenge]:
        state, parts = self._follower.state, self._follower.parts
        return [challenge_view(state, c.seq, c.stakes, parts, self.seat) for c in state.challenges]

    def go_live(self) -> None:
        """History is no news, but a challenge that is still open is."""
        self.live = True
        self.queue.extend(self.challenges())

    def step(self, step: Step) -> None:
        # After a reset the journal is replayed, and what both logs hold is no news.
        if step.entry.seq <= self._told:
            return
        self._told, body = step.entry.seq, step.entry.body
        if step.fault:
            text = printable(f"Entry {step.entry.seq} does not check: {step.fault}.")
            self.queue.append(Notice(kind="failed", text=text))
            if isinstance(body, entries.Lock):
                self._end(body.stakes, AuditFailed(text))
        elif step.unknown:
            self._tell(
                Notice(
                    kind="unchecked",
                    text=f"Entry {step.entry.seq} needs a later release of Rolloff.",
                )
            )
        else:
            self._entry(step)
        for roll in step.rolls:
            if roll.result_seq == step.entry.seq or (
                roll.fault and not roll.result and roll.pending.seq != step.entry.seq
            ):
                self.recent.append(roll)
                self._end(roll.pending.lock.stakes, roll)
                if self.live:
                    self.queue.append(self.view(roll))
            elif isinstance(body, entries.Open):
                self._tell(Revision(why="opened", result=self.view(roll)))

    def rewind(self, seq: int) -> None:
        self._told = min(self._told, seq)
        for roll in [roll for roll in self.recent if roll.result_seq > seq]:
            self.recent.remove(roll)
            if roll.pending.seq > seq:
                lost = replace(roll, doubt="a reset has orphaned its lock")
                self._tell(Revision(why="orphaned", result=self.view(lost)))

    def _entry(self, step: Step) -> None:
        body, parts = step.entry.body, self._follower.parts
        text = notice(step, parts)
        if text:
            self._tell(Notice(kind=type(body).__name__.lower(), text=text))
        if isinstance(body, entries.Challenge):
            if old := step.before.challenge(body.replaces):
                self._end(old.stakes, Refused("That challenge was replaced.", "replaced"))
            self._tell(challenge_view(step.after, step.entry.seq, body.stakes, parts, self.seat))
        elif isinstance(body, entries.Close) and (old := step.before.challenge(body.entry)):
            self._end(old.stakes, Refused(text, body.why))

    def _tell(self, event: Event) -> None:
        if self.live:
            self.queue.append(event)

    def _end(self, stakes: Stakes, outcome: Roll | RolloffError) -> None:
        self.outcomes |= dict.fromkeys(stakes.requests(), outcome)
        while len(self.outcomes) > 2 * _KEPT:
            del self.outcomes[next(iter(self.outcomes))]
