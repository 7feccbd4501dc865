/** Joins the connection, the feed and the views into the Table that pages use. */

import { computed, effect, signal } from "@preact/signals";
import { AuditFailed, Refused } from "../errors";
import type { Link } from "../protocol/links";
import { Parts } from "../protocol/parts";
import { isDeclared, NOBODY } from "../protocol/stakes";
import { challenge, type State } from "../protocol/state";
import { printable } from "../text";
import { Connection, type Options } from "./connection";
import { Declaration, unanswered } from "./declaring";
import { Device } from "./device";
import { Feed } from "./feed";
import { earlier } from "./history";
import { linksFrom } from "./hosting";
import { Journal } from "./journal";
import type { LiveEvent, Table } from "./model";
import { challengeViews, seatViews } from "./views";

export async function connectTable(link: Link, options: Options): Promise<Table> {
  const journal = await Journal.open(link);
  const device = link.page === "table" ? new Device(link.room, journal) : null;
  const parts = new Parts(link.room);
  parts.add(await journal.parts());
  const feed = new Feed(device, parts);
  const latest = signal<State | null>(null);
  const connection: Connection = new Connection(link, options, journal, device, parts, {
    began: (state) => feed.began(state),
    rewound: (seq) => feed.rewound(seq),
    stepped(steps, pending) {
      latest.value = connection.follower?.state ?? null;
      feed.stepped(steps, pending, connection.status.value === "online" ? performance.now() : null);
    },
  });
  void connection.run();
  await new Promise<void>((resolve, reject) => {
    connection.status.subscribe((status) => {
      if (status === "online") resolve();
      if (status === "ended") reject(connection.problem.value);
    });
  });
  const arrival = connection.follower?.state as State;
  feed.live = true;
  await feed.widen();
  return tableOf(connection, feed, parts, () => latest.value ?? arrival);
}

function tableOf(connection: Connection, feed: Feed, parts: Parts, state: () => State): Table {
  const { seat, here, status, problem } = connection;
  const seats = computed(() => seatViews(state(), here.value.seats));
  const challenges = computed(() => challengeViews(state(), parts, seat.value));
  const listeners = new Set<(event: LiveEvent) => void>();
  const tell = (event: LiveEvent) => {
    for (const listener of listeners) listener(event);
  };
  let known = challenges.value.map(({ id }) => id);
  challenges.subscribe((now) => {
    const fresh = now.filter(({ id }) => !known.includes(id));
    known = now.map(({ id }) => id);
    for (const one of fresh) tell({ kind: "challenge", challenge: one });
  });
  feed.onResult = (roll) => tell({ kind: "result", roll });
  effect(() => {
    if (problem.value instanceof AuditFailed) feed.raise(problem.value.message);
  });
  let paging: Promise<void> | null = null;

  return {
    status,
    problem,
    seats,
    challenges,
    alarm: feed.alarm,
    feed: feed.shown,
    hasOlder: feed.hasOlder,
    me: computed(() => seats.value.find(({ id }) => id === seat.value) ?? null),
    room: computed(() => {
      const { name, rules, delay, closed } = state();
      const checkedFrom = feed.checkedFrom.value;
      const { watchers } = here.value;
      return { name: printable(name), rules, delay, closed, watchers, checkedFrom };
    }),
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    older() {
      paging ??= pageBack(connection, feed).finally(() => {
        paging = null;
      });
      return paging;
    },
    trim: () => void (paging || feed.trim()),
    async declare({ rules, terms, label, show, against = [], opposed }) {
      const declaration = new Declaration(connection, show);
      const sides = [
        declaration.side({ seat: seat.value }, terms, label),
        ...against.map(unanswered),
        ...(opposed ? [declaration.side({ seat: NOBODY }, opposed)] : []),
      ];
      await declaration.declare({ rules, sides, ask: 0, goal: null, redo: 0, group: null });
    },
    async answer(id, { terms, label, show }) {
      const stakes = challenge(state(), id)?.stakes;
      const owed = stakes?.sides.findIndex((s) => s.seat === seat.value && !isDeclared(s)) ?? -1;
      const side = stakes?.sides[owed];
      if (!stakes || !side) throw new Refused("That challenge is no longer open.", "not_found");
      const declaration = new Declaration(connection, show);
      await declaration.answer(id, stakes, owed, declaration.side(side, terms, label));
    },
    close: async (entry) => void (await connection.request({ type: "close", entry })),
    setTable: async (change) => void (await connection.request({ type: "settable", ...change })),
    async links() {
      const reply = await connection.retried((channel) =>
        channel.ask({ type: "invite" }, "tokens"),
      );
      return linksFrom(connection.link.origin, reply);
    },
    leave: () => connection.leave(),
  };
}

async function pageBack(connection: Connection, feed: Feed): Promise<void> {
  try {
    while (feed.short) {
      feed.prepend(...(await connection.retried((...ends) => earlier(...ends, feed.floor))));
    }
  } catch (error) {
    if (!(error instanceof AuditFailed)) throw error;
    feed.raise(error.message);
  }
  await feed.widen();
}
