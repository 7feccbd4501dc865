/** Moves secrets out of the address bar, where a stream would show them, and into storage. */

import { hex } from "../protocol/bytes";
import { type Link, linkCode, linkFrom, pageOf } from "../protocol/links";

const HOST_KEY = "rolloff:host-key";
export const PAIRING = "&pair";
const opened = new Set<string>();
const pairing = new Set<string>();

/** Leaves the start of the room's id in the address, by which a reload finds the link again. */
export function takeLink(): Link | null {
  const { origin, pathname, hash } = location;
  const stored = (id: string) => `rolloff:link:${pageOf(pathname)}:${id}`;
  const link = linkFrom(origin, pathname, hash);
  if (!link) return linkFrom(origin, pathname, localStorage.getItem(stored(hash.slice(1))) ?? "");
  const id = hex(link.room).slice(0, 16);
  showInAddress(`#${id}`);
  localStorage.setItem(stored(id), linkCode(link));
  opened.add(linkCode(link));
  if (hash.includes(PAIRING)) pairing.add(linkCode(link));
  return link;
}

/** True if this page was opened with that link, and did not find it in storage. */
export function justOpened(link: Link): boolean {
  return opened.has(linkCode(link));
}

export function isPairing(link: Link): boolean {
  return pairing.has(linkCode(link));
}

export function takeHostKey(): string {
  const given = new URLSearchParams(`key=${location.hash.slice(1)}`).get("key");
  showInAddress("");
  if (given) keepHostKey(given);
  return localStorage.getItem(HOST_KEY) ?? "";
}

export function keepHostKey(key: string): void {
  localStorage.setItem(HOST_KEY, key);
}

export function roomKey(link: Link): string {
  return `rolloff:room:${hex(link.room)}`;
}

function showInAddress(fragment: string): void {
  history.replaceState(null, "", location.pathname + location.search + fragment);
}
