"""One line for each entry that is not a roll."""

from rolloff_protocol import entries as kind
from rolloff_protocol.crypto import fingerprint
from rolloff_protocol.parts import Parts
from rolloff_protocol.state import State
from rolloff_protocol.telling import seat_name, side_name
from rolloff_protocol.text import printable
from rolloff_protocol.verifier import Step


def notice(step: Step, parts: Parts) -> str:
    return printable(_line(step, parts))


def _line(step: Step, parts: Parts) -> str:
    before, body = step.before, step.entry.body
    by = seat_name(before, getattr(body, "by", 0))
    match body:
        case kind.Seat():
            return _seat(before, body, by)
        case kind.Table():
            return _table(before, body, by)
        case kind.Bench():
            name = seat_name(before, body.seat)
            if body.until <= step.after.at:
                return f"{by} lets {name} witness again."
            minutes = round((body.until - step.after.at) / 60_000)
            return f"{name} keeps missing shares, and will not witness for {minutes} minutes."
        case kind.Answer():
            return f"{side_name(before, body.side, parts)} has answered."
        case kind.Close() if challenge := before.challenge(body.entry):
            attacker = side_name(before, challenge.stakes.sides[0], parts)
            verb = "declines" if body.why == "declined" else "withdraws"
            return f"{by} {verb} {attacker}'s challenge."
        case kind.Reset():
            return (
                f"The host's storage lost entries, up to entry {body.seq}. Play goes on from here."
            )
    return ""


def _seat(before: State, body: kind.Seat, by: str) -> str:
    old = before.seat(body.id)
    if old is None:
        return f"{body.name} sits down{' as GM' if body.gm else ''}."
    if not body.keys:
        return f"{by} removes {old.name} from the table."
    lines = [f"{old.name} is now called {body.name}."] * (old.name != body.name)
    lines += [f"{body.name} is {'now' if body.gm else 'no longer'} a GM."] * (old.gm != body.gm)
    for key in body.keys:
        if key not in old.keys:
            lines.append(f"{by} adds device {fingerprint(key)} to {body.name}'s seat.")
    for key in old.keys:
        if key not in body.keys:
            lines.append(f"{by} revokes {body.name}'s device {fingerprint(key)}.")
    return " ".join(lines)


def _table(before: State, body: kind.Table, by: str) -> str:
    changes = [
        (before.name != body.name, f"renames the room to {body.name}"),
        (before.rules.name != body.rules.name, f"switches to {body.rules.name}"),
        (
            before.rules.name == body.rules.name and before.rules != body.rules,
            "changes the rules' settings",
        ),
        (before.delay != body.delay, f"delays the watch page by {body.delay} seconds"),
        (before.closed != body.closed, "closes the room" if body.closed else "reopens the room"),
    ]
    return " ".join(f"{by} {change}." for changed, change in changes if changed)
