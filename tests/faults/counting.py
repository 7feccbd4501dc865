"""Compares what every client was told with the log, and counts what went wrong."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

WRONGS = ("lost", "repeated", "disordered", "redrawn", "failed")


class Told(NamedTuple):
    """A roll as somebody saw it. Each request has a label of its own."""

    label: str
    number: int
    faces: tuple


class Orphaned(NamedTuple):
    """A client took a roll back, because a reset has named its branch of the log."""

    label: str


@dataclass
class History:
    """`log` and `resets` are from a verified export. `seen` has each client's events in order.

    `refused` maps labels to errors. `failures` are failed badges, notices and audits, and stalls.
    """

    log: list = field(default_factory=list)
    resets: int = 0
    seen: dict = field(default_factory=dict)
    acknowledged: list = field(default_factory=list)
    refused: dict = field(default_factory=dict)
    failures: list = field(default_factory=list)


def findings(history, failover=False):
    """What is wrong, by kind. Only in a `failover` may Redis lose rolls, which are `named`."""
    found = defaultdict(list, failed=list(history.failures))
    logged = Counter(told.label for told in history.log)
    found["repeated"] += [f"{label} in the log" for label, times in logged.items() if times > 1]
    if sorted(told.number for told in history.log) != list(range(1, len(history.log) + 1)):
        found["disordered"].append("the log's numbers")

    everything, kept, taken_back = [*history.log, *history.acknowledged], set(), set()
    for client, events in history.seen.items():
        standing = []
        for event in events:
            if isinstance(event, Orphaned):
                standing = [told for told in standing if told.label != event.label]
                taken_back.add(event.label)
                continue
            everything.append(event)
            if any(told.label == event.label for told in standing):
                found["repeated"].append(f"{event.label} at {client}")
            else:
                standing.append(event)
        kept |= {told.label for told in standing}
        if _order(standing) != _order(history.log):
            found["disordered"].append(f"{client} saw {_order(standing)} of {_order(history.log)}")

    excused = failover and history.resets
    for label in sorted({told.label for told in everything} - logged.keys()):
        named = excused and label in taken_back - kept
        found["named" if named else "lost"].append(label)
    if not failover and (history.resets or taken_back):
        found["lost"].append("a reset, though Redis was to lose nothing")
    # A challenge or an answer can be lost before it has any faces, and then its caller is told.
    for label in sorted(history.refused.keys() - {*found["named"], *found["lost"]}):
        named = excused and label not in logged
        found["named" if named else "lost"].append(f"{label}: {history.refused[label]}")

    faces = defaultdict(set)
    for told in everything:
        faces[told.label].add(told.faces)
    found["redrawn"] += [f"{label}: {drawn}" for label, drawn in faces.items() if len(drawn) > 1]
    return {kind: items for kind, items in found.items() if items}


def _order(rolls):
    return [(told.number, told.label) for told in rolls]
