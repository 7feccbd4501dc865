import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Choice } from "./Controls";
import type { Options } from "./options";
import { Stage } from "./Stage";
import { SAMPLES, sampleCard } from "./samples";

const BACKGROUNDS = ["night", "bright", "busy", "clear"] as const;
const TITLES = SAMPLES.map(({ title }) => title);

/** A 1080p scene in small, with a sample roll on it. */
export function Screen({ options }: { options: Options }) {
  const [background, setBackground] = useState<(typeof BACKGROUNDS)[number]>("night");
  const [{ title, turn }, setThrow] = useState({ title: TITLES[0], turn: 0 });
  const showing = useMemo(() => {
    const sample = SAMPLES.find((each) => each.title === title);
    return sample && sampleCard(sample, turn);
  }, [title, turn]);
  const frame = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setZoom((frame.current?.clientWidth ?? 0) / 1920));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return (
    <section class="preview-screen" aria-label="Preview">
      <div class="preview-frame" data-background={background} ref={frame}>
        <div class="overlay" style={{ transform: `scale(${zoom})` }}>
          <Stage showing={showing} asks={[]} options={options} />
        </div>
      </div>
      <Choice
        legend="Roll a sample"
        values={TITLES}
        value={title}
        onPick={(picked) => setThrow({ title: picked, turn: turn + 1 })}
      />
      <Choice legend="Try it on" values={BACKGROUNDS} value={background} onPick={setBackground} />
    </section>
  );
}
