import { Card } from "../../components/card.js";
import { Notes } from "../../components/messages.js";
import { ReadingForm } from "../../components/reading-form.js";
import { RowsTable } from "../../components/rows-table.js";
import { type OpenData, readSource, refusal } from "../../state/data.js";
import { currentRun, explainRow } from "../../state/runs.js";
import { Columns } from "./columns.js";

export function DataPanel({ open }: { open: OpenData }) {
  const modelled = currentRun.value?.origin?.source === open.source;
  return (
    <>
      <Notes title="Decided while reading" notes={open.info.notes} />
      <Columns open={open} />
      <Card title="Rows">
        <RowsTable
          key={open.reading}
          label="The file's rows"
          load={(start, count) => open.remote.rows(start, count)}
          onExplain={modelled ? explainRow : undefined}
        />
      </Card>
      {!refusal.value && (
        <Card
          title="Reading settings"
          lead="If the columns look wrong, change how the file is read."
        >
          <ReadingForm source={open.source} onChange={(source) => readSource(source, open)} />
        </Card>
      )}
    </>
  );
}
