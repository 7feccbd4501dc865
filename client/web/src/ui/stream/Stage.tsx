import type { AskView } from "../../client/model";
import { Standing } from "../asks/Standing";
import { Card } from "./Card";
import type { Options } from "./options";
import type { Showing } from "./queue";
import "./stage.css";

interface Props {
  showing?: Showing;
  asks: AskView[];
  options: Options;
  waiting?: number;
}

/** Fills its positioned parent, whose font size sets the card's size at 100%. */
export function Stage({ showing, asks, options, waiting = 0 }: Props) {
  const onCard = (ask: AskView) => showing?.rolls.some((roll) => roll.ask?.id === ask.id);
  const order = asks.filter((ask) => ask.initiative).at(-1);
  const tally = asks.filter((ask) => !ask.initiative && (ask.waiting.length || onCard(ask))).at(-1);
  return (
    <div
      class="overlay-stage"
      data-position={options.position}
      data-theme={options.theme}
      style={{ fontSize: `${options.scale}%` }}
    >
      {[order, tally].map(
        (ask) =>
          ask &&
          options.asks === "shown" && (
            <div key={ask.id} class="overlay-card overlay-ask">
              <Standing ask={ask} />
            </div>
          ),
      )}
      {showing && <Card key={showing.key} showing={showing} waiting={waiting} />}
    </div>
  );
}
