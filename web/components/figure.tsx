import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { asFailure, type Failure } from "../backend.js";
import { type Chart, type Drawn, draw } from "../plots/chart.js";
import { savePlot } from "../save-plot.js";
import { Problem } from "./messages.js";

/** Where a plot was clicked, in the units of its axes, and the point under the pointer if any. */
export interface Pick<Datum> {
  x: number;
  y: number;
  datum: Datum | undefined;
}

interface Props<Datum> {
  title: string;
  chart: Chart<Datum>;
  note?: string;
  onPick?(pick: Pick<Datum>): void;
}

function useWidth() {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth((last) => frame.current?.clientWidth || last);
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return { frame, width };
}

/** A press that moves further than this is a drag. */
const STILL_PIXELS = 8;

/**
 * Listens on the frame, because a playing chart is replaced between the press and the release, and
 * the browser then sends no click.
 */
function usePicks<Datum>(onPick: Props<Datum>["onPick"]) {
  const pressed = useRef<{ left: number; top: number; pick: Pick<Datum> }>(undefined);
  return {
    onPointerDownCapture(event: PointerEvent) {
      // Plot would pin its tooltip, and the next press would then report the wrong point.
      event.stopPropagation();
      const svg = (event.currentTarget as Element).firstElementChild as Drawn | null;
      if (!svg || event.button !== 0) return;
      const { clientX: left, clientY: top } = event;
      const box = svg.getBoundingClientRect();
      const invert = (axis: "x" | "y", pixel: number) => Number(svg.scale(axis)?.invert?.(pixel));
      const at = { x: invert("x", left - box.left), y: invert("y", top - box.top) };
      pressed.current = { left, top, pick: { ...at, datum: svg.value ?? undefined } };
    },
    onPointerUp({ clientX, clientY }: PointerEvent) {
      const press = pressed.current;
      pressed.current = undefined;
      const still = press && Math.hypot(clientX - press.left, clientY - press.top) <= STILL_PIXELS;
      if (still) onPick?.(press.pick);
    },
  };
}

export function Figure<Datum>({ title, chart, note, onPick }: Props<Datum>) {
  const { frame, width } = useWidth();
  const picks = usePicks(onPick);
  const [failure, setFailure] = useState<Failure>();
  // Each chart is drawn in a task of its own, so that several do not hold up the page together.
  useEffect(() => {
    if (width === 0) return;
    const timer = setTimeout(() => frame.current?.replaceChildren(draw(chart, width)));
    return () => clearTimeout(timer);
  }, [chart, width, frame]);

  function save(format: "svg" | "png") {
    const svg = frame.current?.querySelector("svg");
    if (!svg) return;
    savePlot(svg, title, chart.legend ?? [], format).catch((error) => setFailure(asFailure(error)));
  }

  return (
    <figure>
      <div class="figure-head">
        <h3>{title}</h3>
        {(["svg", "png"] as const).map((format) => (
          <button
            key={format}
            type="button"
            class="link"
            aria-label={`Save ${format.toUpperCase()}: ${title}`}
            title={`Save as ${format.toUpperCase()}`}
            onClick={() => save(format)}
          >
            {format.toUpperCase()}
          </button>
        ))}
      </div>
      {chart.legend && (
        <ul class="legend">
          {chart.legend.map(({ text, colour, glyph }) => (
            <li key={text}>
              <span aria-hidden="true" style={{ color: colour }}>
                {glyph}
              </span>
              {text}
            </li>
          ))}
        </ul>
      )}
      <div
        ref={frame}
        {...picks}
        class={onPick ? "plot pickable" : "plot"}
        role="img"
        aria-label={`${title}. ${chart.description}`}
      />
      <Problem failure={failure} />
      {note && <figcaption>{note}</figcaption>}
    </figure>
  );
}
