// The files that have been opened, the one that is shown, and what was chosen for each.
import { batch, computed, signal } from "@preact/signals";
import type { ColumnType } from "granulearn";
import { asFailure, backend, type Failure } from "../backend.js";
import type { ModelKind } from "../kinds.js";
import { idOf, type Source, titleOf } from "../source.js";
import type { DatasetInfo } from "../worker/dataset.js";
import { show } from "./view.js";

/** What was chosen for one file or sheet. It says nothing about any other. */
export interface Choices {
  source: Source;
  /** For a sample. */
  credit?: string;
  target?: string;
  /** Columns that the user has ruled out, or insists on. The package decides about the others. */
  uses?: [column: string, use: "ignore" | "keep"][];
  /** In place of the kind that suits the target. */
  kind?: ModelKind;
  scheme?: "folds" | "holdout" | "file";
  /** How the rows depend on each other. Unless the user says, the package works it out. */
  relation?: { option: "groupBy" | "orderBy"; column: string } | "independent";
  testFile?: Source;
}

export interface OpenData {
  source: Source;
  info: DatasetInfo;
}

/** Files beyond these are forgotten, unless a run needs them. The sheets of one count once. */
const MOST_FILES = 6;

/** The one that was shown last comes first. */
export const files = signal<readonly Choices[]>([]);
export const data = signal<OpenData>();
export const choices = computed(() => (data.value ? files.value[0] : undefined));
export const target = computed(() => choices.value?.target ?? "");
export const uses = computed(() => new Map(choices.value?.uses));

/** What is being opened; with its source, once it is known how it is to be read. */
export const opening = signal<{ name: string; source?: Source }>();
/** A file that could not be read. Whatever was open before stays open. */
export const refusal = signal<{ name: string; failure: Failure; retry?: Choices }>();

/** The open file's source with every change that has been asked for, though it may not be read yet. */
export const wantedSource = computed(() => {
  const [open, next] = [data.value?.source, opening.value?.source];
  return open && next && idOf(open) === idOf(next) ? next : open;
});

let latest: Promise<void> = Promise.resolve();

/** Resolves when nothing is being opened. */
export async function settled(): Promise<void> {
  while (opening.value) await latest;
}

/** Runs one attempt to open something. Its outcome is dropped if a later one has begun. */
export function attempt(name: string, prepare: () => Promise<() => void>, retry?: Choices) {
  const mine = { name, source: retry?.source };
  opening.value = mine;
  latest = prepare()
    .catch((error) => () => {
      refusal.value = { name, failure: asFailure(error), retry };
      show("data");
    })
    .then((finish) => {
      if (opening.value !== mine) return;
      batch(() => {
        opening.value = undefined;
        refusal.value = undefined;
        finish();
      });
    });
  return settled();
}

function choicesFor(source: Source): Choices | undefined {
  return files.value.find((file) => idOf(file.source) === idOf(source));
}

function adopt(start: Choices, info: DatasetInfo): void {
  const { source } = start;
  const earlier = choicesFor(source);
  const chosen = { ...start, ...earlier, source };
  const has = (name: string | undefined) => info.columns.some((column) => column.name === name);
  const usual = info.columns.findLast(({ type }) => type !== "text") ?? info.columns.at(-1);
  if (!has(chosen.target)) Object.assign(chosen, { target: usual?.name, kind: undefined });
  if (typeof chosen.relation === "object" && !has(chosen.relation.column))
    chosen.relation = undefined;
  chosen.uses = chosen.uses?.filter(([name]) => has(name));

  const all = [chosen, ...files.value.filter((file) => file !== earlier)];
  const kept = [...new Set(all.map((file) => file.source.content.id))].slice(0, MOST_FILES);
  files.value = all.filter((file) => kept.includes(file.source.content.id));
  data.value = { source, info };
}

/** Reads a source just as it says. `start` counts for a file that has not been open before. */
export function readSource(
  source: Source,
  start: Partial<Choices> = {},
  then = () => show("data"),
) {
  const first = { ...start, source };
  const prepare = async () => {
    const info = await (await backend).openDataset(source);
    return () => {
      adopt(first, info);
      then();
    };
  };
  return attempt(titleOf(source), prepare, first);
}

/** Shows a file or a sheet, with whatever was chosen for it before. */
export function showSource(source: Source, start?: Partial<Choices>): Promise<void> {
  return readSource(
    { ...source, options: choicesFor(source)?.source.options ?? source.options },
    start,
  );
}

export function choose(change: Partial<Choices>): void {
  const [first, ...others] = files.value;
  if (first) files.value = [{ ...first, ...change }, ...others];
}

export function setColumnType(column: string, type: ColumnType): void {
  const source = wantedSource.value;
  if (!source) return;
  const { options } = source;
  const types = { ...(typeof options.types === "object" && options.types), [column]: type };
  void readSource({ ...source, options: { ...options, types } });
}

export function setUse(columns: string[], use: "ignore" | "keep" | undefined): void {
  const next = new Map(uses.value);
  for (const column of columns) {
    if (use) next.set(column, use);
    else next.delete(column);
  }
  choose({ uses: [...next] });
}
