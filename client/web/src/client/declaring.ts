/** Builds what a device declares, and records it before it is sent. */

import { Refused } from "../errors";
import { randomBytes } from "../protocol/bytes";
import type { Outgoing } from "../protocol/messages";
import { sealOf, writePart } from "../protocol/parts";
import { blank, type Side, type Stakes, withSide } from "../protocol/stakes";
import type { Terms } from "../rules";
import { MAX_LABEL, tidy } from "../text";
import type { Connection } from "./connection";
import type { Opponent, Show } from "./model";

export class Declaration {
  private readonly id = randomBytes(16);
  private readonly parts: Uint8Array[] = [];
  private readonly device;

  constructor(
    private readonly connection: Connection,
    private readonly show: Show = "all",
  ) {
    if (!connection.device || !connection.seat.value) {
      throw new Refused("This link only watches. Ask the GM for a player's link.");
    }
    this.device = connection.device;
  }

  side(who: Opponent, terms: Terms, label = ""): Side {
    const play = { terms, label: tidy(label, MAX_LABEL, "A label") };
    const side = { ...unanswered(who), key: this.device.signer.key, request: this.id };
    if (this.show === "all") return { ...side, play };
    const part = writePart(randomBytes(16), play);
    this.parts.push(part);
    return { ...side, show: this.show, seal: sealOf(this.connection.link.room, part) };
  }

  declare(stakes: Stakes, replaces = 0): Promise<number> {
    return this.send(stakes, { type: "declare", stakes, replaces });
  }

  answer(challenge: number, stakes: Stakes, index: number, side: Side): Promise<number> {
    // The other defenders may still change their answers, so those are not vouched for.
    const sides = stakes.sides.map((one, at) => (at ? blank(one) : one));
    const vouched = withSide({ ...stakes, sides }, index, side);
    return this.send(vouched, { type: "answer", challenge, index, side });
  }

  private async send(stakes: Stakes, action: Outgoing): Promise<number> {
    await this.device.declare(this.id, stakes);
    await this.connection.follower?.addParts(this.parts);
    return this.connection.request({ ...action, parts: this.parts }, this.id);
  }
}

export function unanswered({ seat, character = 0 }: Opponent): Side {
  return blank({ seat, character });
}
