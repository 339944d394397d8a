import { Answered, useAnswer } from "../../components/answer.js";
import { Figure } from "../../components/figure.js";
import { sampleNote } from "../../format.js";
import { centresChart } from "../../plots/centres.js";
import { contextsChart } from "../../plots/contexts.js";
import { explainRow, type Run, subject } from "../../state/runs.js";
import { TwoColumns } from "./two-columns.js";

function Centres({ run: { remote }, x, y }: { run: Run; x: string; y: string }) {
  const answer = useAnswer(() => remote.iim.centres(x, y), x, y);
  return (
    <Answered to={answer}>
      {(view) => (
        <Figure
          title="Where the rules sit"
          chart={centresChart(view)}
          note={`Each large mark is the centre of a rule, found by clustering the rows of one context (CFCM). Click a centre or a row to have it explained. ${sampleNote(view.shown, view.total)}`}
          onPick={async ({ datum }) => {
            if (!datum) return;
            if (!("rule" in datum)) return explainRow(await remote.row(datum));
            subject.value = {
              title: `The centre of rule ${datum.index + 1}`,
              cells: datum.rule.centre,
            };
          }}
        />
      )}
    </Answered>
  );
}

export function IimInside({ run }: { run: Run }) {
  const { remote, info } = run;
  const answer = useAnswer(() => Promise.all([remote.iim.rules(), remote.iim.residuals()]));
  if (info.size === 0) {
    return <p class="card empty">This model is its global formula alone, with no local rules.</p>;
  }
  return (
    <>
      <div class="card">
        <Answered to={answer}>
          {([{ contexts, link }, { residuals, shown, total }]) => (
            <Figure
              title="Contexts over the errors"
              // Under a link the contexts are on its scale, and the errors are not.
              chart={contextsChart(
                contexts,
                link === "identity" ? residuals.map(({ before }) => before) : [],
              )}
              note={`The global formula's errors are cut into overlapping ranges, the contexts, and each gets rules of its own. ${link === "identity" ? `The grey bars count the errors. ${sampleNote(shown, total)}` : `They are on the ${link} scale.`}`}
            />
          )}
        </Answered>
      </div>
      <div class="card">
        <TwoColumns run={run}>{(x, y) => <Centres {...{ run, x, y }} />}</TwoColumns>
      </div>
    </>
  );
}
