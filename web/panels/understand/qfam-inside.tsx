import { useState } from "preact/hooks";
import { type Axis, cellAt, nearest, type Point } from "../../axis.js";
import { Answered, useAnswer } from "../../components/answer.js";
import { Radios, Slider } from "../../components/fields.js";
import { Figure } from "../../components/figure.js";
import { sampleNote } from "../../format.js";
import { decisionMapChart } from "../../plots/decision-map.js";
import { growthChart } from "../../plots/growth.js";
import { explainRow, type Run, subject } from "../../state/runs.js";
import type { decisionMap, MapChoice } from "../../worker/plane.js";
import { TwoColumns } from "./two-columns.js";

const within = ({ domain: [low, high] }: Axis, position: number) =>
  position > low && position < high;

type MapView = ReturnType<typeof decisionMap>;

/** Explains the very row that gave the background its colour at this spot. */
async function explainSpot(run: Run, map: MapView, others: MapChoice["others"], at: Point) {
  if (!within(map.x, at.x) || !within(map.y, at.y)) return;
  const neighbour = others === "nearest" && nearest(map, at);
  const { [run.info.target]: _, ...rest } =
    (neighbour && (await run.remote.row(neighbour))?.cells) || map.typical;
  const spot = { [map.x.name]: cellAt(map.x, at.x), [map.y.name]: cellAt(map.y, at.y) };
  const parts = Object.entries(spot).map(([name, cell]) => `${name} ${cell}`);
  subject.value = { title: parts.join(", "), cells: { ...rest, ...spot } };
}

function DecisionMap({ run, x, y }: { run: Run; x: string; y: string }) {
  const { remote, info } = run;
  const [boxCount, setBoxCount] = useState(30);
  const [others, setOthers] = useState<MapChoice["others"]>("nearest");
  const answer = useAnswer(() => remote.qfam.decisionMap({ x, y, others }), x, y, others);
  return (
    <Answered to={answer}>
      {(map) => (
        <>
          <Figure
            title="Decision map"
            chart={decisionMapChart(
              { ...map, boxes: map.pieces.slice(0, boxCount).flat() },
              info.classes,
            )}
            note={`The background is the model's answer. Click a row or any spot to have it explained. ${sampleNote(map.shown, map.total)}`}
            onPick={async (pick) =>
              pick.datum
                ? explainRow(await remote.row(pick.datum))
                : explainSpot(run, map, others, pick)
            }
          />
          <div class="pair">
            <Slider
              label="Boxes to show"
              hint="The busiest of one network. The stronger the colour, the higher a box's rating (its Q-value), which rises each time it wins a row of its class."
              min={0}
              max={map.pieces.length}
              step={1}
              value={Math.min(boxCount, map.pieces.length)}
              onChange={setBoxCount}
            />
            {info.inputs.length > 2 && (
              <Radios<MapChoice["others"]>
                label="In the background, the other columns are"
                choices={[
                  ["nearest", "As in the nearest row"],
                  ["typical", "Fixed at their typical values"],
                ]}
                value={others}
                onChange={setOthers}
              />
            )}
          </div>
        </>
      )}
    </Answered>
  );
}

export function QfamInside({ run }: { run: Run }) {
  const growth = useAnswer(() => run.remote.qfam.growth());
  return (
    <>
      <div class="card">
        <TwoColumns run={run}>{(x, y) => <DecisionMap {...{ run, x, y }} />}</TwoColumns>
      </div>
      <div class="card">
        <Answered to={growth}>
          {(steps) => (
            <Figure
              title="Growth of the boxes"
              chart={growthChart(steps)}
              note="Counted over all the networks. A box is added when a row fits none that exists. A curve that levels off means that new rows hold few surprises."
            />
          )}
        </Answered>
      </div>
    </>
  );
}
