/** Which rolls the stream gets, and how much of each. */

import type { RollView, SeatView, SideView } from "../../client/model";
import type { Options } from "./options";

const folded = (name: string) => name.trim().normalize().toLowerCase();

export function wanted(roll: RollView, seats: SeatView[], options: Options): boolean {
  const names = options.names.split(",").map(folded).filter(Boolean);
  return roll.sides.some((side) => {
    const seat = seats.find(({ id }) => id === side.seat);
    if (options.who !== "all" && seat?.gm !== (options.who === "gm")) return false;
    const own = [side.name, seat?.name ?? ""].map(folded);
    return !names.length || names.some((name) => own.includes(name));
  });
}

const open = (side?: SideView) => side?.show === "all";

/** The server sends an overlay link no secrets, but someone may paste a GM's token into OBS. */
export function veiled(roll: RollView): RollView {
  if (roll.sides.every((side) => open(side) || !side.terms)) return roll;
  const [first, ...others] = roll.sides;
  const verdicts = roll.verdicts.map((verdict, index) =>
    open(first) && open(others[index])
      ? verdict
      : { scores: [], winner: verdict.winner, margin: null, success: null },
  );
  return {
    ...roll,
    sides: roll.sides.map((side) =>
      open(side) ? side : { ...side, terms: null, formula: null, label: "", faces: null },
    ),
    verdicts,
    label: roll.sides.find((side) => open(side) && side.label)?.label ?? "",
    sentence: verdicts
      .map(({ winner }, at) => bare(first?.name, others[at]?.name, winner))
      .join(" "),
    working: [],
  };
}

function bare(attacker: string | undefined, defender: string | undefined, winner: number | null) {
  if (defender === undefined) return `${attacker} rolls in secret.`;
  if (winner === null) return `${attacker} and ${defender} tie.`;
  return winner === 0 ? `${attacker} beats ${defender}.` : `${defender} beats ${attacker}.`;
}
