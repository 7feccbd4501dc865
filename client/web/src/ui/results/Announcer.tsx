import { useEffect, useState } from "preact/hooks";
import type { RollView, Table } from "../../client/model";
import { BADGE_WORDS } from "./Badge";
import { airTime } from "./landing";

const KEPT = 10;

/** Each result is its own node, so two that read alike are both spoken, and once only. */
export function Announcer({ table }: { table: Table }) {
  const [said, setSaid] = useState<RollView[]>([]);
  useEffect(
    () =>
      table.listen((event) => {
        if (event.kind !== "result" || event.roll.arrived === null) return;
        const say = () => setSaid((rolls) => [...rolls.slice(1 - KEPT), event.roll]);
        setTimeout(say, airTime(event.roll.arrived));
      }),
    [table],
  );
  return (
    <div class="visually-hidden" role="log" aria-live="polite" aria-label="Latest results">
      {said.map(({ key, sentence, label, number, badge }) => (
        <p key={key}>
          {`${sentence} Roll ${[number, label, badge && BADGE_WORDS[badge]].filter(Boolean).join(", ")}.`}
        </p>
      ))}
    </div>
  );
}
