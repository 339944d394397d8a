import * as Plot from "@observablehq/plot";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { asFailure, type Failure } from "../backend.js";
import type { Chart } from "../plots/chart.js";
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

function draw<Datum>(chart: Chart<Datum>, width: number, onPick: Props<Datum>["onPick"]) {
  const svg = Plot.plot({ width, ...chart.plot(width) });
  // The policy forbids inline style sheets; styles/plots.css has the same rules.
  svg.querySelector("style")?.remove();
  svg.removeAttribute("font-size");
  svg.removeAttribute("font-family");
  svg.setAttribute("aria-hidden", "true");
  // Plot would pin its tooltip on a press, and the next click would then report the wrong point.
  svg.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), true);
  svg.addEventListener("click", (event) => {
    const { clientX, clientY } = event as MouseEvent;
    const { left, top } = svg.getBoundingClientRect();
    const invert = (axis: "x" | "y", pixel: number) => Number(svg.scale(axis)?.invert?.(pixel));
    const datum = svg.value ?? undefined;
    onPick?.({ x: invert("x", clientX - left), y: invert("y", clientY - top), datum });
  });
  return svg;
}

export function Figure<Datum>({ title, chart, note, onPick }: Props<Datum>) {
  const { frame, width } = useWidth();
  const [failure, setFailure] = useState<Failure>();
  useLayoutEffect(() => {
    if (width > 0) frame.current?.replaceChildren(draw(chart, width, onPick));
  }, [chart, width, onPick, frame]);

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
        class={onPick ? "plot pickable" : "plot"}
        role="img"
        aria-label={`${title}. ${chart.description}`}
      />
      <Problem failure={failure} />
      {note && <figcaption>{note}</figcaption>}
    </figure>
  );
}
