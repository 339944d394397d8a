import { useState } from "preact/hooks";
import type { Point } from "../../axis.js";
import { Answered, useAnswer } from "../../components/answer.js";
import { Checkbox, Radios, Select, Slider } from "../../components/fields.js";
import { Figure } from "../../components/figure.js";
import { count, percent } from "../../format.js";
import { arenaChart } from "../../plots/arena.js";
import { PROBLEMS } from "../../samples/toys.js";
import type { BoxesSettings } from "../../worker/playground.js";
import { Replay, useReplay } from "./replay.js";
import { choicesOf, OwnPoints, playgroundBackend } from "./shared.js";

/** The rows that have arrived at each step of the replay: few at first, when each one shows. */
const STEPS = Array.from({ length: 81 }, (_, step) => Math.round(4 + step + 1.1121 ** step)).with(
  -1,
  5000,
);

// The paper's experiment: Pourpanah, Lim and Hao (2018), section 5.1.
const START: Omit<BoxesSettings, "rows"> = {
  problem: "circle",
  noise: 0.1,
  vigilance: 0.9,
  choiceWeight: 0.95,
  added: [],
};

const CONTESTANTS = [
  ["fam", "Fuzzy ARTMAP (FAM)", "Trusts every box alike, even one that a wrong label made."],
  [
    "qfam",
    "Rated boxes (QFAM)",
    "The same boxes, but those with a high rating (stronger colour) win.",
  ],
] as const;

export function BoxesPlayground({ visible }: { visible: boolean }) {
  const [settings, setSettings] = useState(START);
  const replay = useReplay(STEPS, STEPS.length - 1);
  const [layers, setLayers] = useState({ boxes: true, points: true });
  const [label, setLabel] = useState(1);
  const { rows, playing } = replay;
  const change = (part: Partial<BoxesSettings>) => setSettings({ ...settings, ...part });
  const answer = useAnswer(
    async () => (await playgroundBackend()).boxesFrame({ ...settings, rows }),
    settings,
    rows,
  );

  function add({ x, y }: Point) {
    change({ added: [...settings.added, { x, y, label, after: rows }] });
  }

  return (
    <div class="split plots-first">
      <section class="card stack" aria-label="Settings">
        <Select
          label="Problem"
          choices={choicesOf(PROBLEMS)}
          value={settings.problem}
          onChange={(problem) => change({ problem, added: [] })}
        />
        <Slider
          label="Wrong labels (noise)"
          min={0}
          max={0.3}
          step={0.01}
          text={`${Math.round(100 * settings.noise)}%`}
          value={settings.noise}
          onChange={(noise) => change({ noise })}
        />
        <Slider
          label="Box tightness (vigilance, ρ)"
          min={0}
          max={0.98}
          step={0.01}
          value={settings.vigilance}
          onChange={(vigilance) => change({ vigilance })}
        />
        <Slider
          label="Match against rating (lambda, λ)"
          hint="At 1, QFAM ignores its ratings and is FAM."
          min={0.5}
          max={1}
          step={0.01}
          value={settings.choiceWeight}
          onChange={(choiceWeight) => change({ choiceWeight })}
        />
        <div class="actions">
          <Checkbox
            label="Boxes"
            value={layers.boxes}
            onChange={(boxes) => setLayers({ ...layers, boxes })}
          />
          <Checkbox
            label="Latest rows"
            value={layers.points}
            onChange={(points) => setLayers({ ...layers, points })}
          />
        </div>
        <Radios
          label="A click on a plot adds"
          choices={[
            [0, "● a blue point"],
            [1, "▲ an orange point"],
          ]}
          value={label}
          onChange={setLabel}
        />
        <OwnPoints
          count={settings.added.length}
          onAdd={add}
          onClear={() => change({ added: [] })}
        />
      </section>
      <section class="card stack" aria-label="FAM beside QFAM">
        <header>
          <h2>Learning in one pass</h2>
          <p class="lead">
            Each row either stretches a nearby box of its class or starts a new one. Wrong labels
            start boxes too, and QFAM learns not to trust them.
          </p>
        </header>
        <Replay replay={replay} ready={visible && !answer.pending} />
        <Answered to={{ ...answer, pending: answer.pending && !playing }}>
          {(frame) => (
            <div class="duel">
              {CONTESTANTS.map(([id, title, note]) => (
                <div key={id} class="stack tight">
                  <Figure
                    title={title}
                    note={note}
                    chart={arenaChart(frame[id], frame.latest, settings.added, layers)}
                    onPick={add}
                  />
                  <p class="verdict">
                    <strong>{percent(frame[id].accuracy)}</strong> right on new points, with{" "}
                    {count(frame[id].boxes.length, "box", "boxes")}
                  </p>
                </div>
              ))}
            </div>
          )}
        </Answered>
      </section>
    </div>
  );
}
