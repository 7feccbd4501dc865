import { useEffect, useRef, useState } from "preact/hooks";
import type { Table } from "../../client/model";

const TAIL = 50;
const MOST = 150;
const STEP = 40;

/** The stretch of the feed that is on the page: bounded, however far back someone reads. */
export function useSlice(table: Table) {
  // The key of the first item shown, or null while following the news.
  const [top, setTop] = useState<string | null>(null);
  const [stalled, setStalled] = useState(false);
  const fetching = useRef(false);
  const reading = useRef(false);
  reading.current = top !== null;
  const all = table.feed.value;
  const found = all.findIndex((item) => item.key === top);
  const start = found < 0 ? Math.max(0, all.length - TAIL) : found;
  const newest = all.at(-1)?.key;

  useEffect(() => {
    if (top === null && newest && !fetching.current) table.trim();
  }, [table, top, newest]);

  function move(by: number) {
    const now = table.feed.peek();
    const from = now.findIndex((item) => item.key === all[start]?.key);
    setTop(now[Math.max(0, from + by)]?.key ?? null);
  }

  async function earlier() {
    if (fetching.current) return;
    if (start > 0) return move(-STEP);
    if (!table.hasOlder.peek()) return;
    fetching.current = true;
    reading.current = true;
    move(0);
    const failed = await table.older().then(
      () => false,
      () => true,
    );
    fetching.current = false;
    setStalled(failed);
    // The reader may have gone back to the news meanwhile.
    if (reading.current) move(-STEP);
  }

  /** Brings a roll onto the page, however far back it is. */
  async function reach(number: number) {
    const find = () =>
      table.feed.peek().find((item) => item.kind === "roll" && item.number === number);
    fetching.current = true;
    try {
      while (!find() && table.hasOlder.peek()) await table.older();
    } catch {
      setStalled(true);
    }
    fetching.current = false;
    const key = find()?.key;
    if (key) setTop(key);
  }

  return {
    reach,
    items: all.slice(start, start + MOST),
    following: top === null,
    hasEarlier: start > 0 || table.hasOlder.value,
    hasLater: start + MOST < all.length,
    stalled,
    earlier,
    later: () => move(STEP),
    hold: () => move(0),
    follow: () => setTop(null),
  };
}

export type Slice = ReturnType<typeof useSlice>;
