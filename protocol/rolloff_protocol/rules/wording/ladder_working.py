"""A climb on the ladder in words. Players see rungs, never their numbers."""

from rolloff_protocol.rules.ladder import CRITICAL, Climb
from rolloff_protocol.rules.model import Terms

_STEPS = ("", "one step", "two steps", "three steps", "four steps")


def rung(words: list[str], score: int) -> str:
    past = score - len(words) + 1
    return f"{words[-1]}+{past}" if past > 0 else words[max(score, 0)]


def critical(climb: Climb) -> str:
    return {CRITICAL: " (critical success)", -CRITICAL: " (critical failure)"}.get(climb.steps, "")


def ladder_lines(words: list[str], terms: Terms, climb: Climb) -> list[str]:
    start, end = rung(words, climb.start), rung(words, climb.end)
    lines = [f"{terms['trait']}{terms['shift']:+} starts at {start}"] if "shift" in terms else []
    dice = f"good die {climb.good}, bad die {climb.bad}"
    if climb.steps == 0:
        return [*lines, f"{dice}: within one of each other, so it stays at {start}"]
    way = "good die is smaller, so {} up" if climb.steps > 0 else "bad die is smaller, so {} down"
    stop = ", where the ladder ends" if climb.start + climb.steps < 0 else ""
    move = way.format(_STEPS[abs(climb.steps)])
    return [*lines, f"{dice}: the {move} from {start} to {end}{stop}{critical(climb)}"]
