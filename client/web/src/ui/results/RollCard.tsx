import { useMemo, useState } from "preact/hooks";
import type { RollView } from "../../client/model";
import { BadgeMark, BadgeStory } from "./Badge";
import { boutsOf } from "./bouts";
import { FaceOff } from "./FaceOff";
import { Icon } from "./Icon";
import { useLanded } from "./landing";
import { Working } from "./Working";
import "./card.css";

type Panel = "working" | "badge";

interface Props {
  roll: RollView;
  onAgain?: (roll: RollView) => void;
}

export function RollCard({ roll, onAgain }: Props) {
  const landed = useLanded(roll.arrived, roll.pending);
  const bouts = useMemo(() => boutsOf(roll, landed), [roll, landed]);
  const [panel, setPanel] = useState<Panel | null>(null);
  const badge = landed ? roll.badge : null;
  const opens = (which: Panel) => ({
    "aria-expanded": panel === which,
    onClick: () => setPanel(panel === which ? null : which),
  });
  return (
    <article
      class="roll"
      aria-label={`Roll ${roll.number}`}
      data-number={roll.number}
      data-badge={badge ?? undefined}
    >
      <Headline roll={roll} landed={landed} />
      {bouts.map((bout, index) => (
        <FaceOff
          key={index}
          bout={bout}
          most={24}
          again={index > 0}
          tumbling={!landed && roll.arrived !== null}
        />
      ))}
      {badge === "failed" && <p class="roll-failure">{roll.reason}</p>}
      {landed && roll.notes.length > 0 && <p class="roll-note">{roll.notes.join(" ")}</p>}
      <div class="roll-actions">
        {landed && roll.working.length > 0 && (
          <button type="button" class="roll-action roll-opener" {...opens("working")}>
            Working <Icon name="next" />
          </button>
        )}
        {landed && onAgain && (
          <button type="button" class="roll-action" onClick={() => onAgain(roll)}>
            Again
          </button>
        )}
        {badge && (
          <button type="button" class="roll-action roll-last" {...opens("badge")}>
            <BadgeMark badge={badge} />
          </button>
        )}
      </div>
      {panel === "working" && <Working bouts={bouts} lines={roll.working} />}
      {panel === "badge" && <BadgeStory roll={roll} />}
    </article>
  );
}

function Headline({ roll, landed }: { roll: RollView; landed: boolean }) {
  return (
    <div class="roll-head">
      <p class="roll-sentence">
        {landed ? roll.sentence : "Rolling…"}
        {roll.label && <bdi class="roll-label"> {roll.label}</bdi>}
      </p>
      <span class="roll-number">#{roll.number}</span>
    </div>
  );
}
