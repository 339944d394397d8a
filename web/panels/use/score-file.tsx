import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { Card } from "../../components/card.js";
import { Checkbox, Select } from "../../components/fields.js";
import { FileJob } from "../../components/file-job.js";
import { JobProgress, Notes, Problem } from "../../components/messages.js";
import { Pager } from "../../components/tables.js";
import { download, withoutExtension } from "../../download.js";
import { amount, count } from "../../format.js";
import { Job } from "../../job.js";
import { KINDS } from "../../kinds.js";
import { decisionText } from "../../scores.js";
import { readingOf, type Source, titleOf } from "../../source.js";
import { addRun, changeUse, describeSession, type Run } from "../../state/runs.js";
import type { Filter, Fix, ScoringChoice } from "../../worker/scoring.js";
import { ScoredRows } from "./scored-rows.js";

const ROWS = 6;
/** Beyond these rows, finding every row's reasons takes long enough to be a choice. */
const QUICK_ROWS = 2000;

interface Props {
  run: Run;
  choice: ScoringChoice;
}

function Download({ run, choice, rows }: Props & { rows: number }) {
  const [job] = useState(() => new Job());
  const [guarded, setGuarded] = useState(0);
  const [reasons, setReasons] = useState(true);
  async function start() {
    const copy = await job.run((port) => run.remote.scoring.download(choice, reasons, port));
    if (!copy) return;
    download(copy.csv, `${withoutExtension(choice.source.name)}-predictions.csv`);
    setGuarded(copy.guarded);
  }
  return (
    <>
      <div class="actions">
        <button type="button" class="primary" onClick={start}>
          Download the predictions
        </button>
        <span role="status">
          Scored {count(rows, "row")} of {titleOf(choice.source)}.{" "}
          {choice.decision && decisionText(choice.decision)}
        </span>
      </div>
      {rows > QUICK_ROWS && (
        <Checkbox
          label="With each row's reasons"
          hint="Much quicker without."
          value={reasons}
          onChange={setReasons}
        />
      )}
      <JobProgress job={job} label="Finding each row's reasons" />
      <Problem failure={job.failure.value} reveal />
      {guarded > 0 && (
        <p class="notes" role="status">
          A spreadsheet would run {count(guarded, "cell")} as formulas, so the download has an
          apostrophe in front of each.
        </p>
      )}
    </>
  );
}

function Fixes({ run, choice, changed }: Props & { changed: number }) {
  const [job] = useState(() => new Job());
  const { source, fixes } = choice;
  const keep = () =>
    job.run(async () => {
      const rows = await run.remote.scoring.fixedRows(choice);
      await addRun(
        {
          ...(await describeSession(await run.remote.withFixes(choice))),
          origin: run.origin,
          lessons: [...run.lessons, { fixed: rows }],
          settings: `Run ${run.id}, with ${count(fixes.length, "answer")} fixed`,
        },
        { ...run.use.value, scoring: { source, fixes: [] } },
      );
    });
  return (
    <div class="notes stack tight">
      <p role="status">
        You fixed {count(fixes.length, "answer")}, and {count(changed - fixes.length, "other row")}{" "}
        changed too. The download has the new answers. Run {run.id} itself is as it was.
      </p>
      <div class="actions">
        <button type="button" onClick={keep}>
          Keep the fixes as a new run
        </button>
        <button
          type="button"
          onClick={() => changeUse(run, { scoring: { source, fixes: fixes.slice(0, -1) } })}
        >
          Undo the last fix
        </button>
      </div>
      <Problem failure={job.failure.value} reveal />
    </div>
  );
}

function Scored({ run, choice }: Props) {
  const [view, setView] = useState<{ filter: Filter; start: number }>({ filter: "all", start: 0 });
  const { source, fixes } = choice;
  const { filter, start } =
    view.filter === "changed" && fixes.length === 0 ? ({ filter: "all", start: 0 } as const) : view;
  const answer = useAnswer(
    async () => ({ ...(await run.remote.scoring.page(choice, filter, start, ROWS)), choice }),
    choice,
    filter,
    start,
  );
  function fix(made: Fix) {
    changeUse(run, {
      scoring: { source, fixes: [...fixes.filter(([index]) => index !== made[0]), made] },
    });
  }
  return (
    <Answered to={answer}>
      {(page) => {
        const { all, guessed, changed } = page.counts;
        return (
          <>
            <Download run={run} choice={choice} rows={all} />
            <Notes title="Decided while reading" notes={page.notes} />
            {guessed > 0 && (
              <p class="notes warning">
                For {count(guessed, "row")} the model is only guessing, however sure it looks. The
                download says why, under “guessing”.
              </p>
            )}
            {page.choice.fixes.length > 0 && (
              <Fixes run={run} choice={page.choice} changed={changed} />
            )}
            {guessed + changed > 0 && (
              <div class="fields">
                <Select<Filter>
                  label="Show"
                  choices={[
                    ["all", `All rows (${amount(all)})`],
                    ["guessed", `Guesses (${amount(guessed)})`],
                    ...(changed > 0
                      ? [["changed", `Fixed or changed (${amount(changed)})`] as const]
                      : []),
                  ]}
                  value={filter}
                  onChange={(chosen) => setView({ filter: chosen, start: 0 })}
                />
              </div>
            )}
            <ScoredRows info={run.info} page={page} onFix={fix} />
            <Pager
              of="scored rows"
              {...{ start }}
              size={ROWS}
              total={page.total}
              onChange={(to) => setView({ filter, start: to })}
            />
          </>
        );
      }}
    </Answered>
  );
}

export function ScoreFile({ run }: { run: Run }) {
  const { scoring, decision } = run.use.value;
  function open(source: Source, port: MessagePort) {
    return run.remote.scoring.open({ source, fixes: [], decision }, port);
  }
  function show(source: Source) {
    // Choosing the same file again keeps what was fixed in it.
    const same = scoring && readingOf(scoring.source) === readingOf(source);
    changeUse(run, { scoring: { source, fixes: same ? scoring.fixes : [] } });
  }
  const [busy, setBusy] = useState(false);
  return (
    <Card
      title="Score a file"
      lead={`Give it rows with the same columns, and get your file back with each prediction, ${KINDS[run.info.kind].certainty} and its main reasons.`}
    >
      <FileJob label="Choose a file to score" work={open} onDone={show} onBusy={setBusy} />
      {scoring && !busy && (
        <Scored key={readingOf(scoring.source)} run={run} choice={{ ...scoring, decision }} />
      )}
    </Card>
  );
}
