import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { Figure } from "../../components/figure.js";
import { Pager } from "../../components/tables.js";
import { overTimeChart } from "../../plots/over-time.js";
import { explainRow, type Run } from "../../state/runs.js";

/** More than these at once would hide a daily or weekly pattern. */
const MOST_ROWS = 240;

export function OverTime({ run: { remote, info }, column }: { run: Run; column: string }) {
  const rows = info.report?.rows ?? 0;
  const stretches = Math.ceil(rows / MOST_ROWS);
  const size = Math.ceil(rows / stretches);
  // The latest rows say most about those to come.
  const [start, setStart] = useState(size * Math.floor((rows - 1) / size));
  const answer = useAnswer(() => remote.heldOut.overTime(column, start, size), start);
  return (
    <div class="card">
      <Answered to={answer}>
        {({ moments, type, total }) => (
          <>
            <Figure
              title="Over time"
              chart={overTimeChart(moments, { name: column, type }, info.target, info.spread)}
              note="Each stretch was predicted by a model that had learned only from earlier rows. Click a point to have it explained."
              onPick={async ({ datum }) => datum && explainRow(await remote.heldOut.row(datum.row))}
            />
            <Pager of="rows in time" {...{ start, total }} size={size} onChange={setStart} />
          </>
        )}
      </Answered>
    </div>
  );
}
