"""The counters, on histories that have been doctored to trip each one."""

import pytest

from tests.faults.counting import WRONGS, History, Orphaned, Told, findings
from tests.faults.faults import KINDS
from tests.faults.soak import plan, report
from tests.faults.trial import Outcome

A, B, C = Told("a", 1, (3,)), Told("b", 2, (5,)), Told("c", 3, (6,))
GONE = Told("gone", 2, (1,))
TAKEN_BACK = [A, GONE, Orphaned("gone"), B, C]


def counts(failover=False, log=(A, B, C), ana=None, bo=None, **rest):
    history = History(list(log), seen={"Ana": ana or log, "Bo": bo or log}, **rest)
    return {kind: len(items) for kind, items in findings(history, failover).items()}


@pytest.mark.parametrize(
    ("doctored", "expected"),
    [
        ({"acknowledged": [A, B, C]}, {}),
        ({"acknowledged": [GONE]}, {"lost": 1}),
        ({"refused": {"d": "No longer in the log."}}, {"lost": 1}),
        ({"ana": [A, GONE, B, C]}, {"lost": 1, "disordered": 1}),
        ({"log": [A, B, A._replace(number=3)]}, {"repeated": 3, "disordered": 2}),
        ({"ana": [A, B, B, C]}, {"repeated": 1}),
        ({"ana": [B, A, C]}, {"disordered": 1}),
        ({"ana": [A, C], "bo": [A, B]}, {"disordered": 2}),
        ({"ana": [A, B, C._replace(number=4)]}, {"disordered": 1}),
        ({"log": [A, C]}, {"disordered": 1}),
        ({"ana": [A, B._replace(faces=(4,)), C]}, {"redrawn": 1}),
        ({"acknowledged": [B._replace(faces=(4,))]}, {"redrawn": 1}),
        ({"failures": ["a failed badge"]}, {"failed": 1}),
        ({"resets": 1}, {"lost": 1}),
        ({"ana": TAKEN_BACK, "resets": 1}, {"lost": 2}),
    ],
)
def test_each_wrong_is_counted(doctored, expected):
    assert counts(**doctored) == expected


@pytest.mark.parametrize(
    ("doctored", "expected"),
    [
        ({"ana": TAKEN_BACK, "resets": 1}, {"named": 1}),
        ({"ana": TAKEN_BACK}, {"lost": 1}),
        ({"refused": {"d": "No longer in the log."}, "resets": 1}, {"named": 1}),
        ({"refused": {"b": "No longer in the log."}, "resets": 1}, {"lost": 1}),
        ({"acknowledged": [GONE], "resets": 1}, {"lost": 1}),
        ({"ana": TAKEN_BACK, "bo": [A, GONE, B, C], "resets": 1}, {"lost": 1, "disordered": 1}),
        ({"ana": [A, B._replace(faces=(4,)), Orphaned("b"), B, C], "resets": 1}, {"redrawn": 1}),
    ],
)
def test_a_failover_excuses_only_what_a_reset_names(doctored, expected):
    assert counts(failover=True, **doctored) == expected


@pytest.mark.parametrize(
    ("struck", "found", "status"),
    [(2, {"named": ["a"]}, 0), (1, {}, 1), *((2, {wrong: ["a"]}, 1) for wrong in WRONGS)],
)
def test_a_soak_fails_on_any_wrong_or_on_too_few_faults(struck, found, status):
    assert report([Outcome("cluster", "seed", struck, 9, found)], 2) == status


@pytest.mark.parametrize("faults", [len(KINDS), 500])
def test_a_plan_has_every_kind_and_as_many_faults_as_asked(faults):
    rooms = [room for _, rooms in plan(faults, KINDS) for room in rooms]
    assert ({kind for kind, _ in rooms}, sum(times for _, times in rooms)) == (set(KINDS), faults)
