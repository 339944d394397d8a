import { useState } from "preact/hooks";
import { type Axis, cellAt } from "../../axis.js";
import { Answered, useAnswer } from "../../components/answer.js";
import { Checkbox } from "../../components/fields.js";
import { Figure } from "../../components/figure.js";
import { count, sampleNote } from "../../format.js";
import { decisionMapChart } from "../../plots/decision-map.js";
import { growthChart } from "../../plots/growth.js";
import { explainRow, type Run, subject } from "../../state/runs.js";
import { TwoColumns } from "./two-columns.js";

const within = ({ domain: [low, high] }: Axis, position: number) =>
  position > low && position < high;

function DecisionMap({ run, x, y }: { run: Run; x: string; y: string }) {
  const { remote, info } = run;
  const [withBoxes, setWithBoxes] = useState(true);
  const answer = useAnswer(() => remote.decisionMap(x, y), x, y);
  return (
    <Answered to={answer}>
      {(map) => (
        <>
          <Figure
            title="Decision map"
            chart={decisionMapChart(withBoxes ? map : { ...map, boxes: [] }, info.classes)}
            note={[
              `The background is the model's answer${info.inputs.length > 2 ? " with every other column at its typical value" : ""}.`,
              "Click a row or any spot to have it explained.",
              sampleNote(map.shown, map.total),
            ].join(" ")}
            onPick={async (pick) => {
              if (pick.datum) return explainRow(await remote.row(pick.datum.index));
              if (!within(map.x, pick.x) || !within(map.y, pick.y)) return;
              const spot = {
                [map.x.name]: cellAt(map.x, pick.x),
                [map.y.name]: cellAt(map.y, pick.y),
              };
              const title = Object.entries(spot)
                .map(([name, cell]) => `${name} ${cell}`)
                .join(", ");
              subject.value = { title, cells: { ...map.typical, ...spot } };
            }}
          />
          <Checkbox
            label="Show the boxes"
            hint={`The ${count(map.boxCount, "busiest box", "busiest boxes")} of one voting network. The stronger the colour, the better a box's record (its Q-value).`}
            value={withBoxes}
            onChange={setWithBoxes}
          />
        </>
      )}
    </Answered>
  );
}

export function QfamInside({ run }: { run: Run }) {
  const growth = useAnswer(() => run.remote.growth());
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
              note="A box is added when a row fits none that exists. A curve that levels off means that new rows hold few surprises."
            />
          )}
        </Answered>
      </div>
    </>
  );
}
