/** Made-up rolls for the preview, put through the real rules so that they read as real ones do. */

import type { RollView, SideView } from "../../client/model";
import { choose, formula, judge, parse, sentence } from "../../rules";

type Throw = [name: string, text: string, faces: number[]];

interface Sample {
  title: string;
  rules: string;
  label: string;
  throws: Throw[];
}

export const SAMPLES: Sample[] = [
  {
    title: "Pools",
    rules: "elimination",
    label: "A swing from the chandelier",
    throws: [
      ["Hero", "1d20+1d12+2d8", [11, 3, 7, 6]],
      ["Thug", "1d20+1d12+3d6", [13, 2, 2, 4, 3]],
    ],
  },
  {
    title: "Ladder",
    rules: "ladder",
    label: "Arm-wrestling",
    throws: [
      ["Ana", "Good", [2, 5]],
      ["Bo", "Great", [4, 4]],
    ],
  },
  {
    title: "Check",
    rules: "total",
    label: "Stealth",
    throws: [["Ana", "2d20kh1+5 vs 15", [17, 6]]],
  },
];

/** A new `turn` makes the same sample tumble again. */
export function sampleRoll(sample: Sample, turn: number): RollView {
  const rules = choose(sample.rules);
  const thrown = sample.throws.map(([name, text, faces]) => ({
    name,
    faces,
    terms: parse(rules, text).terms,
  }));
  const sides = thrown.map(
    (side, seat): SideView => ({
      ...side,
      seat,
      character: 0,
      declared: true,
      show: "all",
      formula: formula(rules, side.terms),
      label: "",
      colours: seat ? ["gold", "purple"] : ["teal", "crimson"],
    }),
  );
  const names = sides.map(({ name }) => name);
  return {
    kind: "roll",
    key: String(turn),
    number: 212 + turn,
    at: 0,
    rules,
    label: sample.label,
    sides,
    verdicts: [judge(rules, thrown)],
    pending: false,
    sentence: sentence(rules, thrown, names),
    working: [],
    badge: "checked",
    reason: "",
    notes: [],
    witnesses: [],
    arrived: null,
  };
}
