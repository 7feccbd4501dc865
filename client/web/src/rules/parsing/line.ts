/** A whole typed line: `/r`, a repeat, the terms, a target or an opponent, and the label. */

import { BadTerms } from "../../errors";
import { check, ruleSet } from "../engine";
import { wordsOf } from "../ladder";
import { at } from "../lists";
import type { Parsed, Rules, Target, Terms } from "../model";
import { Flaw } from "../shape";
import { usualComparison } from "../total";
import { asPool, readSides } from "./dice-sides";
import { readLadder, readNeeded } from "./ladder-sides";
import { Scanner, token } from "./scanner";
import { readLabel, VERSUS } from "./words";

const COMMAND = token`/r(?:oll)?(?![a-z])|/r(?:oll)?(?=d[0-9%])`;
const REPEAT = token`(\d+) *x`;
const INTEGER = token`([-+]?) *(\d+)`;

/** Reads what a person typed. What it gives passes `check`; otherwise it throws BadTerms. */
export function parse(rules: Rules, text: string): Parsed {
  const scanner = new Scanner(text);
  scanner.take(COMMAND);
  scanner.mark("repeat");
  const repeat = scanner.take(REPEAT);
  try {
    const sides = read(scanner, rules);
    const [terms, times] = [at(sides, 0), repeat ? scanner.number(repeat, 1) : 1];
    if (times !== 1) terms.repeat = times;
    const label = readLabel(scanner);
    check(rules, sides);
    return { terms, label, opposed: sides[1] ?? null };
  } catch (error) {
    throw error instanceof Flaw ? scanner.located(error) : error;
  }
}

function read(scanner: Scanner, rules: Rules): Terms[] {
  const type = ruleSet(rules).termsType;
  if (type === "ladder") return [readLadder(scanner, wordsOf(rules.settings))];
  const usual = type === "total" ? usualComparison(rules.settings) : ">=";
  const [nodes, target] = readSides(scanner, usual);
  const sides: Terms[] = nodes.map((expr) =>
    type === "total" ? { type, expr } : asPool(scanner, expr),
  );
  if (target) {
    if (type === "pool" && target[0] !== usual) {
      throw new Flaw("A pool's target is the hits it needs.", "Write, say, `vs 2`.", "target");
    }
    at(sides, 0).target = type === "total" ? target : target[1];
  }
  return sides;
}

/** A target alone, with or without `vs` or `dc`: a rung under `ladder`, else a number. */
export function parseTarget(rules: Rules, text: string): Target {
  const scanner = new Scanner(text);
  scanner.take(VERSUS);
  const type = ruleSet(rules).termsType;
  const target =
    type === "ladder" ? readNeeded(scanner, wordsOf(rules.settings)) : readNumber(scanner, type);
  if (!scanner.done) throw scanner.error("Nothing can follow the target.", "Remove this.");
  return target;
}

function readNumber(scanner: Scanner, type: string): number {
  const found = scanner.take(INTEGER);
  if (!found) throw scanner.error("A target is a whole number.", "Write, say, `15`.");
  const number = scanner.signed(found, 2);
  if (type === "pool" && number < 0) {
    throw scanner.error("Hits are never negative.", "Write, say, `2`.", found.start);
  }
  return number;
}

/** The same terms as a check. A ladder's word must match exactly, as in the log. */
export function withTarget(rules: Rules, terms: Terms, target: Target): Terms {
  check(rules, [terms]);
  if ("target" in terms)
    throw new BadTerms("These terms have a target already.", "", 0, "Give only one.");
  const ladder = terms.type === "ladder";
  if (ladder ? typeof target !== "string" : !Number.isInteger(target)) {
    const wanted = ladder ? "a word from the ladder" : "a whole number";
    throw new BadTerms(`Under the \`${rules.name}\` rules, a target is ${wanted}.`);
  }
  const stored = terms.type === "total" ? [usualComparison(rules.settings), target] : target;
  const checked = { ...terms, target: stored };
  check(rules, [checked]);
  return checked;
}
