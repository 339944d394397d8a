import { useState } from "preact/hooks";
import { Card } from "../../components/card.js";
import { FileJob } from "../../components/file-job.js";
import { Notes } from "../../components/messages.js";
import { Head, Table } from "../../components/tables.js";
import { download, withoutExtension } from "../../download.js";
import { amount, count } from "../../format.js";
import { KINDS } from "../../kinds.js";
import type { Run } from "../../state/runs.js";
import type { scoreFile } from "../../worker/scoring.js";

type Scored = Awaited<ReturnType<typeof scoreFile>>;

function Result({ scored }: { scored: Scored }) {
  const { name, csv, rowCount, notes, added, preview } = scored;
  return (
    <>
      <div class="actions">
        <button
          type="button"
          class="primary"
          onClick={() => download(csv, `${withoutExtension(name)}-predictions.csv`)}
        >
          Download the predictions
        </button>
        <span role="status">
          Scored {count(rowCount, "row")} of {name}.
        </span>
      </div>
      <Notes title="Decided while reading" notes={notes} />
      <Table label="The first predictions">
        <Head columns={["Row", ...added]} />
        <tbody>
          {preview.map((cells, row) => (
            <tr key={row}>
              <th scope="row">{row + 1}</th>
              {cells.map((cell, i) => (
                <td key={added[i]} class="text">
                  {typeof cell === "number" && !Number.isInteger(cell)
                    ? amount(cell)
                    : String(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}

export function ScoreFile({ run }: { run: Run }) {
  const [scored, setScored] = useState<Scored>();
  return (
    <Card
      title="Score a file"
      lead={`Give it rows with the same columns, and get them back with each prediction and ${KINDS[run.info.kind].certainty}.`}
    >
      <FileJob
        label="Choose a file to score"
        work={(source, port) => {
          setScored(undefined);
          return run.remote.score(source, port);
        }}
        onDone={setScored}
      />
      {scored && <Result scored={scored} />}
    </Card>
  );
}
