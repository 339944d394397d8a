// Brings the user's work back when the page loads, and keeps it as it changes.
import { batch, effect, signal } from "@preact/signals";
import { asFailure, type Failure } from "../backend.js";
import { type Choices, data, files, opening, readSource } from "./data.js";
import { chosenKey, RUN_KEY, type RunRecord, reserveIds, restoreRun, runs } from "./runs.js";
import { forget, keep, recall, unkept } from "./store.js";
import { type Form, form } from "./training.js";
import { type Tab, tab } from "./view.js";

interface Work {
  files: readonly Choices[];
  form: Form;
  tab: Tab;
  chosenKey: string;
}

const WORK_KEY = "work";

export const restoring = signal(true);
/** Why a run that was kept did not come back. It stays in the store. */
export const lostRun = signal<Failure>();

async function restoreRuns(records: RunRecord[]): Promise<void> {
  for (const record of records) {
    try {
      const run = await restoreRun(record);
      runs.value = [...runs.value, run].sort((a, b) => a.id - b.id);
    } catch (error) {
      const { message } = asFailure(error);
      lostRun.value = { message: `Run ${record.id} could not be brought back. ${message}` };
    }
  }
}

export async function restoreWork(): Promise<void> {
  const kept = await recall().catch(() => {
    unkept.value = true;
    return new Map<string, unknown>();
  });
  const work = kept.get(WORK_KEY) as Work | undefined;
  const records = [...kept].flatMap(([key, run]) =>
    key.startsWith(RUN_KEY) ? (run as RunRecord) : [],
  );
  reserveIds(records);
  // Whatever the user has begun in the meantime comes first.
  const last = opening.value || data.value ? undefined : work?.files[0];
  if (work) {
    batch(() => {
      files.value = [...files.value, ...work.files];
      form.value = work.form;
      chosenKey.value = work.chosenKey;
      tab.value = work.tab;
    });
  }
  effect(() => {
    const now: Work = {
      files: files.value,
      form: form.value,
      tab: tab.value,
      chosenKey: chosenKey.value,
    };
    if (now.files.length > 0 || now.chosenKey) void keep(WORK_KEY, now);
  });
  // The file comes first, so that the runs find its table read.
  if (last) await readSource(last.source, last, () => {});
  await restoreRuns(records);
  restoring.value = false;
}

export async function forgetEverything(): Promise<void> {
  await forget();
  location.reload();
}
