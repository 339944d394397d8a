import { named, Radios, Select } from "../../components/fields.js";
import { JobProgress, Problem } from "../../components/messages.js";
import { MODEL_NAMES } from "../../format.js";
import { type OpenData, opening, target } from "../../state/data.js";
import { kind, overruled, suggestedKind, train, training } from "../../state/training.js";
import type { ModelKind } from "../../worker/recipe.js";
import { OptionsForm } from "./options.js";
import { TestingForm } from "./testing.js";

async function trainAndShow(event: Event) {
  event.preventDefault();
  if (opening.value !== undefined || !(await train())) return;
  // On a phone the result is below the form; on a wide screen this moves nothing.
  requestAnimationFrame(() => {
    const results = document.getElementById("results");
    const top = results?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > innerHeight / 2) results?.scrollIntoView();
  });
}

export function TrainPanel({ open }: { open: OpenData }) {
  const names = open.info.columns.map(({ name }) => name);
  const busy = training.progress.value !== undefined;
  return (
    <section class="card stack" aria-label="Model">
      <Select
        label="Column to predict (target)"
        choices={named(names)}
        value={target.value}
        onChange={(name) => {
          target.value = name;
        }}
      />
      <Radios<ModelKind>
        label="The answer is"
        choices={[
          ["qfam", "A class", "QFAM draws boxes around similar rows"],
          ["iim", "A number", "IIM fits a formula and corrects it locally"],
        ]}
        hint={
          kind.value !== suggestedKind.value &&
          `This column looks better suited to ${MODEL_NAMES[suggestedKind.value]}.`
        }
        value={kind.value}
        onChange={(chosen) => {
          overruled.value = chosen;
        }}
      />
      <div class="go stack tight">
        <button type="submit" form="options" class="primary" aria-disabled={busy}>
          Train
        </button>
        <JobProgress job={training} label="Progress" />
        <Problem failure={training.failure.value} />
      </div>
      <div class="stack tight">
        <details>
          <summary>Testing</summary>
          <TestingForm columns={names} />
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
