import { useSignal } from "@preact/signals";
import type { RollView, Table } from "../../client/model";
import { Dialog } from "../common/Dialog";
import { TextField } from "../common/fields";
import { Problem, Submit, useRequest } from "../common/request";

export function focusRoll(number: number): boolean {
  const card = document.querySelector<HTMLElement>(`.roll[data-number="${number}"]`);
  card?.focus();
  return Boolean(card);
}

/** What a GM can do to a finished roll. Each button then goes, so the card takes the focus. */
export function Rulings({ table, roll }: { table: Table; roll: RollView }) {
  const asking = useSignal(false);
  const reason = useSignal("");
  const [opening, voiding] = [useRequest(), useRequest()];
  const ask = (open: boolean) => () => {
    asking.value = open;
  };
  const refocus = () => setTimeout(focusRoll, 0, roll.number);
  const open = () => table.open(roll.number).then(refocus);
  const strike = () => table.voidRoll(roll.number, reason.value).then(ask(false)).then(refocus);
  return (
    <>
      {roll.unopened && (
        <button type="button" class="roll-action" onClick={() => opening.run(open)}>
          Open
        </button>
      )}
      {roll.voided === null && (
        <button type="button" class="roll-action" onClick={ask(true)}>
          Void…
        </button>
      )}
      <Problem of={opening} />
      {asking.value && (
        <Dialog title={`Void roll #${roll.number}`} onClose={ask(false)}>
          <form class="stack" onSubmit={voiding.submit(strike)}>
            <p class="muted">
              It stays in the log, struck through, and its damage is undone. Everyone sees the
              reason.
            </p>
            <TextField label="Reason" value={reason} required />
            <Problem of={voiding} />
            <Submit of={voiding} text="Void roll" />
          </form>
        </Dialog>
      )}
    </>
  );
}
