/** What the composer holds, and the requests that it makes of that. */

import type { Signal } from "@preact/signals";
import * as v from "valibot";
import type { Intent, RollView, SeatView, Table } from "../../client/model";
import { BadInput } from "../../errors";
import { choose, contestable, parseTarget, withTarget } from "../../rules";
import type { Rules } from "../../rules/model";
import { GAMES, kindOf } from "../common/games";
import { stored } from "../common/stored";
import { FIRST_HAND, HandShape, joinLabels, readHand, rungOr } from "./hand";

const PlayShape = v.object({ hand: HandShape, label: v.string() });
const DraftShape = v.object({
  ...PlayShape.entries,
  /** A rule set's name, or "" for the table's. */
  rules: v.string(),
  vs: v.union([v.picklist(["nobody", "target"]), v.number()]),
  number: v.string(),
  rung: v.string(),
  /** The last defence under each kind of rules. */
  defences: v.record(v.string(), PlayShape),
});
export type Play = v.InferOutput<typeof PlayShape>;
export type Draft = v.InferOutput<typeof DraftShape>;

export function storedDraft(key: string): Signal<Draft> {
  return stored<Draft>(`${key}:draft`, DraftShape, {
    hand: FIRST_HAND,
    label: "",
    rules: "",
    vs: "nobody",
    number: "",
    rung: "",
    defences: {},
  });
}

export function rulesFor(table: Table, draft: Draft): Rules {
  const { rules } = table.room.value;
  return draft.rules in GAMES ? choose(draft.rules, {}, rules) : rules;
}

export function opponents(table: Table): SeatView[] {
  return table.seats.value.filter((seat) => seat.id !== table.me.value?.id);
}

export function targetText(rules: Rules, draft: Draft): string {
  return kindOf(rules) === "ladder" ? rungOr(rules, draft.rung) : draft.number.trim();
}

export function intentOf(table: Table, draft: Draft): Intent {
  const rules = rulesFor(table, draft);
  const { terms, label, opposed } = readHand(rules, draft.hand);
  const intent = { rules, terms, opposed, label: joinLabels(draft.label, label) };
  if (draft.vs === "nobody") return intent;
  if (opposed) throw new BadInput("These dice have an opponent already. Choose Nobody.");
  if (draft.vs === "target") {
    const target = targetText(rules, draft);
    if (!target) throw new BadInput("Type the number to reach.");
    return { ...intent, terms: withTarget(rules, terms, parseTarget(rules, target)) };
  }
  if (!opponents(table).some((seat) => seat.id === draft.vs)) {
    throw new BadInput("Your opponent has left the table. Choose another.");
  }
  contestable(rules, terms);
  return { ...intent, against: [{ seat: draft.vs }] };
}

export function answerOf(rules: Rules, play: Play) {
  const { terms, label, opposed } = readHand(rules, play.hand);
  if (opposed) throw new BadInput("Give only your own dice.");
  contestable(rules, terms);
  return { terms, label: joinLabels(play.label, label) };
}

/** The same dice against the same opponents. */
export function intentAgain({ rules, label, sides: [side, ...others] }: RollView): Intent {
  if (!side?.terms) throw new BadInput("That roll's dice are sealed.");
  const seated = others.filter((each) => each.seat);
  return {
    rules,
    terms: side.terms,
    label: side.label || label,
    show: side.show,
    against: seated.length ? seated.map(({ seat, character }) => ({ seat, character })) : undefined,
    opposed: others.find((each) => !each.seat)?.terms,
  };
}
