/** The sides of a line of dice notation, as `total` terms or as pools. */

import type { PoolTerms } from "../basic";
import { compare } from "../notation/fraction";
import {
  type Comparison,
  type DiceNode,
  EXPLOSIONS,
  isDice,
  isOp,
  type Node,
  type Operation,
  operands,
  opOf,
  walk,
} from "../notation/nodes";
import { checkExpression } from "../notation/validate";
import { Expression } from "./expression";
import type { Found, Scanner } from "./scanner";
import { readWords, VERSUS } from "./words";

const POOL_HINT =
  "Write it as in `1d20+2d8+3`, with `vs 2` for hits needed, or use the `total` rules.";

type Against = [target: Comparison | null, opponents: Node[]];

/** The side that rolls and any opponent, then any target. `usual` is what `vs` compares by. */
export function readSides(scanner: Scanner, usual: Comparison[0]): [Node[], Comparison | null] {
  const reader = new Expression(scanner);
  const node = reader.read();
  while (reader.advantage());
  scanner.mark("target");
  let [target, opponents]: Against = [scanner.comparison(), []];
  readTail(scanner, reader);
  const versus = !target && scanner.take(VERSUS);
  if (versus) {
    scanner.mark("target");
    target = scanner.comparison();
    if (!target) [target, opponents] = readAgainst(scanner, reader, versus, usual);
    readTail(scanner, reader);
  }
  giveAdvantage(scanner, node, reader.advantages);
  return [[node, ...opponents], target];
}

function readTail(scanner: Scanner, reader: Expression): void {
  do readWords(scanner, true);
  while (reader.advantage());
}

function readAgainst(
  scanner: Scanner,
  first: Expression,
  versus: Found,
  usual: Comparison[0],
): Against {
  const [reader, start] = [new Expression(scanner), scanner.next];
  const node = reader.read();
  const [least, most] = checkExpression(node);
  if (!walk(node).some(isDice)) {
    if (compare(least, most) || !least.isWhole) {
      throw scanner.error("A target is a whole number.", "Round it.", start);
    }
    first.advantages.push(...reader.advantages);
    for (const part of walk(node)) {
      if (isOp(part, "label")) scanner.labels.push([start, part.text ?? ""]);
    }
    return [[usual, least.toFloor()], []];
  }
  if (versus.group(1) || versus.group(2)) {
    throw scanner.error("A difficulty is a number.", "For a contest, write only `vs`.", start);
  }
  readTail(scanner, reader);
  giveAdvantage(scanner, node, reader.advantages);
  return [null, [node]];
}

function giveAdvantage(scanner: Scanner, root: Node, [word, another]: Found[]): void {
  if (!word) return;
  if (another) {
    const hint = "Keep one of them, or neither if they cancel out.";
    throw scanner.error("A side takes one `adv` or `dis`.", hint, another.start);
  }
  checkExpression(root); // bounds the depth of the walk
  const action = word.group(1) ? "kh" : "kl";
  const node = walk(root)
    .filter(isDice)
    .find(({ count, sides }) => count === 1 && sides === 20);
  if (!node) {
    const hint = `For other dice, write it as in \`2d6${action}1\`. If it is a label, put \`#\` before it.`;
    throw scanner.error(`\`${word.text}\` needs a \`1d20\`.`, hint, word.start);
  }
  node.count = 2;
  node.mods ??= [];
  // Both dice may be rerolled, but a keep after an explosion would throw that away.
  const explosion = node.mods.findIndex((modifier) => EXPLOSIONS.includes(modifier.do));
  const keep = scanner.mark({ do: action, n: 1 }, word.start);
  node.mods.splice(explosion < 0 ? node.mods.length : explosion, 0, keep);
}

export function asPool(scanner: Scanner, root: Node): PoolTerms {
  const dice: PoolTerms["dice"] = [];
  let flat = 0;
  for (const [sign, node] of addends(scanner, root, 1)) {
    if (typeof node === "number") flat += sign * node;
    else dice.push(poolEntry(scanner, sign, node));
  }
  if (!dice.length) throw scanner.error("A pool needs dice.", POOL_HINT, scanner.origin(root));
  return { type: "pool", dice: dice.filter(({ count }) => count), ...(flat ? { flat } : {}) };
}

function addends(scanner: Scanner, node: Node, sign: number): [number, Node][] {
  const op = opOf(node);
  if (!["sum", "neg", "label"].includes(op)) return [[sign, node]];
  if (isOp(node, "label")) {
    scanner.labels.push([scanner.origin(node), node.text ?? ""]);
    scanner.labels.sort(([a], [b]) => a - b);
  }
  return operands(node).flatMap((child) => addends(scanner, child, op === "neg" ? -sign : sign));
}

function poolEntry(scanner: Scanner, sign: number, node: DiceNode | Operation) {
  const at = scanner.origin(node);
  if (!isDice(node) || sign < 0) {
    throw scanner.error("A pool only adds dice, and adds or subtracts numbers.", POOL_HINT, at);
  }
  const { count, sides, mods = [] } = node;
  if (sides === "F") throw scanner.error("A pool has no Fudge dice.", POOL_HINT, at);
  const [first, second] = mods;
  const usual =
    first?.do === "explode" && "on" in first && first.on[0] === "=" && first.on[1] === sides;
  const extra = (usual ? second : first) ?? node.success ?? node.failure;
  if (extra) {
    const message = "A pool's dice explode by themselves, and take no other modifier.";
    throw scanner.error(message, POOL_HINT, scanner.origin(extra));
  }
  return scanner.mark({ count, sides }, at);
}
