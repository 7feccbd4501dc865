import { useEffect, useRef } from "preact/hooks";
import { FullPageMessage } from "../common/Notice";

export function Waiting({ device, onBack }: { device: string; onBack: () => void }) {
  const back = useRef<HTMLButtonElement>(null);
  useEffect(() => back.current?.focus(), []);
  return (
    <FullPageMessage title="Waiting for the GM">
      <p role="alert">Tell the GM this code. Once they approve, your seat and characters follow.</p>
      <p class="fingerprint">{device}</p>
      <button ref={back} type="button" class="button" onClick={onBack}>
        Go back
      </button>
    </FullPageMessage>
  );
}
