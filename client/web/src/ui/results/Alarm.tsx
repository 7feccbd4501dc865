import type { Table } from "../../client/model";
import { Icon } from "./Icon";
import "./alarm.css";

/** It cannot be dismissed: one failed check taints the rest of the game. */
export function Alarm({ table }: { table: Table }) {
  const failure = table.alarm.value;
  if (!failure) return null;
  return (
    <div class="roll-alarm" role="alert">
      <Icon name="failed" />
      <p>
        <strong>A fairness check failed. Do not trust this table.</strong> {failure}
      </p>
    </div>
  );
}
