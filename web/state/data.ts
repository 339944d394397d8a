// The file that is open, and the choices about its columns.
import { batch, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { ColumnType } from "granulearn";
import { asFailure, backend, type Failure } from "../backend.js";
import { MODEL_EXTENSION } from "../download.js";
import type { Sample } from "../samples/index.js";
import type { Dataset, DatasetInfo } from "../worker/dataset.js";
import type { Source } from "../worker/source.js";
import { addRun, loadRun } from "./runs.js";
import { show } from "./view.js";

export interface OpenData {
  /** Stays the same while one file is read in different ways. */
  id: number;
  /** Changes each time that it is read. */
  reading: number;
  source: Source;
  remote: Remote<Dataset>;
  info: DatasetInfo;
  credit?: string;
}

type Origin = Pick<OpenData, "id" | "credit"> & { target?: string };

export const data = signal<OpenData>();
export const target = signal("");
/** Columns that the user has ruled out, or insists on. The package decides about the others. */
export const uses = signal<ReadonlyMap<string, "ignore" | "keep">>(new Map());

/** The name of the file that is being read. */
export const opening = signal<string>();
/** A file that could not be read. Whatever was open before stays open. */
export const refusal = signal<{
  name: string;
  failure: Failure;
  retry?: { source: Source; origin: Origin };
}>();

let attempts = 0;

/** Runs one attempt to open something. Its outcome is dropped if a later one has begun. */
async function attempt(
  name: string,
  prepare: () => Promise<() => void>,
  retry?: { source: Source; origin: Origin },
): Promise<void> {
  const mine = ++attempts;
  opening.value = name;
  const finish = await prepare().catch((error) => () => {
    refusal.value = { name, failure: asFailure(error), retry };
    show("data");
  });
  if (mine !== attempts) return;
  batch(() => {
    opening.value = undefined;
    refusal.value = undefined;
    finish();
  });
}

function adopt(next: OpenData, suggested: string | undefined): void {
  const { columns } = next.info;
  const has = (name: string | undefined) => columns.some((column) => column.name === name);
  const same = next.id === data.value?.id;
  const usual = columns.findLast(({ type }) => type !== "text") ?? columns.at(-1);
  target.value = [same ? target.value : suggested, usual?.name].find(has) ?? "";
  uses.value = new Map(same ? [...uses.value].filter(([name]) => has(name)) : []);
  data.value = next;
  show("data");
}

export function readSource(source: Source, origin: Origin): Promise<void> {
  const prepare = async () => {
    const remote = await (await backend).read(source);
    const info = await remote.describe();
    const { id, credit } = origin;
    return () => adopt({ id, reading: attempts, credit, source, remote, info }, origin.target);
  };
  return attempt(source.name, prepare, { source, origin });
}

function openTable(name: string, file: () => Promise<File>, origin: Omit<Origin, "id"> = {}) {
  return attempt(name, async () => {
    const source = await (await backend).sourceOf(await file());
    return () => void readSource(source, { ...origin, id: attempts });
  });
}

function openModel(file: File): Promise<void> {
  return attempt(file.name, async () => {
    const run = await loadRun(file);
    return () => {
      addRun(run);
      show("use");
    };
  });
}

export function openFile(file: File): Promise<void> {
  if (file.name.endsWith(MODEL_EXTENSION)) return openModel(file);
  return openTable(file.name, async () => file);
}

export function openPasted(text: string): Promise<void> {
  return openFile(new File([text], "pasted.csv"));
}

export function openSample({ file, csv, credit, target }: Sample): Promise<void> {
  return openTable(file, async () => new File([await csv()], file), { credit, target });
}

export function setColumnType(open: OpenData, column: string, type: ColumnType): Promise<void> {
  const { options } = open.source;
  const types = { ...(typeof options.types === "object" && options.types), [column]: type };
  return readSource({ ...open.source, options: { ...options, types } }, open);
}

export function setUse(columns: string[], use: "ignore" | "keep" | undefined): void {
  const next = new Map(uses.value);
  for (const column of columns) {
    if (use) next.set(column, use);
    else next.delete(column);
  }
  uses.value = next;
}
