"""The sides of a line of dice notation, as `total` terms or as pools."""

import re
from collections.abc import Iterator

from rolloff_protocol.rules.model import Terms
from rolloff_protocol.rules.notation.nodes import EXPLOSIONS, Comparison, Node, op_of, walk
from rolloff_protocol.rules.notation.validate import check_expression
from rolloff_protocol.rules.parsing.expression import Expression
from rolloff_protocol.rules.parsing.scanner import Scanner
from rolloff_protocol.rules.parsing.words import VERSUS, read_words

_POOL_HINT = "Write it as in `1d20+2d8+3`, with `vs 2` for hits needed, or use the `total` rules."


def read_sides(scanner: Scanner, usual: str) -> tuple[Node, Comparison | None, Node | None]:
    """The side that rolls, then its target or its opponent. `usual` is what `vs` compares by."""
    reader, opposed = Expression(scanner), None
    node = reader.read()
    _read_tail(scanner, reader, words=False)
    scanner.places["target"] = scanner.next
    target = scanner.comparison()
    _read_tail(scanner, reader)
    if target is None and (versus := scanner.take(VERSUS)):
        scanner.places["target"] = scanner.next
        target = scanner.comparison()
        if target is None:
            target, opposed = _read_against(scanner, reader, versus, usual)
        _read_tail(scanner, reader)
    _give_advantage(scanner, node, reader.advantages)
    return node, target, opposed


def _read_tail(scanner: Scanner, reader: Expression, *, words: bool = True) -> None:
    while True:
        if words:
            read_words(scanner)
        if not reader.advantage():
            return


def _read_against(
    scanner: Scanner, first: Expression, versus: re.Match[str], usual: str
) -> tuple[Comparison | None, Node | None]:
    reader, start = Expression(scanner), scanner.next
    node = reader.read()
    least, most = check_expression(node)
    if not any(op_of(part) == "dice" for part in walk(node)):
        if least != most or least.denominator != 1:
            raise scanner.error("A target is a whole number.", "Round it.", start)
        first.advantages += reader.advantages
        scanner.labels += [(start, part["text"]) for part in walk(node) if op_of(part) == "label"]
        return [usual, int(least)], None
    if versus[1] or versus[2]:
        raise scanner.error("A difficulty is a number.", "For a contest, write only `vs`.", start)
    _read_tail(scanner, reader)
    _give_advantage(scanner, node, reader.advantages)
    return None, node


def _give_advantage(scanner: Scanner, root: Node, words: list[re.Match[str]]) -> None:
    if not words:
        return
    if len(words) > 1:
        hint = "Keep one of them, or neither if they cancel out."
        raise scanner.error("A side takes one `adv` or `dis`.", hint, words[1].start())
    check_expression(root)  # bounds the depth of the walk
    action = "kh" if words[0][1] else "kl"
    for node in walk(root):
        if op_of(node) == "dice" and (node["count"], node["sides"]) == (1, 20):
            mods = node.setdefault("mods", [])
            # Both dice may be rerolled, but a keep after an explosion would throw that away.
            explosions = (at for at, mod in enumerate(mods) if mod["do"] in EXPLOSIONS)
            keep = scanner.mark({"do": action, "n": 1}, words[0].start())
            mods.insert(next(explosions, len(mods)), keep)
            node["count"] = 2
            return
    hint = f"For other dice, write it as in `2d6{action}1`. If it is a label, put `#` before it."
    raise scanner.error(f"`{words[0][0]}` needs a `1d20`.", hint, words[0].start())


def as_pool(scanner: Scanner, root: Node) -> Terms:
    dice, flat, any_dice = [], 0, False
    for sign, node in _addends(scanner, root, 1):
        if type(node) is int:
            flat += sign * node
            continue
        _check_poolable(scanner, sign, node)
        any_dice = True
        if node["count"]:
            term = {"count": node["count"], "sides": node["sides"]}
            dice.append(scanner.mark(term, scanner.origin(node)))
    if not any_dice:
        raise scanner.error("A pool needs dice.", _POOL_HINT, scanner.origin(root))
    return {"type": "pool", "dice": dice} | ({"flat": flat} if flat else {})


def _addends(scanner: Scanner, node: Node, sign: int) -> Iterator[tuple[int, Node]]:
    op = op_of(node)
    if op not in ("sum", "neg", "label"):
        yield sign, node
        return
    if op == "label":
        scanner.labels.append((scanner.origin(node), node["text"]))
        scanner.labels.sort(key=lambda label: label[0])
    for child in node["of"]:
        yield from _addends(scanner, child, -sign if op == "neg" else sign)


def _check_poolable(scanner: Scanner, sign: int, node: Node) -> None:
    at = scanner.origin(node)
    if node["op"] != "dice" or sign < 0:
        raise scanner.error("A pool only adds dice, and adds or subtracts numbers.", _POOL_HINT, at)
    if node["sides"] == "F":
        raise scanner.error("A pool has no Fudge dice.", _POOL_HINT, at)
    extras = list(node.get("mods", ()))
    if extras[:1] == [{"do": "explode", "on": ["=", node["sides"]]}]:
        del extras[0]
    extras += [node[key] for key in ("success", "failure") if key in node]
    if extras:
        message = "A pool's dice explode by themselves, and take no other modifier."
        raise scanner.error(message, _POOL_HINT, scanner.origin(extras[0]))
