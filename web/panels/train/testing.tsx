import { backend } from "../../backend.js";
import { named, Select, TextField } from "../../components/fields.js";
import { FileJob } from "../../components/file-job.js";
import { scheme, splitColumn, testFile, tuned, typedSplit } from "../../state/training.js";
import type { Source } from "../../worker/source.js";

function SplitField({ name, label, hint }: { name: string; label: string; hint?: string }) {
  return (
    <TextField
      {...{ label, hint }}
      placeholder="Automatic"
      value={typedSplit.value[name] ?? ""}
      onChange={(text) => {
        typedSplit.value = { ...typedSplit.value, [name]: text };
      }}
    />
  );
}

function RowOrder({ columns }: { columns: string[] }) {
  const chosen = splitColumn.value;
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
          splitColumn.value = option && { option, name: chosen?.name ?? columns[0] ?? "" };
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
          value={chosen.name}
          onChange={(name) => {
            splitColumn.value = { ...chosen, name };
          }}
        />
      )}
    </>
  );
}

/** Reading it at once shows a problem here, beside the settings that can mend it. */
async function check(source: Source): Promise<Source> {
  await (await backend).read(source);
  return source;
}

export function TestingForm({ columns }: { columns: string[] }) {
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
        onChange={(chosen) => {
          scheme.value = chosen;
        }}
      />
      {scheme.value === "folds" && <SplitField name="folds" label="Folds" />}
      {scheme.value === "holdout" && (
        <SplitField name="holdout" label="Share to hold out" hint="Between 0 and 1." />
      )}
      {scheme.value === "file" ? (
        <>
          <FileJob
            label="Choose the test file"
            work={check}
            onDone={(source) => {
              testFile.value = source;
            }}
          />
          <p role="status">{testFile.value && `Testing on ${testFile.value.name}`}</p>
        </>
      ) : (
        <>
          {!tuned.value && <SplitField name="repeats" label="Repeats" />}
          <RowOrder columns={columns} />
        </>
      )}
    </div>
  );
}
