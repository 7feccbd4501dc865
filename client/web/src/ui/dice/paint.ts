export interface Paint {
  body: string;
  ink: string;
}

const paints = new Map<string, Paint | null>();

/** A die's paint for a colour that a player typed, or null if CSS has no such colour. */
export function paintOf(colour: string): Paint | null {
  if (!paints.has(colour)) paints.set(colour, mix(colour.replace(/\s/g, "").toLowerCase()));
  return paints.get(colour) ?? null;
}

function mix(name: string): Paint | null {
  const context = document.createElement("canvas").getContext("2d");
  if (!context || !/^#?\w+$/.test(name) || name === "currentcolor") return null;
  // A canvas ignores what is no colour, and reads an opaque one back as #rrggbb.
  context.fillStyle = "transparent";
  context.fillStyle = name;
  const body = String(context.fillStyle);
  return body.startsWith("#") ? { body, ink: luminance(body) > 0.2 ? "#000" : "#fff" } : null;
}

function luminance(hex: string): number {
  const linear = (at: number) => (Number.parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
}
