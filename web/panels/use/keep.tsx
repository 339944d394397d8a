import { useState } from "preact/hooks";
import { codeFor } from "../../code.js";
import { CopyButton, FileButton } from "../../components/buttons.js";
import { Card } from "../../components/card.js";
import { Checkbox } from "../../components/fields.js";
import { Problem } from "../../components/messages.js";
import { download, MODEL_EXTENSION } from "../../download.js";
import { Job } from "../../job.js";
import { addRun, loadRun, type Run } from "../../state/runs.js";

function fileName({ info, id }: Run, resume: boolean): string {
  const target = info.target.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "model";
  return `${target}-run-${id}${resume || info.revealing ? "-private" : ""}${MODEL_EXTENSION}`;
}

function privacyOf({ info }: Run, resume: boolean): string {
  if (resume) return "This file will hold your rows: keep it as private as they are.";
  if (info.revealing)
    return "Many of this method's boxes are single rows: keep the file as private as they are.";
  return "It is safe to publish: it holds no rows, only the columns' names, the classes, and what several rows share.";
}

export function Keep({ run }: { run: Run }) {
  const [job] = useState(() => new Job());
  const [resume, setResume] = useState(false);
  const save = () =>
    job.run(async () => download(await run.remote.save(resume), fileName(run, resume)));
  const open = (file: File) => job.run(async () => addRun(await loadRun(file)));
  return (
    <Card
      title="Keep the model"
      lead={`A saved model opens here or in code. ${privacyOf(run, resume)}`}
    >
      <Checkbox
        label="With all that it remembers"
        hint="To go on teaching it exactly where it left off."
        value={resume}
        onChange={setResume}
      />
      <div class="actions">
        <button type="button" onClick={save}>
          Save the model
        </button>
        <FileButton label="Open a saved model" onFile={open} />
      </div>
      <Problem failure={job.failure.value} reveal />
    </Card>
  );
}

export function Code({ run }: { run: Run }) {
  const { code, files } = codeFor(run);
  return (
    <Card
      title="The same in code"
      lead={
        <>
          With the <code>granulearn</code> npm package, here in Node. Save it as{" "}
          <code>run.mjs</code>, beside the {files.length > 1 ? "files" : "file"} that it reads.
        </>
      }
    >
      <pre>
        <code>{code}</code>
      </pre>
      <div class="actions">
        <CopyButton label="Copy the code" text={code} />
        {files.map(([name, { blob }]) => (
          <button key={name} type="button" onClick={() => download(blob, name)}>
            Save {name}
          </button>
        ))}
      </div>
    </Card>
  );
}
