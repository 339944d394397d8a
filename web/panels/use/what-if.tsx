import type { Cell } from "granulearn";
import { useState } from "preact/hooks";
import { cellAt, positionOf } from "../../axis.js";
import { Answered, useAnswer } from "../../components/answer.js";
import { Card } from "../../components/card.js";
import { Select, TextField } from "../../components/fields.js";
import { usePage } from "../../components/tables.js";
import { predictionText } from "../../scores.js";
import { type Run, whatIf } from "../../state/runs.js";
import type { KnownRows } from "../../worker/known-rows.js";
import type { Cells } from "../../worker/rows.js";
import type { ModelInfo } from "../../worker/session.js";
import { ExplanationView } from "../explanation.js";

type Extent = ReturnType<KnownRows["extent"]>;

interface InputProps {
  input: ModelInfo["inputs"][number];
  extent: Extent;
  value: Cell;
  onChange(value: Cell): void;
}

function InputSlider({ input: { name, type }, extent, value, onChange }: InputProps) {
  if (!extent || extent.min === extent.max || (type !== "number" && type !== "date")) return null;
  const { min, median, max } = extent;
  const axis = { name, type, categories: [], domain: [min, max] as [number, number] };
  const DAY = 86_400_000;
  const unit = type === "date" ? DAY : 1;
  const whole = [min, max, median].every((end) => end % unit === 0) && max - min >= 3 * unit;
  return (
    <input
      type="range"
      aria-label={`Slide ${name}`}
      {...{ min, max }}
      step={whole ? unit : (max - min) / 100}
      value={value === null ? min : positionOf(axis, value)}
      onInput={({ currentTarget: { valueAsNumber } }) => onChange(cellAt(axis, valueAsNumber))}
    />
  );
}

function InputField(props: InputProps) {
  const { input, value, onChange } = props;
  if (input.type === "category") {
    const known: Cell[] = input.categories ?? [];
    const values = value === null || known.includes(value) ? known : [value, ...known];
    return (
      <Select<Cell>
        label={input.name}
        choices={[...values.map((cell) => [cell, String(cell)] as const), [null, "(missing)"]]}
        {...{ value, onChange }}
      />
    );
  }
  if (input.type === "text") {
    return (
      <TextField
        label={input.name}
        lines={3}
        value={String(value ?? "")}
        onChange={(text) => onChange(text || null)}
      />
    );
  }
  // What is typed goes to the package as text, and is read as a file's cell would be.
  return (
    <TextField
      label={input.name}
      placeholder={input.type === "date" ? "YYYY-MM-DD" : "(missing)"}
      value={String(value ?? "")}
      onChange={(text) => onChange(text === "" ? null : text)}
    >
      <InputSlider {...props} />
    </TextField>
  );
}

function Form(props: { run: Run; start: Cells; extents: Extent[] }) {
  const {
    run: { remote, info, use },
    start,
    extents,
  } = props;
  const initial = info.inputs.map(({ name }) =>
    Object.hasOwn(start, name) ? (start[name] ?? null) : null,
  );
  const [values, setValues] = useState(initial);
  const page = usePage(info.inputs, 12, "columns");
  const answer = useAnswer(
    () =>
      remote.explain(
        Object.fromEntries(info.inputs.map(({ name }, i) => [name, values[i] ?? null])),
        use.value.decision,
      ),
    values,
    use.value.decision,
  );
  return (
    <div class="pair">
      <div class="stack">
        <div class="fields">
          {page.shown.map((input, i) => (
            <InputField
              key={input.name}
              input={input}
              extent={extents[page.start + i]}
              value={values[page.start + i] ?? null}
              onChange={(value) => setValues(values.with(page.start + i, value))}
            />
          ))}
        </div>
        {answer.value && (
          <p class="gist" aria-hidden="true">
            {info.target}: <strong>{predictionText(answer.value.prediction, info)}</strong>
          </p>
        )}
        <div class="actions">
          <button type="button" onClick={() => setValues(initial)}>
            Reset the values
          </button>
          {page.pager}
        </div>
      </div>
      <section class="outcome stack tight" aria-label="Prediction">
        <h3>Predicted {info.target}</h3>
        <Answered to={answer}>{(why) => <ExplanationView why={why} info={info} />}</Answered>
      </section>
    </div>
  );
}

export function WhatIf({ run }: { run: Run }) {
  const answer = useAnswer(() => run.remote.whatIf());
  const chosen = whatIf.value?.run === run.key ? whatIf.value : undefined;
  const from = chosen
    ? `Starting from: ${chosen.from}.`
    : run.info.hasRows
      ? "It starts from a typical row."
      : "";
  return (
    <Card title="What if" lead={`Change a value and watch the prediction. ${from}`}>
      <Answered to={answer}>
        {({ typical, extents }) => (
          <Form key={chosen} run={run} start={chosen?.cells ?? typical} extents={extents} />
        )}
      </Answered>
    </Card>
  );
}
