"""`rolloff recap`, from a file to its words."""

import json

import pytest
from click.testing import CliRunner

from rolloff.cli.main import main
from tests.protocol.story import file_of, table
from tests.recap.evenings import two_evenings


@pytest.fixture
def run(tmp_path):
    def run(data, *options):
        (tmp_path / "file").write_bytes(data)
        return CliRunner().invoke(main, ["recap", str(tmp_path / "file"), *options])

    return run


def counts(done):
    keys = ("title", "name", "rolls", "voided", "sealed", "unchecked")
    return [tuple(json.loads(line)[key] for key in keys) for line in done.stdout.splitlines()]


def test_each_seat_and_evening_has_a_recap(run):
    assert counts(run(two_evenings().export(), "--json")) == [
        ("Evening 1", "Ana", 1, 1, 0, 0),
        ("Evening 1", "Bo", 1, 1, 1, 0),
        ("The heist", "Ana", 3, 0, 0, 0),
        ("The heist", "Bo", 0, 0, 0, 1),
    ]


def test_a_file_with_its_parts_counts_the_sealed_roll(run):
    done = run(two_evenings().export(parts=True), "--json", "--name", "<B>thief</B>")
    assert counts(done) == [("Evening 1", "Bo", 2, 1, 0, 0)]


def test_the_histogram_shows_the_faces_thrown(run):
    story = table()
    faces = story.roll("Ana", "30d4").proof.thrown[0].faces
    done = run(story.export())
    rows = [line.split() for line in done.stdout.splitlines() if line.startswith("    ")]
    assert [(int(row[0]), int(row[-1])) for row in rows] == [
        (face, faces.count(face)) for face in range(1, 5)
    ]
    assert done.exit_code == 0
    assert "of evenings with the same dice." in done.stdout


def test_choosing_a_name_changes_no_verdict(run):
    data = two_evenings().export()
    assert run(data, "--json", "--name", "ana").stdout.splitlines() == [
        line for line in run(data, "--json").stdout.splitlines() if '"Ana"' in line
    ]
    assert "Nobody called Cy" in run(data, "--name", "Cy").stderr


def test_a_file_that_fails_its_audit_says_so(run):
    done = run(file_of(two_evenings().records()[:-1]))
    assert done.exit_code == 1
    assert done.stderr.startswith("FAILED.")


def test_empty_and_foreign_files(run):
    assert run(table().export()).stdout == "No rolls to recap.\n"
    assert run(b"hello").exit_code == 2
