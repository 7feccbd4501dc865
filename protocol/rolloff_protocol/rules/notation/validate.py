"""Whether untrusted data is an expression that has a value however the dice fall."""

from typing import Any

from rolloff_protocol.rules.limits import (
    MAX_DICE,
    MAX_MODIFIERS,
    MAX_NESTING,
    MAX_NUMBER,
    MAX_PARTS,
    MAX_SCORE,
    MAX_SIDES,
    MAX_WORD,
    MAX_WORK,
)
from rolloff_protocol.rules.notation import bounds
from rolloff_protocol.rules.notation.nodes import (
    CLAMPS,
    EXPLOSIONS,
    FUNCTIONS,
    ONCE,
    REROLLS,
    SELECTIONS,
    Node,
    face_range,
    matches,
    op_of,
)
from rolloff_protocol.rules.shape import (
    Flaw,
    check_dice_count,
    fields,
    is_word,
    items,
    malformed,
    whole,
)

# The fewest and the most operands of each operation.
_OPERANDS = {
    **dict.fromkeys(("sum", "group"), (2, MAX_PARTS)),
    **dict.fromkeys(("mul", "div"), (2, 2)),
    **dict.fromkeys(("neg", "label", *FUNCTIONS), (1, 1)),
}


def check_expression(node: Node, repeat: int = 1) -> bounds.Bounds:
    survey = _Survey(repeat)
    span = survey.visit(node, 1, node)
    if repeat > 1 and not survey.has_dice:
        raise Flaw("There are no dice to repeat.", "To multiply, write `*`.", "repeat")
    return span


def check_comparison(comparison: Any, part: object) -> None:
    if type(comparison) is not list or len(comparison) != 2:
        raise malformed("a comparison is an operator and a number")
    if comparison[0] not in ("=", ">=", "<="):
        raise malformed("a comparison has an unknown operator")
    whole(comparison[1], -MAX_NUMBER, MAX_NUMBER, "The number to compare with", part)


def too_deep(part: object = None) -> Flaw:
    return Flaw("This is nested too deeply.", f"Use {MAX_NESTING} levels at most.", part)


class _Survey:
    """One pass, which stops at the first limit so that huge data costs no more than small."""

    def __init__(self, repeat: int) -> None:
        self._repeat = repeat
        self._parts = 0
        self._dice = 0
        self.has_dice = False

    def visit(self, node: Node, depth: int, parent: Node) -> bounds.Bounds:
        if depth > MAX_NESTING:
            raise too_deep(parent)
        self._count_part(parent)
        if type(node) is int:
            return whole(node, 0, MAX_NUMBER, "A number", parent), node
        if type(node) is not dict or type(node.get("op")) is not str:
            raise malformed("a part is neither a number nor an operation")
        span = self._roll(node) if node["op"] == "dice" else self._operation(node, depth)
        if span[0] < -MAX_SCORE or span[1] > MAX_SCORE:
            raise Flaw("The result could be too large.", "Use smaller numbers.", node)
        return span

    def _count_part(self, part: object) -> None:
        self._parts += 1
        if self._parts > MAX_PARTS:
            hint = f"Use {MAX_PARTS} numbers, dice terms, operations and modifiers at most."
            raise Flaw("This has too many parts.", hint, part)
        if self._parts * self._repeat > MAX_WORK:
            raise Flaw("This is too long to repeat so often.", "Use fewer repeats.", "repeat")

    def _operation(self, node: Node, depth: int) -> bounds.Bounds:
        op = node["op"]
        if op not in _OPERANDS:
            raise malformed("an operation is unknown")
        required = ("op", "of", "text") if op == "label" else ("op", "of")
        fields(node, required, ("mods",) if op == "group" else ())
        children = items(node["of"], *_OPERANDS[op], "terms", node)
        spans = [self.visit(child, depth + 1, node) for child in children]
        if op in ("sum", "neg") and op in map(op_of, children):
            raise malformed(f"a `{op}` is directly inside another")
        if op == "label":
            _check_label(node)
        self._modifiers(node)
        return bounds.of_operation(node, spans)

    def _roll(self, node: Node) -> bounds.Bounds:
        fields(node, ("op", "count", "sides"), ("mods", "success", "failure"))
        self.has_dice = True
        self._dice += whole(node["count"], 0, MAX_DICE, "The number of dice", node)
        check_dice_count(self._dice * self._repeat, node)
        if node["sides"] != "F":
            whole(node["sides"], 1, MAX_SIDES, "The size of the die", node)
        self._modifiers(node)
        for key in ("success", "failure"):
            if key in node:
                check_comparison(node[key], node[key])
        if "failure" in node and "success" not in node:
            hint = "Say what succeeds too, as in `6d10>=7f1`."
            raise Flaw("Failures are taken from successes.", hint, node["failure"])
        return bounds.of_dice(node)

    def _modifiers(self, node: Node) -> None:
        if "mods" in node:
            for modifier in items(node["mods"], 1, MAX_MODIFIERS, "modifiers", node):
                self._count_part(modifier)
                _check_modifier(modifier, node)


def _check_label(node: Node) -> None:
    if not is_word(node["text"]) or "[" in node["text"] or "]" in node["text"]:
        hint = f"Put 1 to {MAX_WORD} printable characters between one pair of brackets."
        raise Flaw("That cannot be a term's label.", hint, node)


def _check_modifier(modifier: Any, node: Node) -> None:
    action = modifier.get("do") if type(modifier) is dict else None
    if action in SELECTIONS:
        fields(modifier, ("do", "n"))
        whole(modifier["n"], 0, MAX_NUMBER, "The number to keep or drop", modifier)
    elif node["op"] == "group":
        raise Flaw("A group can only keep or drop.", "Put this on the dice inside it.", modifier)
    elif action in CLAMPS:
        fields(modifier, ("do", "n"))
        whole(modifier["n"], -MAX_NUMBER, MAX_NUMBER, "The limit", modifier)
    elif action in REROLLS or action in EXPLOSIONS:
        fields(modifier, ("do", "on"))
        check_comparison(modifier["on"], modifier)
        if action not in ONCE and all(matches(modifier["on"], end) for end in face_range(node)):
            once = "ro" if action in REROLLS else "xo"
            hint = f"Leave out at least one face, or use `{once}` to do it once."
            raise Flaw("Every face would roll again, so this could never end.", hint, modifier)
    else:
        raise malformed("a modifier is unknown")
