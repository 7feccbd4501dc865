import "./challenges.css";
import type { Signal } from "@preact/signals";
import type { ChallengeView, Table } from "../../client/model";
import { titleOf } from "../common/games";
import { Problem, useRequest } from "../common/request";
import { Defence } from "../composer/Defence";
import type { Draft } from "../composer/draft";

interface Props {
  table: Table;
  draft: Signal<Draft>;
}

/** Stacked upwards, oldest first, so that a new one never moves the Defend button in reach. */
export function Challenges({ table, draft }: Props) {
  const open = [...table.challenges.value].sort((a, b) => +b.forMe - +a.forMe || a.id - b.id);
  const newest = open.filter((each) => each.forMe).at(-1);
  return (
    <>
      <p class="visually-hidden" role="status">
        {newest && <span key={newest.id}>{newest.sentence}</span>}
      </p>
      {open.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no button.
        <section class="challenges" aria-label="Challenges" tabIndex={0}>
          {open.map((challenge) => (
            <Challenge key={challenge.id} table={table} draft={draft} challenge={challenge} />
          ))}
        </section>
      )}
    </>
  );
}

function Challenge({ table, draft, challenge }: Props & { challenge: ChallengeView }) {
  const request = useRequest();
  const { forMe, mine, sides, rules } = challenge;
  const close = (text: string) => (
    <button
      type="button"
      class="button quiet"
      aria-disabled={request.busy.value}
      onClick={() => request.run(() => table.close(challenge.id))}
    >
      {text}
    </button>
  );
  const details = [
    sides[0]?.formula ?? "Sealed dice",
    challenge.label || sides[0]?.label,
    rules.name !== table.room.value.rules.name && titleOf(rules),
  ];
  return (
    <div class={forMe ? "challenge incoming" : "challenge"}>
      <p class="challenge-text">
        <strong>
          <Headline challenge={challenge} />
        </strong>{" "}
        <span class="muted">{details.filter(Boolean).join(" · ")}</span>
      </p>
      <div class="challenge-actions">
        {forMe && <Defence table={table} challenge={challenge} draft={draft} request={request} />}
        {forMe && sides.length === 2 && close("Decline")}
        {!forMe && (mine || table.me.value?.gm) && close("Withdraw")}
      </div>
      <Problem of={request} />
    </div>
  );
}

function Headline({ challenge: { forMe, mine, sides } }: { challenge: ChallengeView }) {
  const attacker = <bdi>{sides[0]?.name}</bdi>;
  if (forMe) return <>{attacker} attacks you</>;
  const owing = sides.filter((side) => !side.declared).map((side) => side.name);
  return (
    <>
      {mine ? "Waiting" : <>{attacker} is waiting</>} for <bdi>{owing.join(", ")}</bdi>
    </>
  );
}
