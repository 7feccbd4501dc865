import "./characters.css";
import { useSignal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { CharacterView, Table } from "../../client/model";
import { readSheets, writeSheets } from "../../client/sheets";
import { TextField } from "../common/fields";
import { kindOf } from "../common/games";
import { Problem, type Request, useRequest } from "../common/request";
import { Editor } from "./Editor";
import { sheetsOf } from "./lines";

const EXAMPLES = { pool: "1d20+1d8", total: "1d20+3", ladder: "Good" };

export function Characters({ table }: { table: Table }) {
  const request = useRequest();
  const line = useSignal("");
  const all = [...table.characters.value].sort((a, b) => +b.mine - +a.mine);
  const dice = EXAMPLES[kindOf(table.room.value.rules)];
  async function add() {
    await table.saveCharacters(sheetsOf(table, line.value));
    line.value = "";
  }
  return (
    <div class="characters">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls. */}
      <ul tabIndex={0}>
        {all.map((one) => (
          <Character key={one.id} table={table} one={one} />
        ))}
        {!all[0] && <li class="muted">None yet. A character keeps its dice and its damage.</li>}
      </ul>
      <form class="character-row" onSubmit={request.submit(add)}>
        <TextField
          required
          label="New character"
          placeholder={table.me.value?.gm ? `Thug ×5, ${dice}` : `Hero, Sword: ${dice}`}
          value={line}
        />
        <button type="submit" class="button">
          Add
        </button>
      </form>
      <Problem of={request} />
      <Files table={table} request={request} />
    </div>
  );
}

function Character({ table, one }: { table: Table; one: CharacterView }) {
  const [editing, setEditing] = useState(false);
  const request = useRequest();
  const gm = table.me.value?.gm;
  const facts = [
    one.hidden && "Hidden",
    !one.mine && table.seats.value.find((seat) => seat.id === one.seat)?.name,
    ...one.moves.map(({ name, formula }) => `${name} ${formula}`),
  ];
  const text = (
    <>
      <bdi class="clip">{one.name}</bdi>
      <small class="clip muted">{facts.filter(Boolean).join(" · ")}</small>
    </>
  );
  const step = (by: number, name: string, sign: string) =>
    gm && (
      <button
        type="button"
        class="button quiet square"
        aria-label={`${name} damage for ${one.name}`}
        aria-disabled={one.damage + by < 0}
        onClick={() =>
          one.damage + by < 0 || request.run(() => table.setDamage(one.id, one.damage + by))
        }
      >
        {sign}
      </button>
    );
  return (
    <li class="character">
      {gm || one.mine ? (
        <button type="button" class="button quiet character-name" onClick={() => setEditing(true)}>
          <span class="visually-hidden">Edit </span>
          {text}
        </button>
      ) : (
        <span class="character-name">{text}</span>
      )}
      {step(-1, "Less", "−")}
      <b class={one.damage ? "wounds hurt" : "wounds"} title="Damage">
        {one.damage}
      </b>
      <span class="visually-hidden"> damage</span>
      {step(1, "More", "+")}
      <Problem of={request} />
      {editing && <Editor table={table} one={one} onClose={() => setEditing(false)} />}
    </li>
  );
}

function Files({ table, request }: { table: Table; request: Request }) {
  const picker = useRef<HTMLInputElement>(null);
  const mine = table.characters.value.filter((one) => one.mine);
  async function save() {
    const link = document.createElement("a");
    link.href = `data:application/toml,${encodeURIComponent(writeSheets(mine))}`;
    link.download = "characters.toml";
    link.click();
  }
  async function load(input: HTMLInputElement) {
    const file = input.files?.[0];
    // Or the same file, once mended, could not be picked again.
    input.value = "";
    if (!file) return;
    const bytes = new Uint8Array(await file.arrayBuffer());
    await table.saveCharacters(readSheets(bytes, table.room.value.rules, !!table.me.value?.gm));
  }
  return (
    <div class="character-row">
      <button
        type="button"
        class="button quiet"
        disabled={!mine[0]}
        onClick={() => request.run(save)}
      >
        Save to file
      </button>
      <button type="button" class="button quiet" onClick={() => picker.current?.click()}>
        Load file
      </button>
      <input
        hidden
        type="file"
        ref={picker}
        onChange={({ currentTarget }) => request.run(() => load(currentTarget))}
      />
    </div>
  );
}
