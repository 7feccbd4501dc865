"""A whole typed line: `/r`, a repeat, the terms, a target or an opponent, and the label."""

import re

from rolloff_protocol.errors import BadTerms
from rolloff_protocol.rules.engine import check, rule_set
from rolloff_protocol.rules.model import Parsed, Rules, Target, Terms
from rolloff_protocol.rules.parsing.dice_sides import as_pool, read_sides
from rolloff_protocol.rules.parsing.ladder_sides import read_ladder, read_needed, rung_key
from rolloff_protocol.rules.parsing.scanner import Scanner
from rolloff_protocol.rules.parsing.words import VERSUS, read_label
from rolloff_protocol.rules.shape import Flaw
from rolloff_protocol.rules.total import usual_comparison

_COMMAND = re.compile(r"/r(?:oll)?(?![a-z])|/r(?:oll)?(?=d[0-9%])")
_REPEAT = re.compile(r"([0-9]+) *x")
_INTEGER = re.compile(r"([-+]?) *([0-9]+)")


def parse(rules: Rules, text: str) -> Parsed:
    """Reads what a person typed. What it gives passes `check`; otherwise it raises BadTerms."""
    scanner = Scanner(text)
    scanner.take(_COMMAND)
    scanner.places["repeat"] = scanner.next
    repeat = scanner.take(_REPEAT)
    try:
        sides = _read(scanner, rules)
        if repeat and (times := scanner.number(repeat, 1)) != 1:
            sides[0]["repeat"] = times
        label = read_label(scanner)
        check(rules, sides)
    except Flaw as flaw:
        raise scanner.located(flaw) from None
    return Parsed(sides[0], label, sides[1] if len(sides) == 2 else None)


def _read(scanner: Scanner, rules: Rules) -> list[Terms]:
    kind = rule_set(rules).terms_type
    if kind == "ladder":
        return [read_ladder(scanner, rules.settings["ladder"])]
    usual = usual_comparison(rules.settings) if kind == "total" else ">="
    first, target, opposed = read_sides(scanner, usual)
    nodes = [first] if opposed is None else [first, opposed]
    sides = [
        {"type": "total", "expr": node} if kind == "total" else as_pool(scanner, node)
        for node in nodes
    ]
    if target:
        if kind == "pool" and target[0] != usual:
            raise Flaw("A pool's target is the hits it needs.", "Write, say, `vs 2`.", "target")
        sides[0]["target"] = target if kind == "total" else target[1]
    return sides


def parse_target(rules: Rules, text: str) -> Target:
    """A target alone, with or without `vs` or `dc`: a rung under `ladder`, else a number."""
    scanner = Scanner(text)
    scanner.take(VERSUS)
    kind, start = rule_set(rules).terms_type, scanner.next
    target: Target
    if kind == "ladder":
        target = read_needed(scanner, rules.settings["ladder"])
    elif found := scanner.take(_INTEGER):
        number = scanner.number(found, 2) * (-1 if found[1] == "-" else 1)
        if kind == "pool" and number < 0:
            raise scanner.error("Hits are never negative.", "Write, say, `2`.", start)
        target = number
    else:
        raise scanner.error("A target is a whole number.", "Write, say, `15`.")
    if not scanner.done:
        raise scanner.error("Nothing can follow the target.", "Remove this.")
    return target


def with_target(rules: Rules, terms: Terms, target: Target) -> Terms:
    """The same terms as a check."""
    check(rules, [terms])
    kind = terms["type"]
    if "target" in terms:
        raise BadTerms("These terms have a target already.", hint="Give only one.")
    if type(target) is not (str if kind == "ladder" else int):
        wanted = "a word from the ladder" if kind == "ladder" else "a whole number"
        raise BadTerms(f"Under the `{rules.name}` rules, a target is {wanted}.")
    if isinstance(target, str) and target not in (words := rules.settings["ladder"]):
        target = {rung_key(word): word for word in words}.get(rung_key(target), target)
    stored = [usual_comparison(rules.settings), target] if kind == "total" else target
    checked = terms | {"target": stored}
    check(rules, [checked])
    return checked
