import { useState } from "preact/hooks";
import { codeFor, modelFileName } from "../../code.js";
import { CopyButton, FileButton } from "../../components/buttons.js";
import { Card } from "../../components/card.js";
import { Problem } from "../../components/messages.js";
import { download } from "../../download.js";
import { Job } from "../../job.js";
import { addRun, loadRun, type Run } from "../../state/runs.js";

export function Keep({ run }: { run: Run }) {
  const [job] = useState(() => new Job());
  const save = () => job.run(async () => download(await run.remote.save(), modelFileName(run)));
  const open = (file: File) => job.run(async () => addRun(await loadRun(file)));
  return (
    <Card
      title="Keep the model"
      lead="Nothing is stored when this tab closes. A saved model opens here or in code. It can reveal values from your rows, so share it with the same care."
    >
      <div class="actions">
        <button type="button" onClick={save}>
          Save the model
        </button>
        <FileButton label="Open a saved model" onFile={open} />
      </div>
      <Problem failure={job.failure.value} />
    </Card>
  );
}

export function Code({ run }: { run: Run }) {
  const code = codeFor(run);
  return (
    <Card
      title="The same in code"
      lead={
        <>
          With the <code>granulearn</code> npm package, here in Node.
        </>
      }
    >
      <pre>
        <code>{code}</code>
      </pre>
      <CopyButton label="Copy the code" text={code} />
    </Card>
  );
}
