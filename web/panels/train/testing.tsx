import { backend } from "../../backend.js";
import { named, Select, TextField } from "../../components/fields.js";
import { FileJob } from "../../components/file-job.js";
import { type Source, titleOf } from "../../source.js";
import { type Choices, choices, choose } from "../../state/data.js";
import { changeForm, form, scheme } from "../../state/training.js";

interface Props {
  source: Source;
  columns: string[];
  relation: Choices["relation"];
}

function SplitField({ name, label, hint }: { name: string; label: string; hint?: string }) {
  return (
    <TextField
      {...{ label, hint }}
      placeholder="Automatic"
      value={form.value.split[name] ?? ""}
      onChange={(text) => changeForm({ split: { ...form.value.split, [name]: text } })}
    />
  );
}

function RowOrder({ columns, relation }: Props) {
  const chosen = typeof relation === "object" ? relation : undefined;
  return (
    <>
      <Select
        label="The rows are"
        hint="Related rows on both sides of a split make a model look better than it is."
        choices={
          [
            [undefined, "Independent"],
            ["groupBy", "In groups, such as patients"],
            ["orderBy", "In time order"],
          ] as const
        }
        value={chosen?.option}
        onChange={(option) => {
          const column = chosen?.column ?? columns[0] ?? "";
          choose({ relation: option ? { option, column } : "independent" });
        }}
      />
      {chosen && (
        <Select
          label={
            chosen.option === "groupBy"
              ? "Column that names the group"
              : "Column that gives the order"
          }
          choices={named(columns)}
          value={chosen.column}
          onChange={(column) => choose({ relation: { ...chosen, column } })}
        />
      )}
    </>
  );
}

/** Reading it at once shows a problem here, beside the settings that can mend it. */
async function check(source: Source): Promise<Source> {
  await (await backend).countRows(source);
  return source;
}

export function TestingForm(props: Props) {
  const testFile = choices.value?.testFile;
  return (
    <div class="stack">
      <Select
        label="Test by"
        hint="The model is scored only on rows that it did not learn from."
        choices={
          [
            ["folds", "Cross-validation"],
            ["holdout", "Holding rows out"],
            ["file", "A separate file"],
          ] as const
        }
        value={scheme.value}
        onChange={(chosen) => choose({ scheme: chosen })}
      />
      {scheme.value === "folds" && <SplitField name="folds" label="Folds" />}
      {scheme.value === "holdout" && (
        <SplitField name="holdout" label="Share to hold out" hint="Between 0 and 1." />
      )}
      {scheme.value === "file" ? (
        <>
          <FileJob
            label="Choose the test file"
            learned={[props.source]}
            work={check}
            onDone={(chosen) => choose({ testFile: chosen })}
          />
          <p role="status">{testFile && `Testing on ${titleOf(testFile)}`}</p>
        </>
      ) : (
        <>
          <SplitField name="repeats" label="Repeats" />
          <RowOrder {...props} />
        </>
      )}
    </div>
  );
}
