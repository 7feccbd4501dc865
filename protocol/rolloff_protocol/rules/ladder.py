"""`ladder`: a good d6 and a bad d6 move a trait along a ladder of words."""

import re
from typing import Any, NamedTuple

from rolloff_protocol.rules.cup import Cup
from rolloff_protocol.rules.limits import MAX_RUNGS, MAX_SHIFT, MAX_WORD
from rolloff_protocol.rules.model import Terms
from rolloff_protocol.rules.ruleset import RuleSet, Settings
from rolloff_protocol.rules.shape import Flaw, fields, is_word, items, malformed, whole

SEVEN = ("Terrible", "Inept", "Poor", "Average", "Good", "Great", "Best")
FIVE = ("Terrible", "Poor", "Average", "Good", "Excellent")
CRITICAL = 4

# These would make a rung read like a modifier, a comment or two rungs.
_RESERVED = re.compile(r"[+#,]|- ?[0-9]")


class Climb(NamedTuple):
    """`start` and `end` count rungs above the lowest."""

    good: int
    bad: int
    steps: int
    start: int
    end: int


def steps(good: int, bad: int) -> int:
    if abs(good - bad) <= 1:
        return 0
    return good if good < bad else -bad


class Ladder(RuleSet[Climb]):
    name = "ladder"
    terms_type = "ladder"

    def defaults(self) -> Settings:
        return {"ladder": list(SEVEN)}

    def check_settings(self, settings: Settings) -> None:
        fields(settings, ("ladder",))
        words = items(settings["ladder"], 2, MAX_RUNGS, "rungs")
        if not all(is_word(word) and not _RESERVED.search(word) for word in words):
            hint = f"Use 1 to {MAX_WORD} characters, without +, #, a comma or a minus and a digit."
            raise Flaw("A rung cannot have that name.", hint)
        if len(set(words)) < len(words):
            raise Flaw("Two rungs have the same name.", "Give each its own.")

    def check(self, settings: Settings, terms: Terms, repeat: int) -> None:
        fields(terms, ("type", "trait"), ("shift", "target", "repeat"))
        words = settings["ladder"]
        if terms["trait"] not in words or terms.get("target", words[0]) not in words:
            raise Flaw("That word is not on the ladder.", f"Use one of {', '.join(words)}.")
        if "shift" in terms and not whole(terms["shift"], -MAX_SHIFT, MAX_SHIFT, "The modifier"):
            raise malformed("a `shift` of 0 is left out")

    def roll(self, settings: Settings, terms: Terms, cup: Cup) -> Climb:
        good, bad = cup.own(2, 1, 6)
        start = max(0, settings["ladder"].index(terms["trait"]) + terms.get("shift", 0))
        moved = steps(good, bad)
        return Climb(good, bad, moved, start, max(0, start + moved))

    def score(self, roll: Climb) -> int:
        return roll.end

    def meets(self, settings: Settings, score: int, target: Any) -> bool:
        needed: int = settings["ladder"].index(target)
        return score >= needed
