"""The whole product, through the real command."""

import json

import pytest

from tests.processes import Processes, free_port


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started


def verdict(result):
    return {key: value for key, value in result.items() if key not in ("badge", "reason")}


def test_two_players_settle_a_contest_survive_a_crash_and_audit_the_log(processes, tmp_path):
    server = processes.serve()
    first_room, links = server.links, server.new("--rules", "elimination")
    ana, bo = (processes.join(links["player"], name, home=name) for name in ("Ana", "Bo"))
    watcher = processes.join(links["watch"])
    everyone = [ana, bo, watcher]

    ana.send("/vs Bo 1d20+1d12+2d8")
    assert bo.event("challenge")["for_me"]
    bo.send("/answer 1d20+1d12+3d6")
    seen = [each.event("result") for each in everyone]
    assert [result["badge"] for result in seen] == ["yours", "yours", "checked"]
    assert verdict(seen[0]) == verdict(seen[1]) == verdict(seen[2])
    assert [side["formula"] for side in seen[0]["sides"]] == ["1d20+1d12+2d8", "1d20+1d12+3d6"]
    assert (seen[0]["number"], seen[0]["rules"]) == (1, "elimination")

    bo.send("/vs Ana 2d8 # riposte")
    ana.event("challenge", label="riposte")
    server.kill()
    for each in everyone:
        each.event("notice", kind="offline")
    assert server.start().links == first_room
    for each in everyone:
        each.event("notice", kind="online")
    ana.send("/answer 1d20")
    assert [each.event("result", number=2)["badge"] for each in everyone] == [
        "yours",
        "yours",
        "checked",
    ]
    for each in everyone:
        assert each.finish() == 0
        assert [result["number"] for result in each.events("result")] == [1, 2]

    file = tmp_path / "room.rolloff"
    assert processes.start("export", links["watch"], "-o", file).finish() == 0
    audit = processes.start("verify", file, "--json")
    assert audit.finish() == 0
    assert {"ok": True, "rolls": 2}.items() <= json.loads(audit.lines[0]).items()
    changed = bytearray(file.read_bytes())
    changed[len(changed) // 2] ^= 1
    file.write_bytes(changed)
    assert processes.start("verify", file).finish() == 1


def test_a_roll_typed_while_the_server_is_down_is_rolled_once_it_is_back(processes):
    server = processes.serve()
    ana = processes.join(server.links["player"], "Ana")
    server.kill()
    ana.event("notice", kind="offline")
    ana.send("/roll 1d1+1")
    server.start()
    assert ana.finish() == 0
    assert [(r["number"], r["scores"], r["badge"]) for r in ana.events("result")] == [
        (1, [2], "yours")
    ]


def test_a_bad_link_is_bad_input(processes):
    client = processes.start("join", "http://127.0.0.1/table#cut-short", "--json")
    assert client.finish() == 2
    assert client.event("error")["code"] == "bad_input"


def test_a_server_that_is_not_there_is_unreachable(processes, tmp_path):
    origin = f"http://127.0.0.1:{free_port()}"
    link = f"{origin}/table#{'A' * 64}"
    client = processes.start("join", link, "--name", "Ana", "--json")
    assert client.finish() == 3
    assert client.event("error")["code"] == "unavailable"
    assert processes.start("new", "--server", origin).finish() == 3
    assert processes.start("export", link, "-o", tmp_path / "room").finish() == 3


def test_a_wrong_host_key_or_token_is_refused(processes):
    server = processes.serve()
    making = processes.start("new", "--server", server.origin, ROLLOFF_HOST_KEY="a guess")
    assert (making.finish(), making.lines) == (2, [])
    assert "key" in making.errors[0]
    client = processes.start("join", server.links["player"][:-8] + "A" * 8, "--name", "A", "--json")
    assert client.finish() == 2
    assert len(client.events("error")) == len(client.lines) == 1


def test_a_second_server_shares_neither_a_port_nor_a_home(processes):
    server = processes.serve()
    same_port = processes.start("serve", "--port", server.port, home="other")
    same_home = processes.start("serve", "--port", free_port(), home=server.home)
    assert (same_port.finish(), same_home.finish()) == (2, 2)
    assert "--port" in same_port.errors[-1]
    assert "Another Rolloff server" in same_home.errors[-1]
    assert processes.join(server.links["gm"], "GM").send("1d6").finish() == 0
