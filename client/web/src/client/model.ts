/** All that a page may know of a table. Views never change: a new one replaces the old. */

import type { ReadonlySignal } from "@preact/signals";
import type { RolloffError } from "../errors";
import type { Rules, Terms, Verdict } from "../rules/model";

export type Role = "gm" | "player" | "watch" | "overlay";
export type Badge = "yours" | "checked" | "unproven" | "failed";
export type Show = "all" | "me" | "gm";
export type Links = Record<Role, string>;

export interface RoomView {
  name: string;
  rules: Rules;
  /** Seconds by which the server holds the watch link back. */
  delay: number;
  closed: boolean;
  watchers: number;
  /** The first entry that this device can vouch for, or 0 for the whole log. */
  checkedFrom: number;
}

export interface SeatView {
  id: number;
  name: string;
  gm: boolean;
  here: boolean;
  benched: boolean;
  /** The fingerprints of its devices' keys. */
  devices: string[];
}

/** `terms` are checked, and null when sealed from this viewer or not yet declared. */
export interface SideView {
  name: string;
  seat: number;
  character: number;
  declared: boolean;
  show: Show;
  terms: Terms | null;
  formula: string | null;
  label: string;
  /** Null until the result, and when sealed from this viewer. */
  faces: number[] | null;
  /** The names of the seat's good and bad ladder dice, if it has announced them. */
  colours: string[];
}

/** Side 0 stands alone or against each other side, with one verdict for each pairing. */
export interface RollView {
  kind: "roll";
  /** The same from lock to result. */
  key: string;
  number: number;
  at: number;
  rules: Rules;
  label: string;
  sides: SideView[];
  verdicts: Verdict[];
  /** Locked, and without a result or a badge yet. */
  pending: boolean;
  sentence: string;
  working: string[];
  badge: Badge | null;
  reason: string;
  notes: string[];
  witnesses: string[];
  /** `performance.now()` when its lock arrived live, or null for history and catching up. */
  arrived: number | null;
}

export interface NoticeView {
  kind: "notice";
  key: string;
  at: number;
  /** An entry's kind, or `unchecked`, or `failed` for an entry that does not check. */
  what: string;
  text: string;
}

export type FeedItem = RollView | NoticeView;

export interface ChallengeView {
  id: number;
  rules: Rules;
  label: string;
  sides: SideView[];
  sentence: string;
  /** This seat owes an answer. */
  forMe: boolean;
  /** This seat made it. */
  mine: boolean;
}

export interface Opponent {
  seat: number;
  character?: number;
}

/** A roll, a check (terms with a target), or a contest. */
export interface Intent {
  rules: Rules;
  terms: Terms;
  label?: string;
  show?: Show;
  against?: Opponent[];
  /** Opposing dice that belong to nobody. */
  opposed?: Terms | null;
}

export type LiveEvent =
  { kind: "result"; roll: RollView } | { kind: "challenge"; challenge: ChallengeView };

/** Methods resolve once the request is stored, wait out a reconnect, and throw a RolloffError. */
export interface Table {
  /** `ended` is final, and `problem` then says why. */
  readonly status: ReadonlySignal<"online" | "offline" | "ended">;
  readonly problem: ReadonlySignal<RolloffError | null>;
  /** The first thing that failed its check, or "". It stays. */
  readonly alarm: ReadonlySignal<string>;
  readonly room: ReadonlySignal<RoomView>;
  readonly seats: ReadonlySignal<SeatView[]>;
  readonly me: ReadonlySignal<SeatView | null>;
  /** Oldest first, pending rolls last. It holds a window, which `older` widens and `trim` cuts. */
  readonly feed: ReadonlySignal<FeedItem[]>;
  readonly hasOlder: ReadonlySignal<boolean>;
  readonly challenges: ReadonlySignal<ChallengeView[]>;
  /** Once for each thing that happens after arrival; `roll.arrived` is null if it was missed. */
  listen(listener: (event: LiveEvent) => void): () => void;
  older(): Promise<void>;
  /** Forgets all but the latest items. Call it on news, unless someone is reading history. */
  trim(): void;
  declare(intent: Intent): Promise<void>;
  answer(challenge: number, play: { terms: Terms; label?: string; show?: Show }): Promise<void>;
  /** Declines or withdraws. */
  close(challenge: number): Promise<void>;
  setTable(change: { name?: string; rules?: Rules; delay?: number }): Promise<void>;
  links(): Promise<Links>;
  leave(): void;
}
