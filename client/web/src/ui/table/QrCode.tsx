import { useEffect } from "preact/hooks";
import { encode } from "uqr";

const SHOWN_MS = 60_000;

/** Black on white in either theme, as cameras expect. */
export function QrCode({ text, onExpiry }: { text: string; onExpiry: () => void }) {
  useEffect(() => {
    const timer = setTimeout(onExpiry, SHOWN_MS);
    return () => clearTimeout(timer);
  }, []);
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <figure class="qr">
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
        <path d={squares.join("")} />
      </svg>
      <figcaption class="muted">
        Anyone who sees this can use it. It hides after a minute.
      </figcaption>
    </figure>
  );
}
