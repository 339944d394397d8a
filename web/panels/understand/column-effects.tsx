import type { Importance } from "granulearn";
import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { named, Select } from "../../components/fields.js";
import { Figure } from "../../components/figure.js";
import { usePage } from "../../components/tables.js";
import { sampleNote } from "../../format.js";
import { COLOURS } from "../../plots/chart.js";
import { dependenceChart } from "../../plots/dependence.js";
import { importanceChart } from "../../plots/importance.js";
import type { Run } from "../../state/runs.js";

interface Props {
  run: Run;
  ranked: Importance[];
}

function Ranking({ run, ranked, sample }: Props & { sample: string }) {
  const { shown, pager } = usePage(ranked, 15, "columns");
  return (
    <div class="card stack">
      <Figure
        title="Column importance"
        chart={importanceChart(shown, run.info.kind === "qfam" ? "accuracy" : "rmse")}
        note={`How much worse the model does when one column is shuffled. Columns that say the same thing share the credit. ${sample}`}
      />
      {pager}
    </div>
  );
}

function Dependence({ run: { remote, info }, ranked }: Props) {
  const names = ranked.map(({ column }) => column);
  const [name = "", choose] = useState(names[0]);
  const classes = usePage(info.classes, COLOURS, "classes");
  const answer = useAnswer(async () => {
    const type = info.inputs.find((input) => input.name === name)?.type ?? "number";
    return { column: { name, type }, ...(await remote.dependence(name)) };
  }, name);
  return (
    <div class="card stack">
      <Select label="Effect of" choices={named(names)} value={name} onChange={choose} />
      <Answered to={answer}>
        {({ column, steps, shown, total }) => (
          <Figure
            title="Partial dependence"
            chart={dependenceChart(steps, column, info.target, classes)}
            note={`The average prediction when this column is set to each value in every row. It shows what the model does, not what causes what. ${sampleNote(shown, total)}`}
          />
        )}
      </Answered>
      {classes.pager}
    </div>
  );
}

export function ColumnEffects({ run }: { run: Run }) {
  const importance = useAnswer(() => run.remote.importance());
  return (
    <Answered to={importance}>
      {({ ranked, shown, total }) => (
        <div class="pair">
          <Ranking run={run} ranked={ranked} sample={sampleNote(shown, total)} />
          <Dependence run={run} ranked={ranked} />
        </div>
      )}
    </Answered>
  );
}
