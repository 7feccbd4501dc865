import "./people.css";
import type { SeatView, Table } from "../../client/model";

export function People({ table }: { table: Table }) {
  const { watchers } = table.room.value;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls. */}
      <ul class="people" tabIndex={0}>
        {table.seats.value.map((seat) => (
          <Person key={seat.id} seat={seat} me={seat.id === table.me.value?.id} />
        ))}
      </ul>
      {watchers > 0 && <p class="muted">{watchers} watching</p>}
    </>
  );
}

function Person({ seat, me }: { seat: SeatView; me: boolean }) {
  const tags = [
    me && "you",
    seat.gm && "GM",
    !seat.here && "away",
    seat.benched && "not witnessing",
  ];
  return (
    <li class={seat.here ? "person" : "person away"}>
      <span class="avatar" style={{ "--hue": String(seat.id * 137) }} aria-hidden="true">
        {[...seat.name][0]}
      </span>
      <bdi class="clip">{seat.name}</bdi>{" "}
      <span class="muted">{tags.filter(Boolean).join(" · ")}</span>
    </li>
  );
}
