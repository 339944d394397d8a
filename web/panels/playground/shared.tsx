import { useState } from "preact/hooks";
import type { Point } from "../../axis.js";
import { startBackend } from "../../backend.js";
import { Slider } from "../../components/fields.js";

let started: ReturnType<typeof startBackend> | undefined;

/** A worker of its own, so that the playground stays lively while the workbench trains. */
export function playgroundBackend() {
  started ??= startBackend();
  return started;
}

export function choicesOf<Key extends string>(toys: Record<Key, { name: string }>) {
  return (Object.keys(toys) as Key[]).map((key) => [key, toys[key].name] as const);
}

/** The keyboard's way to do what a click on the plot does. */
export function OwnPoints(props: { count: number; onAdd(point: Point): void; onClear(): void }) {
  const [point, setPoint] = useState({ x: 0.5, y: 0.5 });
  const range = { min: 0, max: 1, step: 0.05 };
  return (
    <>
      <details>
        <summary>Add a point by position</summary>
        <div class="stack tight">
          <Slider
            label="Across"
            {...range}
            value={point.x}
            onChange={(x) => setPoint({ ...point, x })}
          />
          <Slider
            label="Up"
            {...range}
            value={point.y}
            onChange={(y) => setPoint({ ...point, y })}
          />
          <button type="button" onClick={() => props.onAdd(point)}>
            Add the point
          </button>
        </div>
      </details>
      {props.count > 0 && (
        <button type="button" onClick={props.onClear}>
          Remove my points ({props.count})
        </button>
      )}
    </>
  );
}
