/** Trailing words and comments. What looks like notation is refused, never taken for a label. */

import type { BadTerms } from "../../errors";
import { MAX_LABEL } from "../../text";
import { ADVANTAGE } from "./expression";
import { WHOLE_MODIFIER } from "./modifiers";
import { COMPARES, type Scanner, token, WORDY } from "./scanner";

const LETTER = "[\\p{L}\\p{Nl}\\p{No}_]";
export const VERSUS = token`(?:(?:vs\.?|versus)(?!${LETTER})(?: *([ad]c)(?!${LETTER}))?|(dc)(?!${LETTER})):?`;
const COMMENT = token`#`;
const WORD = token`[^ #]+`;
const DIE = token`[(\[{]*\d*d(?:\d+|%|f(?![a-z]))`;
const ARITHMETIC = token`[-+*/<>=≤≥][-+*/<>= (]*(?:\d|d[0-9%])|\S*?\+[0-9d]?\d`;
const SPLIT_MODIFIER = token`(?:min|max|cs) +\d`;
const TIMES = token`x *[0-9(]|\(`;
const AGAINST_WORDS = token`(?:vs\.?|versus) +(?!d[0-9%]|df(?![${WORDY}])|[ad]c(?![a-z])|[${WORDY}]+\()${LETTER}`;
const DIGIT = /[\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒]/u;
const PROSE = /[a-z]|[^\p{ASCII}\p{N}]/u;
const AS_LABEL = "If it is a label, put `#` before it.";

/** Takes words for the label, up to a keyword, a comment or the end. */
export function readWords(scanner: Scanner, dice: boolean): void {
  let first = true;
  for (let word = scanner.peek(WORD); word; word = scanner.peek(WORD)) {
    // In "1d20 save vs poison" there is nothing to roll against.
    const prose = dice && !first && scanner.peek(AGAINST_WORDS);
    if ((scanner.peek(VERSUS) && !prose) || (dice && scanner.peek(ADVANTAGE))) return;
    const error = (dice && diceIn(scanner, word.text, first)) || strayIn(scanner, word.text, first);
    if (error) throw error;
    scanner.labels.push([word.start, scanner.typed.slice(word.start, word.end)]);
    [scanner.at, first] = [word.end, false];
  }
}

/** The words taken so far and the comment, which must be all that is left. */
export function readLabel(scanner: Scanner): string {
  const mark = scanner.take(COMMENT);
  if (mark) {
    scanner.labels.push([mark.start, scanner.typed.slice(mark.end)]);
  } else if (!scanner.done) {
    throw scanner.error("A roll has one target or one opponent.", `Remove this. ${AS_LABEL}`);
  }
  const text = scanner.labels.map(([, words]) => words).join(" ");
  return scanner.tidied(text, MAX_LABEL, scanner.labels[0]?.[0] ?? 0);
}

function diceIn(scanner: Scanner, word: string, first: boolean): BadTerms | null {
  if (first && scanner.peek(TIMES) && (scanner.next === scanner.at || word[0] === "x")) {
    return scanner.error("An operator is missing here.", "To multiply, write `*`.");
  }
  if (scanner.peek(DIE)) {
    const drop = /^d\d+$/.test(word) ? `, or \`dl${word.slice(1)}\` to drop dice` : "";
    const hint = `Write \`+${word}\` straight after the other terms to add them${drop}. ${AS_LABEL}`;
    return scanner.error("These dice are not joined to the rest.", hint);
  }
  const split = first && scanner.peek(SPLIT_MODIFIER);
  if (split || (scanner.peek(WHOLE_MODIFIER) && (first || DIGIT.test(word)))) {
    const hint = `Put it straight after its dice, as in \`4d6kh3+2\` or \`2d6min2\`. ${AS_LABEL}`;
    return scanner.error("This modifier has no dice to act on.", hint);
  }
  return null;
}

function strayIn(scanner: Scanner, word: string, first: boolean): BadTerms | null {
  if (first && /^[)}\]]/.test(word)) {
    return scanner.error("This bracket was never opened.", "Remove it, or open it before.");
  }
  if (first && scanner.peek(COMPARES)) {
    const hint = "Write one whole number for a target, or `vs` and dice for a contest.";
    return scanner.error("This comparison cannot be read.", hint);
  }
  if (scanner.next === scanner.at) {
    const [character] = scanner.typed.slice(scanner.at);
    const hint = "Check the spelling. If it is a label, put a space or `#` before it.";
    return scanner.error(`\`${character}\` cannot be read here.`, hint);
  }
  if (scanner.peek(ARITHMETIC) || (first && !PROSE.test(word))) {
    const hint = `Join it to the terms with an operator such as \`+\`, before any words. ${AS_LABEL}`;
    return scanner.error("This would not count toward the roll.", hint);
  }
  return null;
}
