"""Events as lines of text. A style only stresses what the words already say."""

from typing import NamedTuple

from rolloff import Challenge, Event, Notice, Result, Revision, Seat

ALARM = "bold white on red"
_REVISED = {"opened": "is now opened", "orphaned": "was lost from the host's log"}


class Line(NamedTuple):
    text: str
    style: str = ""


def event_lines(event: Event) -> list[Line]:
    match event:
        case Result():
            return _result(event)
        case Challenge():
            return _challenge(event)
        case Revision():
            heading = Line(f"* Roll #{event.result.number} {_REVISED[event.why]}:", "yellow")
            return [heading, *_result(event.result)]
        case Notice(kind="failed"):
            return [_alarm(event.text)]
        case Notice():
            return [Line(f"* {event.text}", "dim")]


def seat_text(seat: Seat, me: Seat | None) -> str:
    marks = {
        "you": me is not None and seat.id == me.id,
        "GM": seat.gm,
        "away": not seat.here,
        "benched": seat.benched,
    }
    said = ", ".join(mark for mark, true in marks.items() if true)
    return f"{seat.name} ({said})" if said else seat.name


def _result(result: Result) -> list[Line]:
    # The badge comes before anybody's text, so that no name or label can pass for a tick.
    badge = {"yours": "✓", "failed": "FAILED"}.get(result.badge, result.badge)
    failed = result.badge == "failed"
    heading = f"#{result.number} [{badge}] {result.sentence}{_label(result.label)}"
    lines = [Line(heading, ALARM if failed else "bold")]
    lines += [Line(f"    {step}") for step in result.working]
    lines += [Line(f"    {note}", "yellow") for note in result.notes]
    if failed:
        lines.append(_alarm(result.reason))
    elif result.badge != "yours":
        lines.append(Line(f"    {result.reason}", "dim" if result.badge == "checked" else "yellow"))
    return lines


def _challenge(challenge: Challenge) -> list[Line]:
    text = f"* {challenge.sentence}{_label(challenge.label)}"
    if not challenge.for_me:
        return [Line(text)]
    hint = f"    Type /answer and your dice ({challenge.rules} rules), or /decline."
    return [Line(text, "bold cyan"), Line(hint, "cyan")]


def _label(label: str) -> str:
    return f" “{label}”" if label else ""


def _alarm(text: str) -> Line:
    return Line(f"!!! FAILED !!! {text}", ALARM)
