import type { Note } from "granulearn";
import { FileJob } from "../../components/file-job.js";
import { Notes } from "../../components/messages.js";
import { interval } from "../../format.js";
import { KINDS } from "../../kinds.js";
import { figuresOf } from "../../scores.js";
import { type Source, titleOf } from "../../source.js";
import { describeSession, type Run, updateRun } from "../../state/runs.js";
import { RunLabel } from "../run-label.js";

/** These stand beside the score that they affect. */
export function bearsOnScore({ code }: Note): boolean {
  return ["target_leak", "copied_rows", "time_series", "grouped_rows", "seen_rows"].includes(code);
}

function Untested({ run }: { run: Run }) {
  async function test(source: Source) {
    const session = await describeSession(await run.remote.testOn(source));
    return { ...session, testing: `Test file ${titleOf(source)}` };
  }
  return (
    <>
      <p class="headline">
        This model of {run.info.target} has not been tested yet. Give it rows with known answers
        that it has not learned from.
      </p>
      <FileJob
        label="Choose a test file"
        learned={run.snapshot.learned.map(({ source }) => source)}
        work={test}
        onDone={(tested) => updateRun(run.key, tested)}
      />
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
  const { format, claim, lowerIsBetter, model, baseline } = figure;
  const better = lowerIsBetter ? model.upper < baseline.mean : model.lower > baseline.mean;
  return (
    <section class="card stack tight" aria-label="Result">
      <p class="headline" role="status">
        On {info.report?.split?.orderBy && "later "}rows it had not seen, the model{" "}
        {claim?.(info.target, info.report && "rarest" in info.report ? info.report.rarest : "")}{" "}
        <strong>{format(model.mean)}</strong> (95% interval {interval(model, format)}), against{" "}
        {format(baseline.mean)} for{" "}
        {figure.against ?? `always answering ${KINDS[info.kind].baseline}`}.
      </p>
      <Notes title="Take care" warning notes={info.notes.filter(bearsOnScore)} />
      {!better && (
        <p class="notes">
          That is not clearly better than the baseline. These columns may say little about{" "}
          {info.target}, or there may be too few rows to tell.
        </p>
      )}
      {info.search?.sawTestRows && (
        <p class="notes">
          Tuning chose the settings on most of these rows, which flatters the score a little.
        </p>
      )}
      <RunLabel run={run} />
    </section>
  );
}
