import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { asFailure, type Failure } from "../backend.js";
import { Problem } from "./messages.js";

export interface Answer<T> {
  /** The latest one, which stays while the next is on its way. */
  value?: T;
  failure?: Failure;
  pending: boolean;
}

/**
 * Asks a worker again whenever `inputs` change. One question is out at a time, so a dragged slider
 * skips the values that the worker had no time for.
 */
export function useAnswer<Asked extends Promise<unknown>, T = Awaited<Asked>>(
  ask: () => Asked,
  ...inputs: unknown[]
): Answer<T> {
  const wanted = JSON.stringify(inputs);
  const [last, setLast] = useState<{ to?: string; value?: T; failure?: Failure }>({});
  const waiting = useRef(false);
  useEffect(() => {
    if (waiting.current || last.to === wanted) return;
    waiting.current = true;
    const settle = (outcome: typeof last) => {
      waiting.current = false;
      setLast({ ...outcome, to: wanted });
    };
    ask().then(
      (value) => settle({ value: value as T }),
      (error) => settle({ failure: asFailure(error) }),
    );
  });
  return { value: last.value, failure: last.failure, pending: last.to !== wanted };
}

/** Shows an answer, or why there is none yet. */
export function Answered<T>(props: { to: Answer<T>; children: (value: T) => ComponentChildren }) {
  const { value, failure, pending } = props.to;
  if (failure) return <Problem failure={failure} />;
  if (value === undefined) {
    return (
      <p class="waiting" aria-busy="true">
        Working…
      </p>
    );
  }
  return (
    <div class="answer" aria-busy={pending}>
      {props.children(value)}
    </div>
  );
}
