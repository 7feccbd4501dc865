/** An ask's replies, as far as one viewer may know them. */

import * as v from "valibot";
import { check, scoreText, type Target } from "../rules";
import { printable } from "../text";
import { IntSchema } from "./codec";
import { OutcomeSchema } from "./entries";
import type { Parts } from "./parts";
import { blank } from "./stakes";
import type { State } from "./state";
import { readable, sideName } from "./telling";

export type OpenAsk = State["asks"][number];

/** For initiative, best first, and those still unknown last. */
export function seenReplies(state: State, { ask, replies }: OpenAsk, parts: Parts) {
  const seen = replies.map((reply) => {
    const seal = state.sealed.find(({ number }) => number === reply.number)?.seal ?? null;
    const verdict = readable(() => parts.read(seal, OutcomeSchema))?.verdicts[0];
    const [score, success] = [verdict?.scores[0] ?? reply.score, verdict?.success ?? reply.success];
    return { ...reply, name: sideName(state, blank(reply), parts), score, success };
  });
  const sign = ask.rules.settings.wins === "low" ? 1 : -1;
  const rank = (score: number | null) => (score === null ? Number.MAX_VALUE : sign * score);
  return ask.initiative ? seen.sort((a, b) => rank(a.score) - rank(b.score)) : seen;
}

export function seenTarget({ ask: { goal } }: OpenAsk, parts: Parts): Target | null {
  if (!goal?.seal) return goal?.target ?? null;
  return readable(() => parts.read(goal.seal, v.union([IntSchema, v.string()])));
}

/** An ask that names no seats is for every player, late arrivals included. */
export function awaited(state: State, { ask, replies }: OpenAsk) {
  return state.seats
    .filter(({ id, keys }) => keys.length && !replies.some(({ seat }) => seat === id))
    .filter(({ id, gm }) => (ask.seats.length ? ask.seats.includes(id) : !gm));
}

export function summary(state: State, asked: OpenAsk, parts: Parts): string {
  const [replies, { goal, initiative, rules }] = [seenReplies(state, asked, parts), asked.ask];
  const tally = (success: boolean | null, word: string) => {
    const count = replies.filter((one) => one.success === success).length;
    return count ? [`${count} ${word}`] : [];
  };
  const written = (score: number | null) =>
    readable(() => {
      check(rules, []);
      return score !== null && (score >= 0 || rules.name === "total") && scoreText(rules, score);
    }) || "?";
  const pieces =
    goal && !initiative
      ? [...tally(true, "passed"), ...tally(false, "failed"), ...tally(null, "not known")]
      : replies.map((one) => `${one.name} ${written(one.score)}`);
  const waiting = awaited(state, asked).map(({ name }) => printable(name));
  return [...pieces, ...(waiting.length ? [`waiting for ${waiting.join(" and ")}`] : [])].join(
    ", ",
  );
}
