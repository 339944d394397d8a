// Every model that has been made or opened.
import { batch, computed, type Signal, signal } from "@preact/signals";
import { type Remote, releaseProxy } from "comlink";
import type { DecisionRule } from "granulearn";
import { backend } from "../backend.js";
import type { Recipe } from "../recipe.js";
import type { Content, Source } from "../source.js";
import type { Cells, NumberedRow } from "../worker/rows.js";
import type { ScoringChoice } from "../worker/scoring.js";
import type { ModelInfo, Session, Snapshot } from "../worker/session.js";
import { drop, keep } from "./store.js";

/** What the user has chosen about using a run's model. */
export interface Use {
  decision?: DecisionRule;
  scoring?: Omit<ScoringChoice, "decision">;
}

/** What is known of a run without asking the worker. It is what the store keeps. */
export interface RunRecord {
  /** As the user sees it. */
  id: number;
  /** In the store. Two tabs may give out the same number, but not the same key. */
  key: string;
  /** Where its model began. */
  origin: { source: Source; recipe: Recipe } | { name: string; model: Content };
  /** What it has learned since, in order. */
  lessons: ({ source: Source } | { fixed: Cells[] })[];
  /** What sets it apart from other runs, in a few words. */
  settings: string;
  /** How it was scored, if it was. */
  testing?: string;
  seconds?: number;
  snapshot: Snapshot;
  use: Use;
}

export interface Run extends Omit<RunRecord, "use"> {
  remote: Remote<Session>;
  info: ModelInfo;
  /** A signal of its own, so that a moving threshold does not draw the run's other views again. */
  use: Signal<Use>;
}

export type NewRun = Omit<Run, "id" | "key" | "use">;

/** A row or a spot that the user wants explained. */
export interface Subject extends Pick<NumberedRow, "cells" | "heldOut"> {
  title: string;
  /** For a row of a scored file, whose answer may follow from fixes. */
  scoring?: ScoringChoice;
}

export const RUN_KEY = "run ";

export const runs = signal<readonly Run[]>([]);
export const chosenKey = signal("");
export const currentRun = computed(
  () => runs.value.find(({ key }) => key === chosenKey.value) ?? runs.value.at(-1),
);

export const subject = signal<Subject>();
/** A row that the what-if form is to start from, in place of the typical one. */
export const whatIf = signal<{ run: string; cells: Cells; from: string }>();

let lastId = 0;

/** Later runs are numbered after those that were kept, even before these are back. */
export function reserveIds(records: RunRecord[]): void {
  for (const record of records) {
    record.id = Math.max(record.id, lastId + 1);
    lastId = record.id;
  }
}

/** The parts of a run that its session gives. */
export async function describeSession(remote: Remote<Session>) {
  const [info, snapshot] = await Promise.all([remote.describe(), remote.snapshot()]);
  return { remote, info, snapshot };
}

function store({ remote: _, info: __, use, ...record }: Run): Promise<unknown> {
  return keep(record.key, { ...record, use: use.value } satisfies RunRecord);
}

/** A run shows only once it is stored, so what has been seen is there after a reload. */
export async function addRun(made: NewRun, use: Use = {}): Promise<void> {
  const run = { ...made, use: signal(use), id: ++lastId, key: `${RUN_KEY}${Date.now()} ${lastId}` };
  await store(run);
  batch(() => {
    runs.value = [...runs.value, run];
    chosenKey.value = run.key;
  });
}

export async function restoreRun(record: RunRecord): Promise<Run> {
  const remote = await (await backend).restore(record.snapshot);
  return { ...record, remote, use: signal(record.use), info: await remote.describe() };
}

export async function updateRun(key: string, change: Partial<NewRun>): Promise<void> {
  const old = runs.value.find((run) => run.key === key);
  if (!old) return;
  const next = { ...old, ...change };
  runs.value = runs.value.map((run) => (run === old ? next : run));
  await store(next);
  if (next.remote !== old.remote) old.remote[releaseProxy]();
}

export function changeUse(run: Run, change: Use): void {
  run.use.value = { ...run.use.value, ...change };
  const current = runs.value.find(({ key }) => key === run.key);
  if (current) void store(current);
}

export async function removeRun(run: Run): Promise<void> {
  runs.value = runs.value.filter(({ key }) => key !== run.key);
  await drop(run.key);
  run.remote[releaseProxy]();
}

export async function loadRun(file: File): Promise<NewRun> {
  const model = await (await backend).copyOf(file);
  const remote = await (await backend).restore({ model, learned: [] });
  const origin = { name: file.name, model };
  return {
    ...(await describeSession(remote)),
    origin,
    lessons: [],
    settings: "Opened from a file",
  };
}

export function explainRow(row: (NumberedRow & Pick<Subject, "scoring">) | undefined): void {
  subject.value = row && {
    ...row,
    title: `Row ${row.index + 1}${row.file ? ` of ${row.file}` : ""}`,
  };
}
