import { useEffect, useMemo, useState } from "preact/hooks";
import type { RollView, Table } from "../../client/model";
import { TUMBLE_MS } from "../results/landing";
import { wanted } from "./audience";
import type { Options } from "./options";

const LONGEST_QUEUE = 20;
const SHORTEST_MS = 1200;
const REMEMBERED = 1000;

/** The roll whose turn it is on screen, and how many wait behind it. */
export function useQueue(table: Table, options: Options) {
  const [queue, setQueue] = useState<RollView[]>([]);

  useEffect(() => {
    const seen: string[] = [];
    return table.listen((event) => {
      if (event.kind !== "result") return;
      const { roll } = event;
      if (roll.arrived === null || seen.includes(roll.key)) return;
      if (seen.push(roll.key) > REMEMBERED) seen.shift();
      if (wanted(roll, table.seats.peek(), options)) setQueue((rolls) => joined(rolls, roll));
    });
  }, [table, options]);

  const [current] = queue;
  const waiting = Math.max(0, queue.length - 1);
  const since = useMemo(() => current && performance.now(), [current]);
  useEffect(() => {
    if (since === undefined) return;
    const hold = TUMBLE_MS + Math.max(SHORTEST_MS, (1000 * options.duration) / (1 + waiting));
    const next = () => setQueue((rolls) => rolls.filter((roll) => roll !== current));
    const timer = setTimeout(next, since + hold - performance.now());
    return () => clearTimeout(timer);
  }, [current, since, waiting, options]);

  return { current, waiting };
}

/** A stream should stay near the present, so a full queue loses its oldest, but not a failure. */
function joined(queue: RollView[], roll: RollView): RollView[] {
  const longer = [...queue, roll];
  if (longer.length <= 1 + LONGEST_QUEUE) return longer;
  const stale = longer.findIndex((each, index) => index > 0 && each.badge !== "failed");
  return longer.filter((_, index) => index !== Math.max(1, stale));
}
