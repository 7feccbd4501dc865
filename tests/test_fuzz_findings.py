"""Runs each fuzzer over its seeds, and over what it has found, without atheris."""

from importlib import import_module

import pytest

from fuzz import NAMES, mutation


@pytest.mark.parametrize("name", NAMES)
def test_a_fuzzer_s_seeds_reach_both_acceptance_and_refusal(name):
    harness = import_module(f"fuzz.{name}")
    assert {harness.run(seed) for seed in harness.seeds()} == {True, False}


def test_mutated_frames_are_mostly_new_and_some_are_still_accepted():
    wire = import_module("fuzz.wire")
    seeds = list(wire.seeds())
    mutants = {mutation.mutate(seed, n, lambda raw, _: raw[::-1]) for n, seed in enumerate(seeds)}
    outcomes = [wire.run(mutant) for mutant in mutants - {None, *seeds}]
    assert len(outcomes) > len(seeds) / 2
    assert set(outcomes) == {True, False}
