import { crossValidate, tune } from "granulearn";
import { KINDS } from "../kinds.js";
import { fitOptions, needsRescoring, type Recipe, tuneOptions } from "../recipe.js";
import type { Source } from "../source.js";
import { HeldOutRows, testOn } from "./held-out.js";
import { type Progress, stage } from "./job.js";
import { KnownRows, type ReadPart, readPart } from "./known-rows.js";
import { LEARNERS } from "./learners.js";
import { sharedPool } from "./pool.js";
import { Session } from "./session.js";
import { read } from "./source.js";

/** How much of the work is done when there is a model, and only its test is left. */
const FIT_SHARE = 0.25;
const TUNE_SHARE = 0.9;

async function fitOrTune({ table }: ReadPart, recipe: Recipe, progress: Progress) {
  const learner = LEARNERS[recipe.kind];
  const options = { ...fitOptions(recipe), ...progress, pool: await sharedPool() };
  if (!recipe.tuned) return { model: await learner.fit(table, options) };
  const tuning = await tune(learner, table, { ...options, ...tuneOptions(recipe) });
  const { model, trials, validation } = tuning;
  // What the first trial has, every trial was given.
  const searched = ([name]: [string, unknown]) => !Object.hasOwn(trials[0]?.options ?? {}, name);
  const won = Object.fromEntries(Object.entries(tuning.options).filter(searched));
  const sawTestRows = needsRescoring(recipe);
  return {
    model,
    search: { trials, metric: KINDS[recipe.kind].tunedBy, won, sawTestRows },
    validation: !sawTestRows && validation,
  };
}

/** Fits a model on all the rows, and scores the method on rows that it did not learn from. */
export async function train(source: Source, recipe: Recipe, progress: Progress): Promise<Session> {
  const part: ReadPart = { source, role: "trained", table: await read(source) };
  const share = recipe.tuned ? TUNE_SHARE : FIT_SHARE;
  const { model, search, validation } = await fitOrTune(part, recipe, stage(progress, 0, share));

  async function test(): Promise<HeldOutRows> {
    if (recipe.testFile) {
      const rows = await readPart({ source: recipe.testFile, role: "tested" }, model, part);
      return testOn(model, rows, new KnownRows([part]));
    }
    const options = { ...fitOptions(recipe), ...search?.won, ...recipe.split };
    const run = { ...stage(progress, share, 1), pool: await sharedPool() };
    const learner = LEARNERS[recipe.kind];
    return new HeldOutRows(
      part,
      validation || (await crossValidate(learner, part.table, { ...options, ...run })),
    );
  }

  try {
    return new Session(model, [part], await test(), { recipe, search });
  } catch (error) {
    model.dispose();
    throw error;
  }
}
