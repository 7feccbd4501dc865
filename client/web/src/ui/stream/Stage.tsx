import { useMemo, useState } from "preact/hooks";
import type { RollView } from "../../client/model";
import { BadgeMark } from "../results/Badge";
import { boutsOf } from "../results/bouts";
import { FaceOff } from "../results/FaceOff";
import { useLanded } from "../results/landing";
import type { Options } from "./options";
import "./stage.css";

const MOST_BOUTS = 3;

interface Props {
  roll?: RollView;
  options: Options;
  waiting?: number;
}

/** Fills its positioned parent, whose font size sets the card's size at 100%. */
export function Stage({ roll, options, waiting = 0 }: Props) {
  return (
    <div
      class="overlay-stage"
      data-position={options.position}
      data-theme={options.theme}
      style={{ fontSize: `${options.scale}%` }}
    >
      {roll && <Card key={roll.key} roll={roll} waiting={waiting} />}
    </div>
  );
}

function Card({ roll, waiting }: { roll: RollView; waiting: number }) {
  // A roll that waited in the queue still gets its tumble.
  const [shown] = useState(() => performance.now());
  const landed = useLanded(shown, roll.pending);
  const bouts = useMemo(() => boutsOf(roll, landed), [roll, landed]);
  const badge = landed ? roll.badge : null;
  return (
    <article
      class={roll.sides.length > 1 ? "overlay-card overlay-contest" : "overlay-card"}
      data-number={roll.number}
      data-badge={badge ?? undefined}
    >
      <div class="overlay-head">
        <b>#{roll.number}</b>
        <bdi class="overlay-label">{roll.label}</bdi>
        {waiting > 0 && <span>{waiting} to come</span>}
        {badge && <BadgeMark badge={badge} />}
      </div>
      {bouts.slice(0, MOST_BOUTS).map((bout, index) => (
        <FaceOff key={index} bout={bout} tumbling={!landed} most={14} again={index > 0} />
      ))}
      {bouts.length > MOST_BOUTS && <p class="dice-more">+{bouts.length - MOST_BOUTS} more</p>}
      <p class="overlay-sentence">{landed ? roll.sentence : "Rolling…"}</p>
    </article>
  );
}
