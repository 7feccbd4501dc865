"""`basic`: a pool of exploding dice, and one hit for every ten that it adds up to."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from rolloff_protocol.rules.cup import Cup
from rolloff_protocol.rules.limits import MAX_DICE, MAX_NUMBER, MAX_PARTS, MAX_SIDES
from rolloff_protocol.rules.model import Terms
from rolloff_protocol.rules.ruleset import RuleSet, Settings
from rolloff_protocol.rules.shape import check_dice_count, fields, items, malformed, whole


class Pool(NamedTuple):
    """Faces by size of die: those the side rolled, and those that explosions added."""

    own: dict[int, list[int]]
    added: dict[int, list[int]]
    flat: int

    def faces(self) -> list[int]:
        return [face for size in self.own for face in self.own[size] + self.added[size]]


def hits(total: int) -> int:
    return max(0, total // 10)


class Basic(RuleSet[Pool]):
    name = "basic"
    terms_type = "pool"
    deals_damage = True
    # Unused here, but kept, so that a table can switch to `elimination` and back.
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"pairing": ("ranked", "defender")}

    def check(self, settings: Settings, terms: Terms, repeat: int) -> None:
        fields(terms, ("type", "dice"), ("flat", "target", "repeat"))
        count = 0
        for term in items(terms["dice"], 0, MAX_PARTS, "terms"):
            fields(term, ("count", "sides"))
            count += whole(term["count"], 1, MAX_DICE, "The number of dice", term)
            whole(term["sides"], 2, MAX_SIDES, "The size of a pool's die", term)
            check_dice_count(count * repeat, term)
        if "flat" in terms and not whole(terms["flat"], -MAX_NUMBER, MAX_NUMBER, "The bonus"):
            raise malformed("a `flat` of 0 is left out")
        if "target" in terms:
            whole(terms["target"], 0, MAX_NUMBER, "The number of hits needed", "target")

    def roll(self, settings: Settings, terms: Terms, cup: Cup) -> Pool:
        pool = Pool({}, {}, terms.get("flat", 0))
        for term in terms["dice"]:
            size = term["sides"]
            faces = cup.own(term["count"], 1, size)
            pool.own.setdefault(size, []).extend(faces)
            added = pool.added.setdefault(size, [])
            while size in faces:
                faces = cup.extra(faces.count(size), 1, size)
                added += faces
        return pool

    def score(self, roll: Pool) -> int:
        return hits(sum(roll.faces()) + roll.flat)

    def meets(self, settings: Settings, score: int, target: Any) -> bool:
        return bool(score >= target)
