import { useEffect, useMemo } from "preact/hooks";
import type { Link } from "../../client";
import type { RollView, Table } from "../../client/model";
import { veiled, wanted } from "./audience";
import { readOptions } from "./options";
import { useQueue } from "./queue";
import { Stage } from "./Stage";
import { useWatching } from "./watching";

/** Whatever goes wrong, it goes wrong in front of an audience, so this page stays blank. */
export function OverlayPage({ link }: { link: Link | null }) {
  return link ? <Connecting link={link} /> : <main class="overlay" data-status="no-link" />;
}

function Connecting({ link }: { link: Link }) {
  const { table } = useWatching(link, true);
  return table ? <Overlay table={table} /> : <main class="overlay" data-status="offline" />;
}

function Overlay({ table }: { table: Table }) {
  const options = useMemo(() => readOptions(location.search), []);
  const { current, waiting } = useQueue(table, options);
  const [feed, status] = [table.feed.value, table.status.value];
  const newest = feed.at(-1)?.key;
  useEffect(() => {
    if (newest) table.trim();
  }, [table, newest]);
  // With nothing queued, the dice tumble from the lock on.
  const locked = feed.find(
    (item): item is RollView =>
      item.kind === "roll" &&
      item.pending &&
      item.arrived !== null &&
      wanted(item, table.seats.value, options),
  );
  const roll = current ?? (status === "online" ? locked : undefined);
  const shown = useMemo(() => roll && veiled(roll), [roll]);
  return (
    <main class="overlay" data-status={status}>
      <Stage roll={shown} options={options} waiting={waiting} />
    </main>
  );
}
