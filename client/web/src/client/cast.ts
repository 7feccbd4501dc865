/** Views of who is at the table: seats, claims and characters. */

import { fingerprint } from "../protocol/crypto";
import { OutcomeSchema } from "../protocol/entries";
import type { Message } from "../protocol/messages";
import { moveText } from "../protocol/moves";
import type { Parts } from "../protocol/parts";
import type { State } from "../protocol/state";
import { readable, seenSheet } from "../protocol/telling";
import { printable } from "../text";
import type { CharacterView, ClaimView, MoveKind, SeatView } from "./model";

export function seatViews(state: State, here: number[]): SeatView[] {
  return state.seats
    .filter(({ keys }) => keys.length)
    .map(({ id, name, gm, benched, keys, colours, up, level, down }) => ({
      id,
      name: printable(name),
      gm,
      here: here.includes(id),
      benched: benched > Date.now(),
      devices: keys.map(fingerprint),
      colours: colours.map(printable),
      record: { up, level, down },
    }));
}

export function claimViews(seats: SeatView[], { claims }: Message<"here">): ClaimView[] {
  return claims.flatMap((claim) => {
    const [seat, device] = [seats.find(({ id }) => id === claim.seat), fingerprint(claim.key)];
    return seat && !seat.devices.includes(device) ? [{ seat, device }] : [];
  });
}

export function characterViews(state: State, parts: Parts, me: number): CharacterView[] {
  const unseen = state.sealed
    .filter(({ number }) => !state.voided.includes(number))
    .flatMap(({ seal }) => readable(() => parts.read(seal, OutcomeSchema))?.damage ?? []);
  return state.characters.flatMap(({ id, seat, seal, taken }) => {
    const sheet = seenSheet(state, id, parts);
    if (!sheet) return [];
    const hits = unseen.filter((hit) => hit.character === id);
    return {
      id,
      seat,
      name: printable(sheet.name),
      moves: sheet.moves.flatMap(({ name, terms }) => {
        const formula = moveText(terms);
        return formula
          ? { name: printable(name), terms, kind: terms.type as MoveKind, formula }
          : [];
      }),
      defence: printable(sheet.defence),
      hidden: seal !== null,
      damage: hits.reduce((sum, hit) => sum + hit.amount, sheet.damage + taken),
      mine: seat === me,
    };
  });
}
