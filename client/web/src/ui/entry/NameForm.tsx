import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { BadInput } from "../../errors";
import { TextField } from "../common/fields";
import { FullPageMessage } from "../common/Notice";
import { Problem, Submit, useRequest } from "../common/request";

export function NameForm({ sit }: { sit: (name: string) => Promise<void> }) {
  const name = useSignal("");
  const request = useRequest();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector("input")?.focus(), []);

  async function send() {
    if (!name.value.trim()) throw new BadInput("Type a name first.");
    await sit(name.value.trim());
  }

  return (
    <FullPageMessage title="Pull up a chair">
      <form ref={form} class="stack" onSubmit={request.submit(send)}>
        <TextField label="Your name" value={name} maxLength={40} />
        <Problem of={request} />
        <Submit of={request} text={request.busy.value ? "Joining…" : "Join the table"} />
      </form>
      <p class="muted">No account needed. This browser keeps your seat.</p>
    </FullPageMessage>
  );
}
