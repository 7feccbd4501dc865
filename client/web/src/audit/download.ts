/** Fetches a room's whole log as an export, without taking a seat. */

import { hasSeat } from "../client";
import { Channel } from "../client/channel";
import { Journal } from "../client/journal";
import { visited } from "../client/place";
import { orphanRecords } from "../client/saving";
import { AuditFailed, Refused, Unreachable } from "../errors";
import { equalBytes, utf8 } from "../protocol/bytes";
import { Signer } from "../protocol/crypto";
import type { Link } from "../protocol/links";
import { entryHash } from "../protocol/log";
import type { Progress } from "./audit";
import { type ExportRecord, entryRecord, writeExport } from "./writing";

/** `familiar` is false if the log lacks the last entry that this device saw at the table. */
export async function download(link: Link, onProgress: Progress) {
  const journal = visited(link) ? await Journal.open(link) : null;
  const seen = await journal?.head();
  const records = await fetchLog(link, null, onProgress).catch(async (error) => {
    // A seat outlives the link that it came by.
    const seated = journal && link.page === "table" && (await hasSeat(link));
    if (!seated || !(error instanceof Refused)) throw error;
    return fetchLog(link, new Signer(journal.seed), onProgress);
  });
  const familiar = records.some((one) => one[0] === "entry" && equalBytes(one[2], seen?.hash));
  if (journal) records.splice(1, 0, ...(await orphanRecords(journal)));
  return { file: writeExport(records), familiar: familiar || !seen };
}

async function fetchLog(link: Link, signer: Signer | null, onProgress: Progress) {
  const channel = new Channel(link.origin);
  try {
    const { room, token, origin } = link;
    const { nonce } = await channel.expect("greeting");
    const signature = signer?.sign("login", room, nonce, utf8(origin));
    const key = signer?.key;
    channel.send({ type: "hello", room, token, origin, key, signature, witness: false });
    return await pages(channel, room, (await channel.expect("welcome")).head, onProgress);
  } finally {
    channel.close();
  }
}

/** The audit checks the chain and its signature. Only the link can say which room is meant. */
async function pages(channel: Channel, room: Uint8Array, head: number, onProgress: Progress) {
  const records: ExportRecord[] = [];
  for (;;) {
    const start = records.length;
    const { entries, signature } = await channel.ask({ type: "fetch", start }, "entries");
    if (!entries[0]) throw new Unreachable(`The server withholds entry ${start}.`);
    if (!start && !equalBytes(entryHash(entries[0]), room)) {
      throw new AuditFailed("The server's room is not the one that this link pins.");
    }
    records.push(...entries.map(entryRecord));
    if (records.length > head) return records.concat([["head", signature]]);
    onProgress(records.length / head);
  }
}
