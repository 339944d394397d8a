import { backend } from "../../backend.js";
import { Card } from "../../components/card.js";
import { Notes } from "../../components/messages.js";
import { ReadingForm } from "../../components/reading-form.js";
import { RowsTable } from "../../components/rows-table.js";
import { readingOf } from "../../source.js";
import { type OpenData, readSource, refusal, wantedSource } from "../../state/data.js";
import { currentRun, explainRow } from "../../state/runs.js";
import { Columns } from "./columns.js";

export function DataPanel({ open }: { open: OpenData }) {
  const { source } = open;
  const origin = currentRun.value?.origin;
  const modelled = origin && "source" in origin && readingOf(origin.source) === readingOf(source);
  return (
    <>
      <Notes title="Decided while reading" notes={open.info.notes} />
      <Columns open={open} />
      <Card title="Rows">
        <RowsTable
          of={readingOf(source)}
          label="The file's rows"
          load={async (start, count) => (await backend).datasetRows(source, start, count)}
          onExplain={modelled ? explainRow : undefined}
        />
      </Card>
      {!refusal.value && (
        <Card
          title="Reading settings"
          lead="If the columns look wrong, change how the file is read."
        >
          <ReadingForm
            source={wantedSource.value ?? source}
            layout={open.info.layout}
            onChange={readSource}
          />
        </Card>
      )}
    </>
  );
}
