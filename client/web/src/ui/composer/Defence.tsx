import { type Signal, useSignal } from "@preact/signals";
import type { ChallengeView, Table } from "../../client/model";
import { formula } from "../../rules";
import type { Rules } from "../../rules/model";
import { Dialog } from "../common/Dialog";
import { kindOf } from "../common/games";
import { Problem, type Request, Submit, useRequest } from "../common/request";
import { answerOf, type Draft, type Play } from "./draft";
import { HandInput, TypeToggle } from "./HandInput";
import { type Hand, handFormula } from "./hand";
import { LabelInput } from "./LabelInput";

interface Props {
  table: Table;
  challenge: ChallengeView;
  draft: Signal<Draft>;
  request: Request;
}

/** Answers in one tap, with the last defence or else the composer's dice. */
export function Defence({ table, challenge, draft, request }: Props) {
  const changing = useSignal(false);
  const show = (open: boolean) => () => {
    changing.value = open;
  };
  const { rules } = challenge;
  const usual = draft.value.defences[kindOf(rules)] ?? { hand: draft.value.hand, label: "" };
  const name = nameOf(rules, usual);

  async function defend(play: Play) {
    const answer = answerOf(rules, play);
    draft.value = { ...draft.value, defences: { ...draft.value.defences, [kindOf(rules)]: play } };
    await table.answer(challenge.id, answer);
    changing.value = false;
  }

  return (
    <>
      <button
        type="button"
        class="button primary defend"
        aria-disabled={request.busy.value}
        onClick={name ? () => request.run(() => defend(usual)) : show(true)}
      >
        {name ? "Defend: " : "Defend…"}
        <small class="clip">{name}</small>
      </button>
      {name && (
        <button type="button" class="button" onClick={show(true)}>
          Change
        </button>
      )}
      {changing.value && (
        <Dialog title="Your defence" onClose={show(false)}>
          <DefenceForm challenge={challenge} first={usual} defend={defend} />
        </Dialog>
      )}
    </>
  );
}

/** "" if the play cannot answer a challenge. */
function nameOf(rules: Rules, play: Play): string {
  try {
    const { terms, label } = answerOf(rules, play);
    return label ? `${label} (${formula(rules, terms)})` : formula(rules, terms);
  } catch {
    return "";
  }
}

interface FormProps {
  challenge: ChallengeView;
  first: Play;
  defend: (play: Play) => Promise<void>;
}

function DefenceForm({ challenge: { rules, sentence }, first, defend }: FormProps) {
  const play = useSignal(first);
  const request = useRequest();
  const change = (part: Partial<Play>) => {
    play.value = { ...play.value, ...part };
  };
  const dice = { rules, hand: play.value.hand, onChange: (hand: Hand) => change({ hand }) };
  return (
    <form class="stack" onSubmit={request.submit(() => defend(play.value))}>
      <p class="muted">{sentence}</p>
      <HandInput {...dice} />
      <div class="composer-row">
        <LabelInput value={play.value.label} onInput={(label) => change({ label })} />
        <TypeToggle {...dice} />
      </div>
      <Problem of={request} />
      <Submit of={request} text={`Defend with ${handFormula(rules, dice.hand) || "…"}`} />
    </form>
  );
}
