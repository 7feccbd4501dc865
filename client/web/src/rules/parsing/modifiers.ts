/** What may follow a dice term or a group: keeps, rerolls, explosions, clamps and counts. */

import {
  CLAMPS,
  type Comparison,
  type DiceNode,
  faceRange,
  isDice,
  type Modifier,
  type Operation,
  REROLLS,
  SELECTIONS,
} from "../notation/nodes";
import { COMPARES, type Found, type Scanner, token, WORDY } from "./scanner";

// Any other name is its own action.
const ACTIONS: Record<string, string> = {
  k: "kh",
  d: "dl",
  pl: "dl",
  ph: "dh",
  mi: "min",
  ma: "max",
  r: "reroll",
  rr: "reroll",
  ro: "reroll_once",
  cs: "success",
  f: "failure",
  "!": "explode",
  e: "explode",
  x: "explode",
  xo: "explode_once",
  "!!": "compound",
  "!p": "penetrate",
};
const NAMES =
  "!!|!p(?![lh])|!|xo|r[or]?|k[hl]?|d[hl]|d(?![a-z%])|p[hl]|[xe]" +
  "|(?:min|max|mi|ma)(?=-?[0-9])|(?:cs|f)(?= *[<>=≤≥]|[0-9])";
const NAME = token`${NAMES}|d(?=[kremxf]|cs)`;
// A word that is modifiers from end to end. It starts with one name, so that "red" is a label.
// `(?=(…))\1` never gives back what it took, which keeps a long word from taking for ever.
const FIRST = `(?:(?=!)|(?=(${NAMES}))\\1(?![a-z]))`;
const REST = `(?=((?:${NAMES}|[0-9<>=≤≥])*))\\2`;
export const WHOLE_MODIFIER = token`${FIRST}${REST}(?![${WORDY}'’])`;
export const DICE = token`(\d*)d(\d+|%|f)`;
const DIGITS = token`\d+`;
const SIGNED = token`(-?)(\d+)`;
const FACTOR = token`\d+(?:d\d+)?|d\d+|\(`;

/** Adds the next modifier to `node`, if there is one. */
export function readModifier(scanner: Scanner, node: DiceNode | Operation): boolean {
  const spaced = scanner.next > scanner.at;
  if (spaced && (scanner.peek(DICE) || !scanner.peek(WHOLE_MODIFIER))) return false;
  const name = scanner.take(NAME);
  if (!name) return false;
  const action = ACTIONS[name.text] ?? name.text;
  const add = (modifier: Modifier) => {
    node.mods = [...(node.mods ?? []), scanner.mark(modifier, name.start)];
  };
  if (SELECTIONS.includes(action)) {
    add(selection(scanner, name, action));
  } else if (!isDice(node)) {
    const hint = "Put this on the dice inside it, or multiply with `*`.";
    throw scanner.error("A group can only keep or drop.", hint, name.start);
  } else if (action === "success" || action === "failure") {
    setCount(scanner, node, action, condition(scanner), name.start);
  } else {
    add(clampOrChain(scanner, node, name, action));
  }
  return true;
}

export function setCount(
  scanner: Scanner,
  node: DiceNode,
  key: "success" | "failure",
  on: Comparison | null,
  at: number,
): void {
  if (!on) throw scanner.error("A count needs a number.", "Write it as in `6d10cs>=7f1`.", at);
  if (node[key]) {
    const hint = "To check the count against a target, write `vs` and the number.";
    throw scanner.error("These dice are counted already.", hint, at);
  }
  node[key] = scanner.mark(on, at);
}

function selection(scanner: Scanner, name: Found, action: string): Modifier {
  const count = scanner.touching(DIGITS);
  if (!count && name.text.length === 1 && scanner.peek(COMPARES)) {
    const hint = `Write \`${action}1\` before the comparison, or leave out \`${name.text}\` to count.`;
    throw scanner.error("Dice are kept or dropped by rank, not by face.", hint);
  }
  return { do: action, n: count ? scanner.number(count) : 1 };
}

function clampOrChain(scanner: Scanner, node: DiceNode, name: Found, action: string): Modifier {
  const limit = CLAMPS.includes(action) && scanner.take(SIGNED);
  if (limit) return { do: action, n: scanner.signed(limit, 2) };
  const factor = name.text === "x" && scanner.peek(FACTOR)?.text;
  if (factor) {
    const dice = scanner.text.slice(scanner.origin(node), name.start).trim();
    const number = /^\d+$/.test(factor) ? factor : "";
    const hint = `Write \`${dice}*${factor}\` to multiply, or \`${dice}!${number}\` to explode.`;
    throw scanner.error("Here `x` could multiply or explode.", hint, name.start);
  }
  const usual = faceRange(node)[REROLLS.includes(action) ? 0 : 1];
  return { do: action, on: condition(scanner) ?? ["=", usual] };
}

function condition(scanner: Scanner): Comparison | null {
  const face = scanner.touching(DIGITS);
  return face ? ["=", scanner.number(face)] : scanner.comparison();
}
