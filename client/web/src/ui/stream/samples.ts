/** Made-up rolls for the preview, put through the real rules so that they read as real ones do. */

import type { RollView, SideView } from "../../client/model";
import { choose, formula, judge, parse, sentence } from "../../rules";
import type { Showing } from "./queue";

type Throw = [name: string, text: string, faces: number[]];

interface Sample {
  title: string;
  rules: string;
  label: string;
  rolls: Throw[][];
}

export const SAMPLES: Sample[] = [
  {
    title: "Pools",
    rules: "elimination",
    label: "A swing from the chandelier",
    rolls: [
      [
        ["Hero", "1d20+1d12+2d8", [11, 3, 7, 6]],
        ["Thug", "1d20+1d12+3d6", [13, 2, 2, 4, 3]],
      ],
    ],
  },
  {
    title: "Ladder",
    rules: "ladder",
    label: "Arm-wrestling",
    rolls: [
      [
        ["Ana", "Good", [2, 5]],
        ["Bo", "Great", [4, 4]],
      ],
    ],
  },
  {
    title: "Check",
    rules: "total",
    label: "Stealth",
    rolls: [[["Ana", "2d20kh1+5 vs 15", [17, 6]]]],
  },
  {
    title: "All attack",
    rules: "total",
    label: "",
    rolls: [4, 18, 9, 2, 16].map((face, at) => [
      [`Thug ${at + 1}`, "1d20", [face]],
      ["Hero", "1d20+3", [11 - at]],
    ]),
  },
];

/** A new `turn` makes the same sample tumble again. */
export function sampleCard(sample: Sample, turn: number): Showing {
  const rolls = sample.rolls.map((throws, at) => sampleRoll(sample, throws, 212 + turn + at));
  return { key: String(turn), rolls };
}

function sampleRoll(sample: Sample, throws: Throw[], number: number): RollView {
  const rules = choose(sample.rules);
  const thrown = throws.map(([name, text, faces]) => ({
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
    key: String(number),
    number,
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
    group: null,
    ask: null,
    redo: 0,
    voided: null,
    unopened: false,
    arrived: null,
  };
}
