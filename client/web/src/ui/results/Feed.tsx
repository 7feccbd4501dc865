import { useCallback, useMemo, useRef } from "preact/hooks";
import type { FeedItem, RollView, Table } from "../../client/model";
import { DiceRow } from "../dice/DiceRow";
import { Announcer } from "./Announcer";
import { RollCard } from "./RollCard";
import { useScrolling } from "./scrolling";
import { type Slice, useSlice } from "./slice";
import "./feed.css";

type Again = (roll: RollView) => void;

export function Feed({ table, onAgain }: { table: Table; onAgain?: Again }) {
  const slice = useSlice(table);
  const { box, list, onScroll, onClick } = useScrolling(slice);
  // The cards get one lasting function, so that a parent's render does not redraw them all.
  const handler = useRef(onAgain);
  handler.current = onAgain;
  const again = useCallback<Again>((roll) => handler.current?.(roll), []);
  const seat = table.me.value?.id;
  const repeatable = (item: FeedItem) =>
    onAgain && item.kind === "roll" && item.sides[0]?.seat === seat && item.sides[0]?.terms;
  const empty = !slice.hasEarlier && !slice.hasLater && !slice.items.some(isRoll);
  return (
    <div class="feed">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="feed-scroll" aria-label="Results" tabIndex={0} ref={box} onScroll={onScroll}>
        {empty && <Empty seated={seat !== undefined} />}
        <Beginning slice={slice} checkedFrom={table.room.value.checkedFrom} />
        <div class="feed-items" ref={list} onClickCapture={onClick}>
          {slice.items.map((item) => (
            <Item key={item.key} item={item} onAgain={repeatable(item) ? again : undefined} />
          ))}
        </div>
      </section>
      {!slice.following && (
        <button type="button" class="button primary feed-latest" onClick={slice.follow}>
          Latest <span aria-hidden="true">↓</span>
        </button>
      )}
      <Announcer table={table} />
    </div>
  );
}

const isRoll = (item: FeedItem) => item.kind === "roll";

function Item({ item, onAgain }: { item: FeedItem; onAgain?: Again }) {
  return useMemo(
    () =>
      item.kind === "roll" ? (
        <RollCard roll={item} onAgain={onAgain} />
      ) : (
        <p class="feed-notice" data-what={item.what}>
          {item.text}
        </p>
      ),
    [item, onAgain],
  );
}

function Beginning({ slice, checkedFrom }: { slice: Slice; checkedFrom: number }) {
  return (
    <div class="feed-beginning">
      {slice.hasEarlier && (
        <button type="button" class="button quiet" onClick={slice.earlier}>
          Earlier rolls
        </button>
      )}
      {slice.stalled && <p class="feed-notice">Earlier rolls could not be loaded.</p>}
      {checkedFrom > 0 && <p class="feed-notice">checked from entry {checkedFrom}</p>}
    </div>
  );
}

const SET = ([4, 8, 20, 12, 6] as const).map((size) => ({ size, face: size }));

function Empty({ seated }: { seated: boolean }) {
  return (
    <div class="feed-empty">
      <DiceRow dice={SET} />
      <strong>No rolls yet</strong>
      {seated
        ? "Pick your dice and make the first. Everyone here sees it land."
        : "Each roll lands here, and this page checks it."}
    </div>
  );
}
