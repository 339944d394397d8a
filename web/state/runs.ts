// Every model made or opened since the page loaded.
import { computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { backend } from "../backend.js";
import type { Recipe } from "../worker/recipe.js";
import type { Cells, NumberedRow } from "../worker/rows.js";
import type { ModelInfo, Session } from "../worker/session.js";
import type { Source } from "../worker/source.js";

export interface Run {
  id: number;
  remote: Remote<Session>;
  info: ModelInfo;
  file: string;
  /** What sets it apart from other runs, in a few words. */
  settings: string;
  /** How it was scored, if it was. */
  testing?: string;
  seconds?: number;
  /** What changed, if it came from teaching another run. */
  lesson?: string;
  /** What it takes to make it again. */
  origin?: { source: Source; recipe: Recipe };
}

/** A row or a spot that the user wants explained. */
export interface Subject extends Pick<NumberedRow, "cells" | "heldOut"> {
  title: string;
}

export const runs = signal<readonly Run[]>([]);
const chosenId = signal(0);
export const currentRun = computed(
  () => runs.value.find(({ id }) => id === chosenId.value) ?? runs.value.at(-1),
);

export const subject = signal<Subject>();
/** A row that the what-if form is to start from, in place of the typical one. */
export const whatIf = signal<{ run: number; cells: Cells; from: string }>();

let lastId = 0;

export function addRun(run: Omit<Run, "id">): void {
  runs.value = [...runs.value, { ...run, id: ++lastId }];
  chooseRun(lastId);
}

export async function loadRun(file: File): Promise<Omit<Run, "id">> {
  const remote = await (await backend).openModel(file);
  return { remote, info: await remote.describe(), file: file.name, settings: "Opened from a file" };
}

export function chooseRun(id: number): void {
  chosenId.value = id;
}

export function removeRun(id: number): void {
  runs.value = runs.value.filter((run) => run.id !== id);
}

export function explainRow(row: NumberedRow | undefined): void {
  subject.value = row && { ...row, title: `Row ${row.index + 1}` };
}
