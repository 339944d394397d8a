import { useState } from "preact/hooks";
import { backend } from "../backend.js";
import { Job } from "../job.js";
import type { Source } from "../worker/source.js";
import { FileButton } from "./buttons.js";
import { JobProgress, Problem } from "./messages.js";
import { ReadingForm, SheetSelect } from "./reading-form.js";

/** Asks for a file and works on it. If that fails, the user can have it read in another way. */
export function FileJob<T>(props: {
  label: string;
  work(source: Source, port: MessagePort): Promise<T>;
  onDone(result: T): void;
}) {
  const [job] = useState(() => new Job());
  const [source, setSource] = useState<Source>();

  async function start(from: File | Source) {
    const result = await job.run(async (port) => {
      if (from instanceof File) setSource(undefined);
      const next = from instanceof File ? await (await backend).sourceOf(from) : from;
      setSource(next);
      return props.work(next, port);
    });
    if (result !== undefined) props.onDone(result);
  }

  return (
    <>
      <div class="actions">
        <FileButton label={props.label} onFile={start} />
        {source && <SheetSelect source={source} onChange={start} />}
      </div>
      <JobProgress job={job} label={`Working on ${source?.name ?? "the file"}`} />
      <Problem failure={job.failure.value}>
        {source && <ReadingForm source={source} onChange={start} />}
      </Problem>
    </>
  );
}
