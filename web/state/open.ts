// The ways in: a file of rows, a saved model, pasted text or a sample.
import { signal } from "@preact/signals";
import { backend } from "../backend.js";
import { MODEL_EXTENSION } from "../download.js";
import type { Sample } from "../samples/index.js";
import { attempt, type Choices, showSource } from "./data.js";
import { addRun, loadRun } from "./runs.js";
import { show } from "./view.js";

/** What was pasted beside an open file. It takes that file's place only if the user says so. */
export const pasted = signal<File>();

function openTable(name: string, file: () => Promise<File>, start?: Partial<Choices>) {
  return attempt(name, async () => {
    const source = await (await backend).sourceOf(await file());
    return () => void showSource(source, start);
  });
}

function openModel(file: File): Promise<void> {
  return attempt(file.name, async () => {
    const run = await loadRun(file);
    return () => void addRun(run).then(() => show("use"));
  });
}

export function openFile(file: File): Promise<void> {
  pasted.value = undefined;
  if (file.name.endsWith(MODEL_EXTENSION)) return openModel(file);
  return openTable(file.name, async () => file);
}

export function fileOfText(text: string): File {
  return new File([text], "pasted.csv");
}

export function openSample({ file, csv, credit, target }: Sample): Promise<void> {
  return openTable(file, async () => new File([await csv()], file), { credit, target });
}
