import "./composer.css";
import type { Signal } from "@preact/signals";
import type { Table } from "../../client/model";
import type { Rules } from "../../rules/model";
import { Select } from "../common/fields";
import { GAMES } from "../common/games";
import { type Request, Submit } from "../common/request";
import { type Draft, intentOf, opponents, rulesFor, targetText } from "./draft";
import { HandInput, TypeToggle } from "./HandInput";
import { type Hand, handFormula } from "./hand";
import { LabelInput } from "./LabelInput";
import { TargetInput, Versus } from "./Versus";

interface Props {
  table: Table;
  draft: Signal<Draft>;
  /** Its failures are shown elsewhere, so that they cannot move the controls. */
  request: Request;
}

const RULE_SETS: [string, string][] = [
  ["", "Room rules"],
  ...Object.entries(GAMES).map(([name, game]): [string, string] => [name, game.title]),
];

export function Composer({ table, draft: kept, request }: Props) {
  const draft = kept.value;
  const rules = rulesFor(table, draft);
  const change = (part: Partial<Draft>) => {
    kept.value = { ...kept.value, ...part };
    request.problem.value = "";
  };
  const dice = { rules, hand: draft.hand, onChange: (hand: Hand) => change({ hand }) };
  const aim = { rules, draft, change };
  const waiting = request.busy.value && table.status.value === "offline";
  return (
    <form
      class="composer"
      aria-label="Your roll"
      onSubmit={request.submit(() => table.declare(intentOf(table, kept.value)))}
    >
      <HandInput {...dice} />
      <div class="composer-row">
        <LabelInput value={draft.label} onInput={(label) => change({ label })} />
        <Select
          bare
          label="Rules for this roll"
          value={draft.rules}
          options={RULE_SETS}
          onChange={(name) => change({ rules: name })}
        />
        <TypeToggle {...dice} />
      </div>
      <Versus {...aim} seats={opponents(table)} />
      <div class="composer-row commit">
        {draft.vs === "target" && <TargetInput {...aim} />}
        <Submit of={request} text={waiting ? "Waiting to send…" : action(table, rules, draft)} />
      </div>
    </form>
  );
}

function action(table: Table, rules: Rules, draft: Draft): string {
  const opponent = opponents(table).find((seat) => seat.id === draft.vs);
  if (opponent) return `Attack ${opponent.name}`;
  const target = draft.vs === "target" && targetText(rules, draft);
  return `Roll ${handFormula(rules, draft.hand)}${target ? ` vs ${target}` : ""}`.trim();
}
