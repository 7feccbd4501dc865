import { DiceRow } from "../dice/DiceRow";
import type { Bout, Hand } from "./bouts";
import { Icon } from "./Icon";
import "./faceoff.css";

const MOST_SCORES = 8;

interface Props {
  bout: Bout;
  tumbling: boolean;
  /** Dice drawn for each side. */
  most: number;
  /** Side 0's dice were drawn in the bout above. */
  again?: boolean;
  /** One of several, so drawn low. */
  tight?: boolean;
}

/** One side alone, or two that face each other. */
export function FaceOff({ bout: { hands, verdict, sealed }, tumbling, most, again, tight }: Props) {
  const contest = hands.length > 1;
  return (
    <div
      class={`bout ${contest ? "bout-pair" : ""} ${tight ? "bout-tight" : contest ? "bout-contest" : ""}`}
    >
      {hands.map((hand, index) => (
        <div key={index} class={verdict?.winner === index ? "bout-hand bout-won" : "bout-hand"}>
          <Who hand={hand} />
          <div class="bout-dice">
            {!(again && index === 0) && (
              <DiceRow dice={hand.dice} most={most} tumbling={tumbling} />
            )}
            {sealed && hand.side.show !== "all" && (
              <span class="bout-tag">
                <Icon name="sealed" /> Sealed
              </span>
            )}
          </div>
          <div class="bout-result">
            <Score scores={hand.scores} />
            {verdict?.winner === index && <span class="bout-tag bout-good">Wins</span>}
            {!contest && <Success success={verdict?.success ?? null} />}
          </div>
        </div>
      ))}
      {contest && (
        <span class="bout-versus" aria-hidden="true">
          vs
        </span>
      )}
    </div>
  );
}

function Who({ hand: { side } }: { hand: Hand }) {
  return (
    <div class="bout-who">
      <bdi class="bout-name">{side.name}</bdi>
      {side.formula && <bdi class="bout-formula">{side.formula}</bdi>}
    </div>
  );
}

function Score({ scores }: { scores: string[] }) {
  if (!scores.length) return null;
  const text = scores.slice(0, MOST_SCORES).join(", ") + (scores.length > MOST_SCORES ? "…" : "");
  return <b class={text.length > 9 ? "bout-score bout-long" : "bout-score"}>{text}</b>;
}

function Success({ success }: { success: boolean | null }) {
  if (success === null) return null;
  return (
    <span class={success ? "bout-tag bout-good" : "bout-tag"}>
      <Icon name={success ? "yours" : "cross"} /> {success ? "Success" : "Failure"}
    </span>
  );
}
