"""Trailing words and comments. What looks like notation is refused, never taken for a label."""

import re

from rolloff_protocol.errors import BadTerms
from rolloff_protocol.rules.parsing.expression import ADVANTAGE
from rolloff_protocol.rules.parsing.modifiers import WHOLE_MODIFIER
from rolloff_protocol.rules.parsing.scanner import Scanner
from rolloff_protocol.text import MAX_LABEL

VERSUS = re.compile(r"(?:(?:vs\.?|versus)(?![^\W\d])(?: *([ad]c)(?![^\W\d]))?|(dc)(?![^\W\d])):?")
COMMENT = re.compile("#")
_WORD = re.compile("[^ #]+")
_DIE = re.compile(r"[(\[{]*[0-9]*+d(?:[0-9]+|%|f(?![a-z]))")
_ARITHMETIC = re.compile(r"[-+*/<>=≤≥][-+*/<>= (]*+(?:[0-9]|d[0-9%])|\S*?\+[0-9d]?[0-9]")
_SPLIT_MODIFIER = re.compile("(?:min|max|cs) +[0-9]")
_TIMES = re.compile(r"x *[0-9(]|\(")
_AGAINST_WORDS = re.compile(r"(?:vs\.?|versus) +(?!d[0-9%]|df\b|[ad]c(?![a-z])|\w+\()[^\W\d]")
_AS_LABEL = "If it is a label, put `#` before it."


def read_words(scanner: Scanner, *, dice: bool = True) -> None:
    """Takes words for the label, up to a keyword, a comment or the end."""
    first = True
    while word := scanner.peek(_WORD):
        # In "1d20 save vs poison" there is nothing to roll against.
        prose = dice and not first and scanner.peek(_AGAINST_WORDS)
        if (scanner.peek(VERSUS) and not prose) or (dice and scanner.peek(ADVANTAGE)):
            return
        if error := _notation_in(scanner, word[0], first, dice):
            raise error
        scanner.labels.append((word.start(), scanner.typed[word.start() : word.end()]))
        scanner.at, first = word.end(), False


def read_label(scanner: Scanner) -> str:
    """The words taken so far and the comment, which must be all that is left."""
    if mark := scanner.take(COMMENT):
        scanner.labels.append((mark.start(), scanner.typed[mark.end() :]))
    elif not scanner.done:
        raise scanner.error("A roll has one target or one opponent.", f"Remove this. {_AS_LABEL}")
    if not scanner.labels:
        return ""
    text = " ".join(words for _, words in scanner.labels)
    return scanner.tidied(text, MAX_LABEL, scanner.labels[0][0])


def _notation_in(scanner: Scanner, word: str, first: bool, dice: bool) -> BadTerms | None:
    touching = scanner.next == scanner.at
    if first and word[0] in ")}]":
        return scanner.error("This bracket was never opened.", "Remove it, or open it before.")
    if first and dice and scanner.peek(_TIMES) and (touching or word[0] == "x"):
        return scanner.error("An operator is missing here.", "To multiply, write `*`.")
    if dice and scanner.peek(_DIE):
        drop = f", or `dl{word[1:]}` to drop dice" if re.fullmatch("d[0-9]+", word) else ""
        hint = f"Write `+{word}` straight after the other terms to add them{drop}. {_AS_LABEL}"
        return scanner.error("These dice are not joined to the rest.", hint)
    if dice and _is_modifier(scanner, word, first):
        hint = f"Put it straight after its dice, as in `4d6kh3+2` or `2d6min2`. {_AS_LABEL}"
        return scanner.error("This modifier has no dice to act on.", hint)
    if first and word[0] in "<>=≤≥":
        hint = "Write one whole number for a target, or `vs` and dice for a contest."
        return scanner.error("This comparison cannot be read.", hint)
    if touching:
        hint = "Check the spelling. If it is a label, put a space or `#` before it."
        return scanner.error(f"`{scanner.typed[scanner.at]}` cannot be read here.", hint)
    if scanner.peek(_ARITHMETIC) or (first and not _is_prose(word)):
        hint = f"Join it to the terms with an operator such as `+`, before any words. {_AS_LABEL}"
        return scanner.error("This would not count toward the roll.", hint)
    return None


def _is_modifier(scanner: Scanner, word: str, first: bool) -> bool:
    if first and scanner.peek(_SPLIT_MODIFIER):
        return True
    return bool(scanner.peek(WHOLE_MODIFIER)) and (first or any(map(str.isdigit, word)))


def _is_prose(word: str) -> bool:
    return any(char.isalpha() or not (char.isascii() or char.isnumeric()) for char in word)
