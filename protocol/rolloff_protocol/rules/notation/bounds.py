"""The least and the most that a node can be worth. They may be too wide, but never too narrow."""

from fractions import Fraction

from rolloff_protocol.rules.limits import DICE_BUDGET
from rolloff_protocol.rules.notation.nodes import (
    EXPLOSIONS,
    FUNCTIONS,
    Node,
    Number,
    face_range,
    kept_members,
)
from rolloff_protocol.rules.shape import Flaw

Bounds = tuple[Number, Number]


def of_dice(node: Node) -> Bounds:
    low, high = least, most = face_range(node)
    fewest = many = node["count"]
    for modifier in node.get("mods", ()):
        action, n = modifier["do"], modifier.get("n", 0)
        if action in ("kh", "kl"):
            fewest, many = min(fewest, n), min(many, n)
        elif action in ("dh", "dl"):
            fewest, many = max(fewest - n, 0), max(many - n, 0)
        elif action == "min":
            least, most = max(least, n), max(most, n)
        elif action == "max":
            least, most = min(least, n), min(most, n)
        elif action == "compound":
            least, most = least + DICE_BUDGET * min(low, 0), most + DICE_BUDGET * high
        else:
            least, most = min(least, low - (action == "penetrate")), max(most, high)
            many += DICE_BUDGET if action in EXPLOSIONS else 0
    if "success" in node:
        return -many if "failure" in node else 0, many
    return min(fewest * least, many * least), max(fewest * most, many * most)


def of_operation(node: Node, parts: list[Bounds]) -> Bounds:
    op = node["op"]
    least, most = parts[0]
    if op in ("sum", "group"):
        lows, highs = zip(*parts, strict=True)
        return _kept_sum(node, lows), _kept_sum(node, highs)
    if op in ("mul", "div"):
        factors = parts[1] if op == "mul" else _inverse(node, parts[1])
        corners = [left * right for left in parts[0] for right in factors]
        return min(corners), max(corners)
    if op == "neg":
        return -most, -least
    if op == "abs":
        return max(least, -most, 0), max(most, -least)
    if op == "label":
        return least, most
    return FUNCTIONS[op](least), FUNCTIONS[op](most)


def _kept_sum(node: Node, values: tuple[Number, ...]) -> Number:
    return sum([values[index] for index in kept_members(node, values)])


def _inverse(node: Node, divisor: Bounds) -> Bounds:
    if divisor[0] <= 0 <= divisor[1]:
        hint = "Divide by something that stays above zero, or below it."
        raise Flaw("This might divide by zero.", hint, node)
    return Fraction(1, divisor[1]), Fraction(1, divisor[0])
