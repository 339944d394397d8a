// The training form, and what pressing its button does.
import { computed, effect, signal } from "@preact/signals";
import { count } from "../format.js";
import { Job } from "../job.js";
import type { ModelKind, Recipe } from "../worker/recipe.js";
import type { ModelInfo } from "../worker/session.js";
import type { Source } from "../worker/source.js";
import { data, target, uses } from "./data.js";
import { addRun } from "./runs.js";
import { tab } from "./view.js";

/** Options as they were typed or chosen. An empty one is left to the package. */
export type Typed = Readonly<Record<string, string>>;
export type Scheme = "folds" | "holdout" | "file";

export const overruled = signal<ModelKind>();
export const typedOptions = signal<Record<ModelKind, Typed>>({ qfam: {}, iim: {} });
export const scheme = signal<Scheme>("folds");
export const typedSplit = signal<Typed>({ holdout: "0.25" });
export const splitColumn = signal<{ option: "groupBy" | "orderBy"; name: string }>();
export const testFile = signal<Source>();
export const tuned = signal(false);
export const training = new Job();

export const suggestedKind = computed(
  () => data.value?.info.columns.find(({ name }) => name === target.value)?.suits ?? "qfam",
);
export const kind = computed(() => overruled.value ?? suggestedKind.value);

const fileId = computed(() => data.value?.id);

// What was chosen for one file or target says nothing about the next.
effect(() => {
  fileId.value;
  splitColumn.value = undefined;
  testFile.value = undefined;
  if (scheme.peek() === "file") scheme.value = "folds";
});
effect(() => {
  fileId.value;
  target.value;
  overruled.value = undefined;
  training.failure.value = undefined;
  training.cancelled.value = false;
});

/** Anything that is not a number or a switch goes on as text, for the package to judge. */
function parse(text: string): unknown {
  if (text === "true" || text === "false") return text === "true";
  const number = Number(text.replace(/^(0?),/, "$1."));
  return Number.isFinite(number) ? number : text;
}

function given(typed: Record<string, string | undefined>): object {
  return Object.fromEntries(
    Object.entries(typed).flatMap(([name, text]) => (text?.trim() ? [[name, parse(text)]] : [])),
  );
}

function columnsTo(wanted: "ignore" | "keep"): string[] {
  return [...uses.value].flatMap(([name, use]) =>
    use === wanted && name !== target.value ? name : [],
  );
}

function currentRecipe(): Recipe {
  const { folds, repeats, holdout } = typedSplit.value;
  const column = splitColumn.value;
  const byFile = scheme.value === "file";
  if (byFile && !testFile.value) {
    throw new Error("Choose the test file under “Testing”, or pick another way to test.");
  }
  if (scheme.value === "holdout" && !holdout?.trim()) {
    throw new Error("Give the share of rows to hold out under “Testing”, such as 0.25.");
  }
  const split = {
    ...given(scheme.value === "folds" ? { folds, repeats } : { holdout, repeats }),
    ...(column && { [column.option]: column.name }),
  };
  return {
    kind: kind.value,
    target: target.value,
    ignore: columnsTo("ignore"),
    keep: columnsTo("keep"),
    options: given(typedOptions.value[kind.value]),
    split: byFile ? {} : split,
    tuned: tuned.value,
    testFile: byFile ? testFile.value : undefined,
  };
}

function settingsOf({ options, ignore, keep, tuned }: Recipe): string {
  const parts = Object.entries(options).map(([name, value]) => `${name} ${value}`);
  const listed = (names: string[]) =>
    names.length > 2 ? count(names.length, "column") : names.join(" and ");
  if (ignore.length > 0) parts.push(`without ${listed(ignore)}`);
  if (keep.length > 0) parts.push(`with ${listed(keep)}`);
  if (tuned) parts.push("tuned");
  return parts.join(", ") || "Defaults";
}

function testingOf({ split, tuned, testFile }: Recipe, { report }: ModelInfo): string {
  if (testFile) return `Test file ${testFile.name}`;
  const repeats = split.repeats ?? 1;
  const folds = (report?.folds.length ?? 0) / repeats;
  const parts = [
    tuned || split.holdout
      ? count(report?.rows ?? 0, "held-out row")
      : `${folds}-fold cross-validation`,
    !tuned && repeats > 1 && `${repeats} times`,
    split.groupBy && `grouped by ${split.groupBy}`,
    split.orderBy && `in order of ${split.orderBy}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Whether a run came of it. */
export async function train(): Promise<boolean> {
  const open = data.value;
  if (!open) return false;
  const run = await training.run(async (port) => {
    const recipe = currentRecipe();
    const start = performance.now();
    const remote = await open.remote.train(recipe, port);
    const info = await remote.describe();
    return {
      remote,
      info,
      file: open.source.name,
      settings: settingsOf(recipe),
      testing: testingOf(recipe, info),
      seconds: (performance.now() - start) / 1000,
      origin: { source: open.source, recipe },
    };
  });
  if (!run) return false;
  addRun(run);
  // Someone who is comparing runs wants to see the new one among them.
  if (tab.value !== "runs") tab.value = "understand";
  return true;
}
