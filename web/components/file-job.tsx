import { useEffect, useRef, useState } from "preact/hooks";
import { backend } from "../backend.js";
import { Job } from "../job.js";
import { idOf, type Source, sheetName, sheetsOf } from "../source.js";
import { FileButton } from "./buttons.js";
import { Select } from "./fields.js";
import { JobProgress, Problem } from "./messages.js";
import { ReadingForm } from "./reading-form.js";

/** A file that is dropped anywhere on the card or fold around the returned element is taken. */
function useDropZone(onFile: (file: File) => void) {
  const inside = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const zone = inside.current?.closest<HTMLElement>("section, details");
    const take = (event: DragEvent) => {
      const file = event.dataTransfer?.files[0];
      if (!file || event.defaultPrevented) return;
      event.preventDefault();
      onFile(file);
    };
    zone?.addEventListener("drop", take);
    return () => zone?.removeEventListener("drop", take);
  });
  return inside;
}

/**
 * Asks for a file, and for a sheet if it has several, and works on it. If that fails, the user can
 * have it read in another way.
 */
export function FileJob<T>(props: {
  label: string;
  /** Files that the model learns from and that will not do. Their other sheets are offered. */
  learned?: Source[];
  work(source: Source, port: MessagePort): Promise<T>;
  onDone(result: T): void;
  /** Whether a file is being worked on, or has failed: any earlier result is then out of date. */
  onBusy?(busy: boolean): void;
}) {
  const { learned = [] } = props;
  const [job] = useState(() => new Job());
  const [workbook, setWorkbook] = useState(learned[0]);
  const [source, setSource] = useState<Source>();
  const isLearned = (rows: Source) => learned.some((other) => idOf(other) === idOf(rows));
  const sheets = workbook ? sheetsOf(workbook).filter((sheet) => !isLearned(sheet)) : [];

  async function start(from: File | Source) {
    const result = await job.run(async (port) => {
      setSource(from instanceof File ? undefined : from);
      if (!(from instanceof File)) return props.work(from, port);
      setWorkbook(undefined);
      const next = await (await backend).sourceOf(from);
      if (sheetsOf(next).some((sheet) => !isLearned(sheet))) return void setWorkbook(next);
      if (isLearned(next)) {
        throw new Error(
          `The model learns from these very rows, so ${next.name} cannot test it. Choose rows that it has not seen.`,
        );
      }
      setSource(next);
      return props.work(next, port);
    });
    if (result !== undefined) props.onDone(result);
  }

  const failure = job.failure.value;
  const busy = job.progress.value !== undefined || failure !== undefined;
  useEffect(() => props.onBusy?.(busy), [busy, props.onBusy]);
  return (
    <>
      <div class="actions" ref={useDropZone(start)}>
        <FileButton label={props.label} onFile={start} />
      </div>
      {sheets.length > 0 && (
        <div class="fields">
          <Select
            label={`Sheet of ${workbook?.name}`}
            hint={
              sheets.length < (workbook?.sheets?.names.length ?? 0) &&
              "The sheet that the model learns from is left out."
            }
            value={source?.sheets?.chosen}
            choices={[
              [undefined, "Choose a sheet"],
              ...sheets.map((sheet) => [sheet.sheets?.chosen, sheetName(sheet) ?? ""] as const),
            ]}
            onChange={(chosen) => {
              const sheet = sheets.find((sheet) => sheet.sheets?.chosen === chosen);
              if (sheet) void start(sheet);
            }}
          />
        </div>
      )}
      <JobProgress job={job} label={`Working on ${source?.name ?? "the file"}`} />
      <Problem failure={failure} reveal>
        {source && failure?.code && <ReadingForm source={source} onChange={start} />}
      </Problem>
    </>
  );
}
