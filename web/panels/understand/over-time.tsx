import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { Figure } from "../../components/figure.js";
import { Pager } from "../../components/tables.js";
import { overTimeChart } from "../../plots/over-time.js";
import { explainRow, type Run } from "../../state/runs.js";

/** More than these at once would hide a daily or weekly pattern. */
const ROWS = 240;

export function OverTime({ run: { remote, info }, column }: { run: Run; column: string }) {
  const [start, setStart] = useState(0);
  const answer = useAnswer(() => remote.heldOut.overTime(column, start, ROWS), start);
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
            <Pager of="rows in time" {...{ start, total }} size={ROWS} onChange={setStart} />
          </>
        )}
      </Answered>
    </div>
  );
}
