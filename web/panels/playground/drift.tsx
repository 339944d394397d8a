import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { Select } from "../../components/fields.js";
import { Figure } from "../../components/figure.js";
import { percent } from "../../format.js";
import { arenaChart } from "../../plots/arena.js";
import { driftChart } from "../../plots/drift.js";
import { DRIFT_ROWS, DRIFT_STEP, DRIFTS, type Drift } from "../../samples/toys.js";
import { Replay, useReplay } from "./replay.js";
import { choicesOf, playgroundBackend } from "./shared.js";

const STEPS = Array.from({ length: DRIFT_ROWS / DRIFT_STEP }, (_, step) => (step + 1) * DRIFT_STEP);

const CONTESTANTS = [
  ["steady", "Never forgets", "Every row that it has met counts the same."],
  [
    "adapting",
    "Forgets when it must",
    "The default: it watches its own mistakes, and leans on recent rows when they rise.",
  ],
] as const;

export function DriftPlayground({ visible }: { visible: boolean }) {
  const [drift, setDrift] = useState<Drift>("turning");
  const replay = useReplay(STEPS, 0);
  const answer = useAnswer(
    async () => (await playgroundBackend()).driftFrame(drift, replay.step),
    drift,
    replay.step,
  );
  return (
    <div class="split plots-first">
      <section class="card stack" aria-label="Drift settings">
        <Select
          label="The rule"
          choices={choicesOf(DRIFTS)}
          value={drift}
          onChange={(chosen) => {
            setDrift(chosen);
            replay.setStep(0);
          }}
        />
      </section>
      <section class="card stack" aria-label="Two memories">
        <header>
          <h2>Following a rule that changes</h2>
          <p class="lead">
            Press Play. The points are the latest rows, and the background is each model's answer.
          </p>
        </header>
        <Replay replay={replay} ready={visible && !answer.pending} />
        <Answered to={{ ...answer, pending: answer.pending && !replay.playing }}>
          {(frame) => (
            <>
              <div class="duel">
                {CONTESTANTS.map(([id, title, note]) => (
                  <div key={id} class="stack tight">
                    <Figure
                      {...{ title, note }}
                      chart={arenaChart(frame[id], frame.latest, [], {
                        boxes: false,
                        points: true,
                      })}
                    />
                    <p class="verdict">
                      <strong>{percent(frame[id].accuracy)}</strong> right on new points
                    </p>
                  </div>
                ))}
              </div>
              <Figure title="As the rows arrive" chart={driftChart(frame.history, DRIFT_ROWS)} />
            </>
          )}
        </Answered>
      </section>
    </div>
  );
}
