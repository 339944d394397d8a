import { createPool, crossValidate, Iim, type Pool, Qfam, type Table, tune } from "granulearn";
import { HeldOutRows, testOn } from "./held-out.js";
import { type Progress, stage } from "./job.js";
import { fitOptions, type Recipe, splitOptions } from "./recipe.js";
import { Session } from "./session.js";

let pool: Promise<Pool> | undefined;

export function sharedPool(): Promise<Pool> {
  pool ??= createPool();
  return pool;
}

/** The final fit is about this much of the work, beside the folds. */
const FIT_SHARE = 0.25;

/** Fits a model on all the rows, and scores the method on rows that it did not learn from. */
export async function train(table: Table, recipe: Recipe, progress: Progress): Promise<Session> {
  const learner = recipe.kind === "qfam" ? Qfam : Iim;
  const options = { ...fitOptions(recipe), ...progress, pool: await sharedPool() };
  const split = splitOptions(recipe);
  const { testFile } = recipe;

  if (recipe.tuned) {
    const { model, trials, validation } = await tune(learner, table, { ...options, ...split });
    const heldOut = testFile ? await testOn(model, testFile) : new HeldOutRows(table, validation);
    return new Session(model, table, heldOut, trials);
  }
  if (testFile) {
    const model = await learner.fit(table, options);
    return new Session(model, table, await testOn(model, testFile));
  }
  const model = await learner.fit(table, { ...options, ...stage(progress, 0, FIT_SHARE) });
  const report = await crossValidate(learner, table, {
    ...options,
    ...split,
    ...stage(progress, FIT_SHARE, 1),
  });
  return new Session(model, table, new HeldOutRows(table, report));
}
