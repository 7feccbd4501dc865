import json
import re
import shlex

import pytest
from click.testing import CliRunner

from rolloff.cli.main import main


def run(line):
    return CliRunner().invoke(main, shlex.split(line))


def test_a_contest_in_one_argument_or_two():
    odds = json.loads(run("odds '1d20+5 vs 1d20+3' --set tie=defender --json").stdout)
    assert odds == json.loads(run("odds 1d20+5 1d20+3 --set tie=defender --json").stdout)
    assert [odds[key] for key in ("win", "tie", "lose", "exact")] == [0.5725, 0, 0.4275, True]


def test_a_ladder_chart_has_words():
    lines = run("odds 'Poor vs Average' --rules ladder").stdout.splitlines()
    assert lines[0] == "Poor vs Average: succeeds 27.8% (exact)"
    assert lines[3].split() == ["Poor", "44.4%", "#" * 30]


def test_a_sample_states_its_error():
    lines = run("odds 1000d1000000").stdout.splitlines()
    assert re.search(r"±[\d.]+% at 95% confidence, from [\d,]+ throws", lines[0])
    assert 1 < len(lines) < 30


@pytest.mark.parametrize(
    "terms", ["", "3d1!", "1d6 1d6 1d6", "'1d6 vs 1d6' 1d6", "'6x 1d6' 1d6", "1d6 --jsno"]
)
def test_bad_input(terms):
    assert run(f"odds {terms}").exit_code == 2


def test_the_examples_in_the_help_run():
    lines = run("odds -h").stdout.splitlines()
    examples = [line.partition("rolloff ")[2] for line in lines if "rolloff " in line]
    assert {run(example).exit_code for example in examples} == {0}
