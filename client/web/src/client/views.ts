/** Turns what the verifier knows into what a page shows. */

import { hex } from "../protocol/bytes";
import { fingerprint } from "../protocol/crypto";
import { witnesses } from "../protocol/entries";
import type { Parts } from "../protocol/parts";
import { badge, type Own, type Roll } from "../protocol/roll";
import { isDeclared, type Side, type Stakes } from "../protocol/stakes";
import { type State, seat } from "../protocol/state";
import * as telling from "../protocol/telling";
import type { Thrown } from "../rules";
import { printable } from "../text";
import type { ChallengeView, RollView, SeatView, SideView } from "./model";

export function rollView(roll: Roll, own: Own | undefined, parts: Parts): RollView {
  const { state, proof } = roll;
  const { lock, hash } = roll.pending;
  const pending = !roll.result && !roll.fault && !own?.fault;
  const [sentence, working] = pending ? ["", []] : telling.tell(roll, parts);
  const [mark, reason] = pending ? [null, ""] : badge(roll, own);
  return {
    kind: "roll",
    key: hex(hash),
    number: lock.number,
    at: state.at,
    rules: lock.stakes.rules,
    label: telling.labelOf(state, lock.stakes, parts),
    sides: sideViews(state, lock.stakes, parts, proof?.thrown),
    verdicts: proof?.verdicts ?? [],
    pending,
    sentence,
    working,
    badge: mark,
    reason: printable(reason),
    notes: telling.notesOn(roll, parts),
    witnesses: roll.names(witnesses(lock)).map(printable),
    arrived: null,
  };
}

export function challengeViews(state: State, parts: Parts, me: number): ChallengeView[] {
  return state.challenges.map(({ seq, stakes }) => ({
    id: seq,
    rules: stakes.rules,
    label: telling.labelOf(state, stakes, parts),
    sides: sideViews(state, stakes, parts),
    sentence: telling.challengeSentence(state, stakes, parts),
    forMe: stakes.sides.some((side) => side.seat === me && !isDeclared(side)),
    mine: stakes.sides[0]?.seat === me,
  }));
}

export function seatViews(state: State, here: number[]): SeatView[] {
  return state.seats
    .filter((one) => one.keys.length)
    .map((one) => ({
      id: one.id,
      name: printable(one.name),
      gm: one.gm,
      here: here.includes(one.id),
      benched: one.benched > Date.now(),
      devices: one.keys.map(fingerprint),
    }));
}

function sideViews(
  state: State,
  stakes: Stakes,
  parts: Parts,
  thrown: (Thrown | null)[] = [],
): SideView[] {
  return stakes.sides.map((side: Side, index) => {
    const play = telling.seenPlay(side, parts);
    const terms = thrown[index]?.terms ?? play?.terms ?? null;
    const formula = terms && telling.safeFormula(stakes.rules, terms);
    return {
      name: telling.sideName(state, side, parts),
      seat: side.seat,
      character: side.character,
      declared: isDeclared(side),
      show: side.show,
      terms: formula === null ? null : terms,
      formula,
      label: printable(play?.label ?? ""),
      faces: thrown[index]?.faces ?? null,
      colours: (seat(state, side.seat)?.colours ?? []).map(printable),
    };
  });
}
