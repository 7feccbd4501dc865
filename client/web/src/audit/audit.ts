/** Checks a whole export, and counts what it finds. */

import { AuditFailed, CannotCheck } from "../errors";
import { equalBytes, hex } from "../protocol/bytes";
import { witnesses } from "../protocol/entries";
import { begin } from "../protocol/fold";
import { demand } from "../protocol/fold/tools";
import { bodyOf, type Entry, entryHash, readEntry, readSigned, signedBy } from "../protocol/log";
import { Parts } from "../protocol/parts";
import type { Roll } from "../protocol/roll";
import { openSnapshot } from "../protocol/snapshot";
import { type Step, Verifier } from "../protocol/verifier";
import { Damaged, ExportReader } from "./export";
import { pacer } from "./pace";
import { Audit } from "./report";
import type { ExportRecord } from "./writing";

export { Audit, summary } from "./report";

type Visit = (step: Step, parts: Parts) => void;

/** Gets the share of the work that is done, from 0 to 1. It may throw to stop the work. */
export type Progress = (done: number) => void;

/** Throws BadInput for a file that is no export. `visit` sees each step up to a fault. */
export async function audit(file: Uint8Array, visit?: Visit, onProgress?: Progress) {
  const [reader, auditor, pace] = [new ExportReader(file), new Auditor(visit), pacer()];
  const { report } = auditor;
  try {
    for (const record of reader) {
      auditor.take(record);
      await pace(() => onProgress?.(reader.progress));
    }
    auditor.finish();
  } catch (error) {
    if (error instanceof AuditFailed) report.problem = error.message;
    else if (error instanceof CannotCheck) report.unchecked = error.message;
    else if (error instanceof Damaged) {
      report.entry = auditor.nextSeq;
      report.problem = `The file is damaged or cut off at entry ${report.entry}.`;
    } else throw error;
  }
  report.problem ||= reader.damage;
  report.ok = !report.problem && !report.unchecked;
  return report;
}

class Auditor {
  readonly report = new Audit();
  private verifier: Verifier | null = null;
  private readonly missing = new Map<string, number>();
  private readonly owed = new Set<string>();
  private readonly named = new Set<string>();
  private signed = false;

  constructor(private readonly visit?: Visit) {}

  get nextSeq(): number {
    return this.verifier ? this.verifier.state.seq + 1 : 0;
  }

  take(record: ExportRecord): void {
    if (record[0] === "entry") {
      [this.report.entry, this.signed] = [this.nextSeq, false];
      this.entry(record[1], record[2]);
      this.report.entry = null;
      return;
    }
    if (!this.verifier) throw new AuditFailed("The file does not begin with entry 0.");
    const { state, parts } = this.verifier;
    if (record[0] === "part") {
      parts.add([record[1]]);
    } else if (record[0] === "snapshot") {
      demand(!state.seq, `A snapshot hides the entries after entry ${state.seq}.`);
      const start = openSnapshot({ state: record[1], signature: record[2] }, state);
      this.verifier = new Verifier(start, parts);
      [this.report.start, this.signed] = [start.seq + 1, false];
    } else if (record[0] === "orphans") {
      this.orphans(readSigned(record[1], record[2], state.key, state.room), this.verifier);
    } else {
      const head = { seq: state.seq, hash: state.hash, signature: record[1] };
      demand(
        signedBy(head, state.key, state.room),
        `Entry ${state.seq} lacks the room's signature.`,
      );
      this.signed = true;
    }
  }

  finish(): void {
    const { report, verifier } = this;
    if (!verifier || !this.signed) {
      report.entry = this.nextSeq;
      throw new AuditFailed(`The file is cut off before entry ${this.nextSeq}: no signed head.`);
    }
    const { state } = verifier;
    const named = new Set([...this.named, ...state.resets.map(hex)]);
    demand(
      [...this.owed].every((hash) => named.has(hash)),
      "The host signed two histories, and no reset owns up to it.",
    );
    [report.name, report.missing] = [state.name, this.missing];
    [report.pending, report.voided] = [state.locks.length, state.voided.length];
    [report.sealed, report.resets] = [state.sealed.length, state.resets.length];
  }

  private entry(raw: Uint8Array, hash: Uint8Array): void {
    const entry = checkedEntry(raw, hash, this.nextSeq);
    this.report.entries++;
    this.owed.delete(hex(entry.hash));
    if (!this.verifier) {
      this.verifier = new Verifier(begin(entry), new Parts(entry.hash));
      this.report.room = hex(entry.hash);
      return;
    }
    const step = this.verifier.feed(entry);
    this.visit?.(step, this.verifier.parts);
    this.count(step);
  }

  private count(step: Step): void {
    const [report, seq] = [this.report, step.entry.seq];
    demand(!step.fault, `Entry ${seq} does not check: ${step.fault}.`);
    if (step.unknown) report.unchecked ||= `Entry ${seq} cannot be checked: ${step.unknown}.`;
    for (const roll of step.rolls) {
      const { failure, number, proof } = roll;
      demand(!failure, `Entry ${seq}, roll ${number}, does not check: ${failure}.`);
      if (proof?.unknown) report.unchecked ||= `Roll ${number} cannot be checked. ${proof.unknown}`;
      if (proof && bodyOf(step.entry)?.kind !== "open") this.countRoll(roll);
    }
  }

  private countRoll(roll: Roll): void {
    const { report, missing } = this;
    report.rolls++;
    if (!witnesses(roll.pending.lock).length) report.unwitnessed++;
    if (roll.doubt) report.rerolled++;
    if (roll.missing.length) report.missingShare++;
    for (const name of new Set(roll.names(roll.missing))) {
      missing.set(name, (missing.get(name) ?? 0) + 1);
    }
  }

  private orphans(entries: Entry[], verifier: Verifier): void {
    verifier.orphan(entries);
    for (const last of entries.slice(-1)) this.owed.add(hex(last.hash));
    for (const body of entries.map(bodyOf)) {
      if (body?.kind === "reset") this.named.add(hex(body.hash));
      if (body?.kind === "lock") this.report.orphaned++;
    }
  }
}

function checkedEntry(raw: Uint8Array, hash: Uint8Array, seq: number): Entry {
  demand(
    equalBytes(entryHash(raw), hash),
    `Entry ${seq} has been changed: it does not match its hash.`,
  );
  try {
    return readEntry(raw);
  } catch (error) {
    if (!(error instanceof AuditFailed)) throw error;
    throw new AuditFailed(`Entry ${seq} does not check: ${error.message}.`);
  }
}
