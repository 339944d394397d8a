import { FileJob } from "../../components/file-job.js";
import { interval } from "../../format.js";
import { baselineName, figuresOf } from "../../scores.js";
import { addRun, type Run } from "../../state/runs.js";
import type { Source } from "../../worker/source.js";
import { RunLabel } from "../run-label.js";

function Untested({ run }: { run: Run }) {
  async function test(source: Source) {
    const remote = await run.remote.testOn(source);
    const { file, settings } = run;
    return {
      remote,
      info: await remote.describe(),
      file,
      settings,
      testing: `Test file ${source.name}`,
    };
  }
  return (
    <>
      <p class="headline">
        This model of {run.info.target} has not been tested yet. Give it rows with known answers
        that it has not learned from.
      </p>
      <FileJob label="Choose a test file" work={test} onDone={addRun} />
    </>
  );
}

export function Headline({ run }: { run: Run }) {
  const { info } = run;
  const [figure] = figuresOf(info.report);
  if (!figure) {
    return (
      <section class="card stack tight" aria-label="Result">
        <Untested run={run} />
        <RunLabel run={run} />
      </section>
    );
  }
  const { format, model, baseline } = figure;
  const better = info.kind === "qfam" ? model.lower > baseline.mean : model.upper < baseline.mean;
  const mean = <strong>{format(model.mean)}</strong>;
  return (
    <section class="card stack tight" aria-label="Result">
      <p class="headline" role="status">
        On rows it had not seen, the model{" "}
        {info.kind === "qfam" ? (
          <>
            predicts {info.target} with an accuracy of {mean}
          </>
        ) : (
          <>
            typically misses {info.target} by an RMSE of {mean}
          </>
        )}{" "}
        (95% interval {interval(model, format)}), against {format(baseline.mean)} for always
        answering {baselineName(info)}.
      </p>
      {!better && (
        <p class="notes">
          That is not clearly better than the baseline. These columns may say little about{" "}
          {info.target}, or there may be too few rows to tell.
        </p>
      )}
      <RunLabel run={run} />
    </section>
  );
}
