import "./header.css";
import { useSignal } from "@preact/signals";
import type { Table } from "../../client/model";
import { Dialog } from "../common/Dialog";
import { titleOf } from "../common/games";
import { Icon } from "../common/Icon";
import { muted } from "./attention";
import { Invite } from "./Invite";
import { People } from "./People";
import { RulesMenu } from "./RulesMenu";

type Menu = "Rules" | "At the table" | "Invite" | null;

export function Header({ table, onSkip }: { table: Table; onSkip: () => void }) {
  const menu = useSignal<Menu>(null);
  const show = (next: Menu) => () => {
    menu.value = next;
  };
  const { name, rules } = table.room.value;
  const seats = table.seats.value;
  return (
    <header class="top">
      <button type="button" class="button skip" onClick={onSkip}>
        Skip to your roll
      </button>
      <Icon name="logo" />
      <div class="top-room">
        <h1 class="clip">{name}</h1>
        <button
          type="button"
          class="button quiet top-rules"
          aria-haspopup="dialog"
          onClick={show("Rules")}
        >
          <span class="visually-hidden">Rules: </span>
          <span class="clip">{titleOf(rules)}</span>
          <Icon name="down" />
        </button>
      </div>
      <button
        type="button"
        class="button quiet top-here"
        aria-haspopup="dialog"
        onClick={show("At the table")}
      >
        {seats.filter((seat) => seat.here).length} here
      </button>
      <Mute />
      {table.me.value?.gm && (
        <button
          type="button"
          class={seats.length > 1 ? "button" : "button primary"}
          aria-haspopup="dialog"
          onClick={show("Invite")}
        >
          Invite
        </button>
      )}
      {menu.value && (
        <Dialog title={menu.value} onClose={show(null)}>
          {menu.value === "Rules" && <RulesMenu table={table} onDone={show(null)} />}
          {menu.value === "At the table" && <People table={table} />}
          {menu.value === "Invite" && <Invite table={table} />}
        </Dialog>
      )}
    </header>
  );
}

function Mute() {
  return (
    <button
      type="button"
      class="button quiet square"
      aria-label="Mute the challenge bell"
      title="Mute the challenge bell"
      aria-pressed={muted.value}
      onClick={() => {
        muted.value = !muted.value;
      }}
    >
      <Icon name={muted.value ? "muted" : "bell"} />
    </button>
  );
}
