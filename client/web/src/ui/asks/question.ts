/** An ask as one typed line, and its target in words. */

import type { AskView } from "../../client/model";
import { BadTerms } from "../../errors";
import { parseTarget } from "../../rules";
import type { Rules, Target } from "../../rules/model";

/** "Save vs poison, DC 15" has a target, and "Save vs poison" is all label. */
export function readQuestion(rules: Rules, line: string): { label: string; target: Target | null } {
  const [, label = "", needed] = /^(.*)\b(?:dc|vs\.?)\s*(.+)$/i.exec(line.trim()) ?? [];
  try {
    if (needed) {
      return {
        label: label.replace(/(\bvs\.?)?[\s,:]*$/i, "").trim(),
        target: parseTarget(rules, needed),
      };
    }
  } catch (error) {
    if (!(error instanceof BadTerms)) throw error;
  }
  return { label: line.trim(), target: null };
}

export function goalOf({ target, hiddenTarget }: Pick<AskView, "target" | "hiddenTarget">): string {
  if (target === null) return hiddenTarget ? "hidden target" : "";
  return `needs ${target}${hiddenTarget ? ", set in secret" : ""}`;
}
