// The training form, and what pressing its button does.
import { computed, effect, signal } from "@preact/signals";
import { backend } from "../backend.js";
import { count, optionsText, typedNumber } from "../format.js";
import { Job } from "../job.js";
import type { ModelKind } from "../kinds.js";
import type { Recipe } from "../recipe.js";
import { idOf, type Source, titleOf } from "../source.js";
import type { ModelInfo } from "../worker/session.js";
import { type Choices, choices, data, refusal, settled, target, uses } from "./data.js";
import { addRun, describeSession } from "./runs.js";
import { tab } from "./view.js";

/** Options as they were typed or chosen. An empty one is left to the package. */
export type Typed = Readonly<Record<string, string>>;

/** The part of the form that holds for every file. */
export interface Form {
  options: Record<ModelKind, Typed>;
  split: Typed;
  tuned: boolean;
}

export const form = signal<Form>({
  options: { qfam: {}, iim: {} },
  split: { holdout: "0.25" },
  tuned: false,
});
export const training = new Job();

export function changeForm(change: Partial<Form>): void {
  form.value = { ...form.value, ...change };
}

export const suggestedKind = computed(
  () => data.value?.info.columns.find(({ name }) => name === target.value)?.suits ?? "qfam",
);
export const kind = computed(() => choices.value?.kind ?? suggestedKind.value);
export const scheme = computed(() => choices.value?.scheme ?? "folds");

// A failure says nothing about another file or target.
const question = computed(() => data.value && `${idOf(data.value.source)} ${target.value}`);
effect(() => {
  question.value;
  training.forget();
});

/** Anything that is not a number or a switch goes on as text, for the package to judge. */
function parse(text: string): unknown {
  if (text === "true" || text === "false") return text === "true";
  const number = typedNumber(text);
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

export const columnChoice = computed(() => ({
  target: target.value,
  ignore: columnsTo("ignore"),
  keep: columnsTo("keep"),
}));

/** How the rows depend on each other: as the user says, or else as the package finds. */
export async function relationOf(source: Source): Promise<Choices["relation"]> {
  const chosen = choices.value?.relation;
  if (chosen) return chosen;
  const [model, columns] = [kind.value, columnChoice.value];
  const column = await (await backend).timeColumn(source, model, columns);
  return column === null ? "independent" : { option: "orderBy", column };
}

async function currentRecipe(source: Source): Promise<Recipe> {
  const { options, tuned } = form.value;
  const { folds, repeats, holdout } = form.value.split;
  const testFile = choices.value?.testFile;
  const byFile = scheme.value === "file";
  if (byFile && !testFile) {
    throw new Error("Choose the test file under “Testing”, or pick another way to test.");
  }
  if (scheme.value === "holdout" && !holdout?.trim()) {
    throw new Error("Give the share of rows to hold out under “Testing”, such as 0.25.");
  }
  const recipe = {
    kind: kind.value,
    ...columnChoice.value,
    options: given(options[kind.value]),
    tuned,
  };
  if (byFile) return { ...recipe, split: {}, testFile };
  const sizes = given(scheme.value === "folds" ? { folds, repeats } : { holdout, repeats });
  const relation = await relationOf(source);
  return {
    ...recipe,
    split: {
      ...sizes,
      ...(typeof relation === "object" && { [relation.option]: relation.column }),
    },
  };
}

function settingsOf({ options, ignore, keep }: Recipe, { search }: ModelInfo): string {
  const listed = (names: string[]) =>
    names.length > 2 ? count(names.length, "column") : names.join(" and ");
  const parts = [
    optionsText(options),
    ignore.length > 0 && `without ${listed(ignore)}`,
    keep.length > 0 && `with ${listed(keep)}`,
    search && `tuned: ${optionsText(search.won) || "no change won"}`,
  ];
  return parts.filter(Boolean).join(", ") || "Defaults";
}

function testingOf({ split, testFile }: Recipe, { report }: ModelInfo): string {
  if (testFile) return `Test file ${titleOf(testFile)}`;
  const repeats = split.repeats ?? 1;
  const parts = [
    split.holdout
      ? count(report?.folds[0]?.testRows ?? 0, "held-out row")
      : `${report?.split?.folds}-fold cross-validation`,
    repeats > 1 && `${repeats} times`,
    split.groupBy && `grouped by ${split.groupBy}`,
    split.orderBy && `in order of ${split.orderBy}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Whether a run came of it. It waits for a file that is being read, and trains on that. */
export async function train(): Promise<boolean> {
  if (training.progress.value !== undefined) return false;
  const earlier = refusal.value;
  const run = await training.run(async (port) => {
    await settled();
    const source = data.value?.source;
    if (!source || (refusal.value && refusal.value !== earlier)) return undefined;
    const recipe = await currentRecipe(source);
    const start = performance.now();
    const remote = await (await backend).train(source, recipe, port);
    const seconds = (performance.now() - start) / 1000;
    const session = await describeSession(remote);
    const settings = settingsOf(recipe, session.info);
    const testing = testingOf(recipe, session.info);
    return { ...session, origin: { source, recipe }, lessons: [], settings, testing, seconds };
  });
  if (!run) return false;
  await addRun(run);
  // Someone who is comparing runs wants to see the new one among them.
  if (tab.value !== "runs") tab.value = "understand";
  return true;
}
