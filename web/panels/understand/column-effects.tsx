import type { Importance } from "granulearn";
import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { Select } from "../../components/fields.js";
import { Figure } from "../../components/figure.js";
import { usePage } from "../../components/tables.js";
import { count, sampleNote } from "../../format.js";
import { KINDS } from "../../kinds.js";
import { COLOURS } from "../../plots/chart.js";
import { dependenceChart } from "../../plots/dependence.js";
import { importanceChart } from "../../plots/importance.js";
import type { Run } from "../../state/runs.js";
import type { Column } from "../../worker/column-effects.js";
import { GlobalStage } from "./global-stage.js";

/** The axis of importance spans at least this share of the baseline's loss. */
const LEAST_SCALE = 0.25;

function Ranking({
  run: { info },
  ranked,
  rows,
}: {
  run: Run;
  ranked: Importance[];
  rows: string;
}) {
  const measured = ranked.filter((column) => column.measured);
  const { shown, pager } = usePage(measured, 15, "columns");
  const { name, metric } = KINDS[info.kind].loss;
  const baseline = new Map(Object.entries(info.report?.baseline ?? {})).get(metric)?.mean ?? 0;
  const screened = ranked.length - measured.length;
  return (
    <>
      <Figure
        title="Column importance"
        chart={importanceChart(shown, measured, { name, least: LEAST_SCALE * baseline })}
        note={`How much worse it does when one column is shuffled, with a 95% interval. Measured on ${rows}. Columns that say the same thing share the credit.${screened > 0 ? ` A quick screen passed over ${count(screened, "column")}.` : ""}`}
      />
      {pager}
    </>
  );
}

function Importances({ run }: { run: Run }) {
  const answer = useAnswer(() => run.remote.effects.importance());
  return <Answered to={answer}>{(found) => <Ranking run={run} {...found} />}</Answered>;
}

function Dependence({ run: { remote, info }, axes }: { run: Run; axes: [Column, ...Column[]] }) {
  const [chosen, choose] = useState(axes[0]);
  const classes = usePage(info.classes, COLOURS, "classes");
  const answer = useAnswer(() => remote.effects.dependence(chosen), chosen);
  return (
    <div class="card stack">
      <Select
        label="Effect of"
        choices={axes.map((axis) => [axis, axis.name])}
        value={chosen}
        onChange={choose}
      />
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
  const { report } = run.info;
  const [first, ...others] = useAnswer(() => run.remote.effects.axes()).value ?? [];
  return (
    <>
      <div class="pair">
        <div class="card stack">
          {report ? (
            <Importances run={run} />
          ) : (
            <p class="empty">
              To see which columns matter, give it a test file above. On rows that it has learned,
              even noise seems to matter.
            </p>
          )}
        </div>
        {first && <Dependence run={run} axes={[first, ...others]} />}
      </div>
      <GlobalStage run={run} />
    </>
  );
}
