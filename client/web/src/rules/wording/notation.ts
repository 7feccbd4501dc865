/** An expression in canonical notation and in plain words. */

import { at } from "../lists";
import {
  type Comparison,
  type DiceNode,
  FUNCTIONS,
  faceRange,
  isDice,
  type Modifier,
  type Node,
  type Operation,
  opOf,
  REROLLS,
} from "../notation/nodes";

const SIGNS: Record<string, string> = {
  reroll: "rr",
  reroll_once: "ro",
  explode: "!",
  explode_once: "xo",
  compound: "!!",
  penetrate: "!p",
};
const PHRASES: Record<string, string> = {
  kh: "keep the highest {}",
  kl: "keep the lowest {}",
  dh: "drop the highest {}",
  dl: "drop the lowest {}",
  min: "raise each die to at least {}",
  max: "lower each die to at most {}",
  reroll: "reroll {} until clear",
  reroll_once: "reroll {} once",
  explode: "explode on {}",
  explode_once: "explode once on {}",
  compound: "explode on {} into the same die",
  penetrate: "explode on {} with 1 off each added die",
};
const FUNCTION_WORDS: Record<string, string> = {
  floor: "rounded down",
  ceil: "rounded up",
  round: "rounded to the nearest",
  abs: "without its sign",
};
const LOOSE = ["sum", "mul", "div"];

type Tree<T> = number | { op: string; of?: T[] };
type Signs = [plus: string, minus: string, times: string, over: string];

export function filled(
  phrases: Record<string, string>,
  key: string,
  detail: number | string,
): string {
  return (phrases[key] ?? key).replace("{}", String(detail));
}

export function written(node: Node): string {
  if (typeof node === "number") return String(node);
  if (isDice(node)) return die(node) + modifiers(node) + counting(node);
  if (node.op === "group") return `{${node.of.map(written).join(",")}}${modifiers(node)}`;
  if (node.op === "label") {
    return `${operand(at(node.of, 0), written, [...LOOSE, "neg", "label"])}[${node.text}]`;
  }
  return arithmetic(node, written, ["+", "-", "*", "/"]);
}

/** An operation, with only the parentheses that it needs. `write` gives its operands. */
export function arithmetic<T extends Tree<T>>(
  { op, of }: { op: string; of: T[] },
  write: (node: T) => string,
  [plus, minus, times, over]: Signs,
): string {
  const first = at(of, 0);
  if (FUNCTIONS.includes(op)) return `${op}(${write(first)})`;
  if (op === "neg") return `-${operand(first, write, LOOSE)}`;
  if (op === "sum") {
    const added = (term: T) => {
      const tree: Tree<T> = term;
      const negated = typeof tree !== "number" && tree.op === "neg" && tree.of;
      return negated ? minus + operand(at(negated, 0), write, ["sum"]) : plus + write(term);
    };
    return write(first) + of.slice(1).map(added).join("");
  }
  const sign = op === "mul" ? times : over;
  return operand(first, write, ["sum"]) + sign + operand(at(of, 1), write, LOOSE);
}

function operand<T extends Tree<T>>(
  node: T,
  write: (node: T) => string,
  bracketed: string[],
): string {
  return bracketed.includes(opOf(node)) ? `(${write(node)})` : write(node);
}

function die({ count, sides }: DiceNode): string {
  return `${count}d${sides}`;
}

function condition([operator, number]: Comparison): string {
  return operator === "=" && number >= 0 ? String(number) : operator + number;
}

function modifiers(node: DiceNode | Operation): string {
  return (node.mods ?? []).reduceRight((after, modifier) => {
    if ("n" in modifier) return modifier.do + modifier.n + after;
    const { do: action, on } = modifier;
    const highest = isDice(node) && on[0] === "=" && on[1] === faceRange(node)[1];
    // Two bare explosions in a row would read as `!!`.
    const bare = highest && !REROLLS.includes(action) && !after.startsWith("!");
    return `${SIGNS[action]}${bare ? "" : condition(on)}${after}`;
  }, "");
}

function counting(node: DiceNode): string {
  if (!node.success) return "";
  const [[operator, number], [low, high]] = [node.success, faceRange(node)];
  const clear = node.count > 1 && !node.mods && low <= number && number <= high;
  const failure = node.failure ? `f${condition(node.failure)}` : "";
  return `${clear ? "" : "cs"}${operator}${number}${failure}`;
}

export function compared([operator, number]: Comparison): string {
  return number + { "=": "", ">=": " or more", "<=": " or less" }[operator];
}

export function spoken(node: Node): string {
  if (typeof node === "number") return String(node);
  const phrases = (node.mods ?? []).map(phrase);
  if (isDice(node)) return [die(node), ...phrases, ...tally(node)].join(", ");
  if (node.op === "group") {
    return [`the totals of ${node.of.map(subject).join(" and ")}`, ...phrases].join(", ");
  }
  const after = node.op === "label" ? `[${node.text}]` : FUNCTION_WORDS[node.op];
  if (after) return `${subject(at(node.of, 0))} ${after}`;
  return arithmetic(node, clause, [" plus ", " minus ", " times ", " divided by "]);
}

/** An operand in words, bracketed if its own words could seem to cover its neighbours. */
function clause(node: Node): string {
  const wordy = isDice(node)
    ? node.mods || node.success
    : [...FUNCTIONS, "group"].includes(opOf(node));
  return wordy ? `(${spoken(node)})` : spoken(node);
}

function subject(node: Node): string {
  return operand(node, clause, LOOSE);
}

function phrase(modifier: Modifier): string {
  return filled(PHRASES, modifier.do, "on" in modifier ? compared(modifier.on) : modifier.n);
}

function tally({ success, failure }: DiceNode): string[] {
  const phrases = success ? [`count the dice that show ${compared(success)}`] : [];
  return failure ? [...phrases, `less those that show ${compared(failure)}`] : phrases;
}
