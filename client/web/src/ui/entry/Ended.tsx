import { alone, forgetSeat, type Link } from "../../client";
import { RolloffError } from "../../errors";
import { Keep } from "../audit/Keep";
import { FullPageMessage } from "../common/Notice";
import { explain } from "../common/request";

const FINAL: Record<string, [title: string, advice: string]> = {
  bad_link: [
    "This link does not work",
    "Ask your GM for a new one: it may have been replaced. A pairing link works only once, for five minutes.",
  ],
  no_room: ["This room is not here", "It may have been deleted. Ask your GM for a new link."],
  removed: [
    "You are no longer at this table",
    "Your seat, or this device, was removed. Ask your GM about it.",
  ],
};

export function Ended({ error, link }: { error: unknown; link: Link }) {
  const code = error instanceof RolloffError ? error.code : "";
  const final = FINAL[code];
  const title = code === "unavailable" ? "The table is out of reach" : "The table has stopped";
  return (
    <FullPageMessage title={final?.[0] ?? title}>
      <p role="alert">{final?.[1] ?? explain(error)}</p>
      {code === "no_room" && !alone() && (
        <a class="button" href="/new">
          Host a new game
        </a>
      )}
      {code === "removed" && (
        <button
          type="button"
          class="button"
          onClick={() => forgetSeat(link).then(() => location.reload())}
        >
          Join again
        </button>
      )}
      {!final && (
        <button type="button" class="button primary" onClick={() => location.reload()}>
          Try again
        </button>
      )}
      {code !== "bad_link" && <Keep link={link} />}
    </FullPageMessage>
  );
}
