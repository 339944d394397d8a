import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Answered, useAnswer } from "../../components/answer.js";
import { named, Select } from "../../components/fields.js";
import type { Run } from "../../state/runs.js";

type View = (x: string, y: string) => ComponentChildren;

function Choice({ names, start, view }: { names: string[]; start: string[]; view: View }) {
  const [[x = "", y = ""], choose] = useState(start);
  return (
    <>
      <div class="fields">
        <Select
          label="Across"
          choices={named(names)}
          value={x}
          onChange={(name) => choose([name, name === y ? x : y])}
        />
        <Select
          label="Up"
          choices={named(names)}
          value={y}
          onChange={(name) => choose([name === x ? y : x, name])}
        />
      </div>
      {view(x, y)}
    </>
  );
}

/** Lets the user choose two inputs. It starts with the most important, and prefers numbers. */
export function TwoColumns({ run, children }: { run: Run; children: View }) {
  const { inputs } = run.info;
  const importance = useAnswer(() => run.remote.importance());
  if (inputs.length < 2)
    return <p class="empty">This view needs two input columns, and the model has one.</p>;
  const categories = new Set(
    inputs.filter(({ type }) => type === "category").map(({ name }) => name),
  );
  return (
    <Answered to={importance}>
      {({ ranked }) => (
        <Choice
          names={inputs.map(({ name }) => name)}
          start={ranked
            .map(({ column }) => column)
            .sort((a, b) => Number(categories.has(a)) - Number(categories.has(b)))}
          view={children}
        />
      )}
    </Answered>
  );
}
