"""What may follow a dice term or a group: keeps, rerolls, explosions, clamps and counts."""

import re

from rolloff_protocol.rules.notation.nodes import (
    CLAMPS,
    REROLLS,
    SELECTIONS,
    Comparison,
    Modifier,
    Node,
    face_range,
)
from rolloff_protocol.rules.parsing.scanner import Scanner

_ACTIONS = {
    **{name: name for name in (*SELECTIONS, *CLAMPS)},
    **{"k": "kh", "d": "dl", "pl": "dl", "ph": "dh", "mi": "min", "ma": "max"},
    **{"r": "reroll", "rr": "reroll", "ro": "reroll_once", "cs": "success", "f": "failure"},
    **{"!": "explode", "e": "explode", "x": "explode", "xo": "explode_once"},
    **{"!!": "compound", "!p": "penetrate"},
}
_NAMES = (
    r"!!|!p(?![lh])|!|xo|r[or]?|k[hl]?|d[hl]|d(?![a-z%])|p[hl]|[xe]"
    r"|(?:min|max|mi|ma)(?=-?[0-9])|(?:cs|f)(?= *[<>=≤≥]|[0-9])"
)
_NAME = re.compile(f"{_NAMES}|d(?=[kremxf]|cs)")
# A word that is modifiers from end to end. It starts with one name, so that "red" is a label.
WHOLE_MODIFIER = re.compile(
    rf"(?:(?=!)|(?>{_NAMES})(?![a-z]))(?:{_NAMES}|[0-9<>=≤≥])*+(?![\w'’])",
)
DICE = re.compile(r"([0-9]*+)d([0-9]+|%|f)")
_DIGITS = re.compile("[0-9]+")
_SIGNED = re.compile("(-?)([0-9]+)")
_FACTOR = re.compile(r"[0-9]+(?:d[0-9]+)?|d[0-9]+|\(")
_COMPARES = re.compile("[<>=≤≥]")


def read_modifier(scanner: Scanner, node: Node) -> bool:
    """Adds the next modifier to `node`, if there is one."""
    spaced = scanner.next > scanner.at
    if spaced and (scanner.peek(DICE) or not scanner.peek(WHOLE_MODIFIER)):
        return False
    name = scanner.take(_NAME)
    if not name:
        return False
    action = _ACTIONS[name[0]]
    if node["op"] == "group" and action not in SELECTIONS:
        hint = "Put this on the dice inside it, or multiply with `*`."
        raise scanner.error("A group can only keep or drop.", hint, name.start())
    if action in ("success", "failure"):
        set_count(scanner, node, action, _condition(scanner), name.start())
    else:
        modifier = _modifier(scanner, node, name, action)
        node.setdefault("mods", []).append(scanner.mark(modifier, name.start()))
    return True


def set_count(scanner: Scanner, node: Node, key: str, on: Comparison | None, at: int) -> None:
    if on is None:
        raise scanner.error("A count needs a number.", "Write it as in `6d10cs>=7f1`.", at)
    if key in node:
        hint = "To check the count against a target, write `vs` and the number."
        raise scanner.error("These dice are counted already.", hint, at)
    node[key] = scanner.mark(on, at)


def _modifier(scanner: Scanner, node: Node, name: re.Match[str], action: str) -> Modifier:
    if action in SELECTIONS:
        count = scanner.touching(_DIGITS)
        if not count and len(name[0]) == 1 and scanner.peek(_COMPARES):
            hint = f"Write `{action}1` before the comparison, or leave out `{name[0]}` to count."
            raise scanner.error("Dice are kept or dropped by rank, not by face.", hint)
        return {"do": action, "n": scanner.number(count) if count else 1}
    if action in CLAMPS and (limit := scanner.take(_SIGNED)):
        return {"do": action, "n": scanner.number(limit, 2) * (-1 if limit[1] else 1)}
    if name[0] == "x" and (factor := scanner.peek(_FACTOR)):
        dice = scanner.text[scanner.origin(node) : name.start()].strip()
        number = factor[0] if factor[0].isdigit() else ""
        hint = f"Write `{dice}*{factor[0]}` to multiply, or `{dice}!{number}` to explode."
        raise scanner.error("Here `x` could multiply or explode.", hint, name.start())
    default = face_range(node)[0 if action in REROLLS else 1]
    return {"do": action, "on": _condition(scanner) or ["=", default]}


def _condition(scanner: Scanner) -> Comparison | None:
    if face := scanner.touching(_DIGITS):
        return ["=", scanner.number(face)]
    return scanner.comparison()
