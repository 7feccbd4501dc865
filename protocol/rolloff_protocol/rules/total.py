"""`total`: dice notation, scored by what it adds up to."""

from collections.abc import Mapping
from math import floor
from typing import Any, ClassVar

from rolloff_protocol.rules.cup import Cup
from rolloff_protocol.rules.model import Terms
from rolloff_protocol.rules.notation.evaluate import Value, evaluate
from rolloff_protocol.rules.notation.nodes import matches
from rolloff_protocol.rules.notation.validate import check_comparison, check_expression
from rolloff_protocol.rules.ruleset import RuleSet, Settings
from rolloff_protocol.rules.shape import fields

_TIE_WINNER = {"stands": None, "attacker": 0, "defender": 1}


def usual_comparison(settings: Settings) -> str:
    """What a bare `vs 15` asks for."""
    return ">=" if settings["wins"] == "high" else "<="


class Total(RuleSet[Value]):
    name = "total"
    terms_type = "total"
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "wins": ("high", "low"),
        "tie": tuple(_TIE_WINNER),
    }

    def check(self, settings: Settings, terms: Terms, repeat: int) -> None:
        fields(terms, ("type", "expr"), ("target", "repeat"))
        check_expression(terms["expr"], repeat)
        if "target" in terms:
            check_comparison(terms["target"], "target")

    def roll(self, settings: Settings, terms: Terms, cup: Cup) -> Value:
        return evaluate(terms["expr"], cup)

    def score(self, roll: Value) -> int:
        return floor(roll.amount)

    def meets(self, settings: Settings, score: int, target: Any) -> bool:
        return matches(target, score)

    def winner(self, settings: Settings, attack: int, defence: int) -> int | None:
        if attack == defence:
            return _TIE_WINNER[settings["tie"]]
        return int((defence > attack) == (settings["wins"] == "high"))
