import { useAnswer } from "../../components/answer.js";
import { named, Radios, Select } from "../../components/fields.js";
import { JobProgress, Problem } from "../../components/messages.js";
import { KINDS, type ModelKind } from "../../kinds.js";
import { idOf, readingOf } from "../../source.js";
import { choices, choose, type OpenData, target } from "../../state/data.js";
import {
  columnChoice,
  kind,
  relationOf,
  scheme,
  suggestedKind,
  train,
  training,
} from "../../state/training.js";
import { OptionsForm } from "./options.js";
import { TestingForm } from "./testing.js";

async function trainAndShow(event: Event) {
  event.preventDefault();
  if (!(await train())) return;
  // On a phone the result is below the form; on a wide screen this moves nothing.
  requestAnimationFrame(() => {
    const results = document.getElementById("results");
    const top = results?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > innerHeight / 2) results?.scrollIntoView();
  });
}

export function TrainPanel({ open }: { open: OpenData }) {
  const names = open.info.columns.map(({ name }) => name);
  const chosen = choices.value?.relation;
  // If the check fails, training says why.
  const found = useAnswer(
    () => relationOf(open.source),
    readingOf(open.source),
    kind.value,
    columnChoice.value,
    chosen,
  ).value;
  const relation = chosen ?? found;
  const series = !chosen && scheme.value !== "file" && typeof found === "object" && found.column;
  const busy = training.progress.value !== undefined;
  return (
    <section class="card stack" aria-label="Model">
      <Select
        label="Column to predict (target)"
        choices={named(names)}
        value={target.value}
        onChange={(name) => choose({ target: name, kind: undefined })}
      />
      <Radios<ModelKind>
        label="The answer is"
        choices={Object.entries(KINDS).map(([id, { answer, method }]) => [
          id as ModelKind,
          answer,
          method,
        ])}
        hint={
          kind.value !== suggestedKind.value &&
          `This column looks more like ${KINDS[suggestedKind.value].answer.toLowerCase()}.`
        }
        value={kind.value}
        onChange={(chosen) => choose({ kind: chosen })}
      />
      <div class="go stack tight">
        <button type="submit" form="options" class="primary" aria-disabled={busy}>
          Train
        </button>
        <JobProgress job={training} label="Progress" />
        <Problem failure={training.failure.value} />
      </div>
      <div class="stack tight">
        {series && (
          <small>
            These rows are a time series, so it will be tested on later rows, in order of {series}.
            You can change that under Testing.
          </small>
        )}
        <details>
          <summary>Testing</summary>
          <TestingForm
            key={idOf(open.source)}
            source={open.source}
            columns={names}
            relation={relation}
          />
        </details>
        <form id="options" onSubmit={trainAndShow}>
          <details>
            <summary>Options</summary>
            <OptionsForm />
          </details>
        </form>
      </div>
    </section>
  );
}
