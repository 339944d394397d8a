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
  const answer = useAnswer(() => run.remote.effects.axes());
  return (
    <Answered to={answer}>
      {(axes) => {
        if (axes.length < 2)
          return <p class="empty">This view needs two columns that are not free text.</p>;
        const start = axes.toSorted(
          (a, b) => Number(a.type === "category") - Number(b.type === "category"),
        );
        return (
          <Choice
            names={axes.map(({ name }) => name)}
            start={start.map(({ name }) => name)}
            view={children}
          />
        );
      }}
    </Answered>
  );
}
