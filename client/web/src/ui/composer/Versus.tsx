import type { SeatView } from "../../client/model";
import type { Rules } from "../../rules/model";
import { Select } from "../common/fields";
import { kindOf, rungsOf } from "../common/games";
import { type Draft, targetText } from "./draft";

interface Props {
  rules: Rules;
  draft: Draft;
  change: (part: Partial<Draft>) => void;
}

export function Versus({ rules, draft, change, seats }: Props & { seats: SeatView[] }) {
  const chip = (vs: Draft["vs"], text: string) => (
    <button
      key={vs}
      type="button"
      class="chip"
      aria-pressed={draft.vs === vs}
      onClick={() => change({ vs })}
    >
      <bdi class="clip">{text}</bdi>
    </button>
  );
  return (
    <fieldset class="versus" aria-label="Versus">
      <span class="versus-word" aria-hidden="true">
        Vs
      </span>
      <div class="versus-chips">
        {chip("nobody", "Nobody")}
        {chip("target", kindOf(rules) === "ladder" ? "Rung" : "Number")}
        {seats.map((seat) => chip(seat.id, seat.name))}
      </div>
    </fieldset>
  );
}

export function TargetInput({ rules, draft, change }: Props) {
  if (kindOf(rules) === "ladder") {
    return (
      <Select
        bare
        label="Rung needed"
        value={targetText(rules, draft)}
        options={rungsOf(rules).map((rung) => [rung, rung])}
        onChange={(rung) => change({ rung })}
      />
    );
  }
  return (
    <input
      class="field"
      aria-label="Number needed"
      placeholder={kindOf(rules) === "pool" ? "Hits" : "Target"}
      inputMode="numeric"
      autocomplete="off"
      value={draft.number}
      onInput={(event) => change({ number: event.currentTarget.value })}
    />
  );
}
