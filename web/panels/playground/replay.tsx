import { useEffect, useState } from "preact/hooks";
import { Slider } from "../../components/fields.js";
import { amount } from "../../format.js";

const STEP_MS = 90;

/** Steps through rows as they arrive. `steps` has how many have come at each. */
export function useReplay(steps: readonly number[], first: number) {
  const [step, setStep] = useState(first);
  const [playing, setPlaying] = useState(false);
  return { steps, step, setStep, playing, setPlaying, rows: steps[step] ?? 0 };
}

/** It goes on only while it is `ready`: in sight, and with the last step drawn. */
export function Replay({
  replay,
  ready,
}: {
  replay: ReturnType<typeof useReplay>;
  ready: boolean;
}) {
  const { steps, step, setStep, playing, setPlaying, rows } = replay;
  const last = steps.length - 1;
  useEffect(() => {
    if (!playing || !ready) return;
    const timer = setTimeout(() => (step < last ? setStep(step + 1) : setPlaying(false)), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, ready, step, last, setStep, setPlaying]);
  return (
    <div class="replay">
      <button
        type="button"
        class="primary"
        onClick={() => {
          if (!playing && step === last) setStep(0);
          setPlaying(!playing);
        }}
      >
        {playing ? "Pause" : "Play"}
      </button>
      <Slider
        label="Rows so far"
        min={0}
        max={last}
        step={1}
        text={amount(rows)}
        value={step}
        onChange={setStep}
      />
    </div>
  );
}
