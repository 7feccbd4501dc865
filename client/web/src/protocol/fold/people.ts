/** Entries about seats and characters. */

import { holds } from "../bytes";
import type { Bench, Character, Colours, Seat } from "../entries";
import type { State } from "../state";
import * as find from "../state";
import { demand, found, swap, without } from "./tools";

export function seat(state: State, { id, name, keys, gm }: Seat): State {
  const old = find.seat(state, id);
  demand(old || id === state.seats.length + 1, "it skips a seat number");
  const free = keys.every((key) => [null, old].includes(find.seatOf(state, key)));
  demand(free, "it gives one key two seats");
  const fresh = { ...(old ?? { id, misses: [], benched: 0, colours: [] }), name, keys, gm };
  const revoked = [...state.revoked, ...(old?.keys ?? [])].filter((key) => !holds(keys, key));
  return { ...state, seats: swap(state.seats, old, fresh), revoked };
}

export function bench(state: State, body: Bench): State {
  const old = found(find.seat(state, body.seat), "a seat");
  return { ...state, seats: swap(state.seats, old, { ...old, benched: body.until, misses: [] }) };
}

export function colours(state: State, body: Colours): State {
  const old = found(find.seat(state, body.seat), "a seat");
  return { ...state, seats: swap(state.seats, old, { ...old, colours: [body.good, body.bad] }) };
}

export function character(state: State, { id, seat, sheet, seal }: Character): State {
  found(find.seat(state, seat), "a seat");
  const old = find.character(state, id);
  demand(old || id === state.last_character + 1, "it skips a character number");
  demand(!(sheet && seal), "its character is both open and sealed");
  if (!sheet && !seal) return { ...state, characters: without(state.characters, old) };
  const fresh = { id, seat, entry: state.seq, sheet, seal, taken: old?.taken ?? 0 };
  return {
    ...state,
    characters: swap(state.characters, old, fresh),
    last_character: Math.max(id, state.last_character),
  };
}
