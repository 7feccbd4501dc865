/** Which rolls the stream gets. */

import type { RollView, SeatView } from "../../client/model";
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
