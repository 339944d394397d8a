import { useState } from "preact/hooks";
import type { Point } from "../../axis.js";
import { Answered, useAnswer } from "../../components/answer.js";
import { Select, Slider } from "../../components/fields.js";
import { Figure } from "../../components/figure.js";
import { amount } from "../../format.js";
import { choiceText } from "../../option-words.js";
import { contextsChart } from "../../plots/contexts.js";
import { correctionsChart } from "../../plots/corrections.js";
import { curveChart } from "../../plots/curve.js";
import { CURVES } from "../../samples/toys.js";
import type { CurveSettings } from "../../worker/playground.js";
import { choicesOf, OwnPoints, playgroundBackend } from "./shared.js";

const START: CurveSettings = {
  curve: "bumps",
  noise: 0.03,
  global: "linear",
  local: "anfn",
  contexts: 4,
  clusters: 3,
  added: [],
};

const worded = <T extends string>(...choices: T[]) =>
  choices.map((choice) => [choice, choiceText(choice)] as const);

export function CurvePlayground() {
  const [settings, setSettings] = useState(START);
  const change = (part: Partial<CurveSettings>) => setSettings({ ...settings, ...part });
  const answer = useAnswer(async () => (await playgroundBackend()).curveFrame(settings), settings);

  function add({ x, y }: Point) {
    if (x >= 0 && x <= 1 && Math.abs(y - 0.5) <= 0.6)
      change({ added: [...settings.added, { x, y }] });
  }

  return (
    <div class="split plots-first">
      <section class="card stack" aria-label="Curve settings">
        <Select
          label="Curve"
          choices={choicesOf(CURVES)}
          value={settings.curve}
          onChange={(curve) => change({ curve, added: [] })}
        />
        <Slider
          label="Scatter (noise)"
          min={0}
          max={0.15}
          step={0.01}
          value={settings.noise}
          onChange={(noise) => change({ noise })}
        />
        <Select
          label="Global formula"
          choices={worded("linear", "quadratic")}
          value={settings.global}
          onChange={(global) => change({ global })}
        />
        <Select
          label="Local rules"
          choices={worded("anfn", "rbf", "linguistic")}
          value={settings.local}
          onChange={(local) => change({ local })}
        />
        <Slider
          label="Error ranges (contexts, p)"
          min={2}
          max={7}
          step={1}
          value={settings.contexts}
          onChange={(contexts) => change({ contexts })}
        />
        <Slider
          label="Rules per range (clusters, c)"
          min={1}
          max={6}
          step={1}
          value={settings.clusters}
          onChange={(clusters) => change({ clusters })}
        />
        <OwnPoints
          count={settings.added.length}
          onAdd={add}
          onClear={() => change({ added: [] })}
        />
      </section>
      <Answered to={answer}>
        {(frame) => (
          <>
            <div class="card">
              <Figure
                title="A formula, then corrections"
                chart={curveChart(frame, settings.added)}
                note={`The formula catches the trend, and local rules make up what it misses. RMSE on these points: ${amount(frame.rmse)}. Click to add a point.`}
                onPick={add}
              />
            </div>
            <div class="pair">
              <div class="card">
                <Figure
                  title="Contexts"
                  chart={contextsChart(
                    frame.contexts,
                    frame.rows.map(({ y, global }) => y - global),
                  )}
                  note="The formula's errors are cut into overlapping ranges."
                />
              </div>
              <div class="card">
                <Figure
                  title="Local corrections"
                  chart={correctionsChart(frame)}
                  note="Each range gets rules where its errors occur. The line is what they add together."
                />
              </div>
            </div>
          </>
        )}
      </Answered>
    </div>
  );
}
