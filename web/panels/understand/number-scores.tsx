import { Answered, useAnswer } from "../../components/answer.js";
import { Card } from "../../components/card.js";
import { Figure } from "../../components/figure.js";
import { RowsTable } from "../../components/rows-table.js";
import { sampleNote } from "../../format.js";
import { actualPredictedChart } from "../../plots/actual-predicted.js";
import { residualsChart } from "../../plots/residuals.js";
import { explainRow, type Run } from "../../state/runs.js";
import { OverTime } from "./over-time.js";

export function NumberScores({ run }: { run: Run }) {
  const { remote, info } = run;
  const time = info.report?.split?.orderBy;
  const heldOut = useAnswer(() => remote.heldOut.points());
  const errors = useAnswer(() => remote.iim.residuals());
  return (
    <>
      {time && <OverTime run={run} column={time} />}
      <div class="pair">
        <div class="card">
          <Answered to={heldOut}>
            {({ points, total }) => (
              <Figure
                title="Actual against predicted"
                chart={actualPredictedChart(points, info.target, info.spread)}
                note={`Unseen rows; perfect predictions lie on the dashed line. Click a point to have it explained. ${sampleNote(points.length, total)}`}
                onPick={async ({ datum }) =>
                  datum && explainRow(await remote.heldOut.row(datum.row))
                }
              />
            )}
          </Answered>
        </div>
        <div class="card">
          <Answered to={errors}>
            {({ residuals, shown, total }) => (
              <Figure
                title="Residuals before and after"
                chart={residualsChart(residuals)}
                note={`The finished model's errors, on rows that it may have learned from. The narrower the peak, the more the local rules help. ${sampleNote(shown, total)}`}
              />
            )}
          </Answered>
        </div>
      </div>
      <Card
        title="Largest errors"
        lead="The unseen rows that it missed by most. Mistakes in the data often show up here."
      >
        <RowsTable
          label="Rows by size of error"
          target={info.target}
          spread={info.spread}
          load={(start, count) => remote.heldOut.page("worst", start, count)}
          onExplain={explainRow}
        />
      </Card>
    </>
  );
}
