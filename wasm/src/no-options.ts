import { GranulearnError } from "./errors.js";

/** The last parameter of a call that has no options, which is there to refuse any. */
export type NoOptions = Record<string, never>;

/**
 * An option that was ignored, such as a `threshold`, would look as if it had worked. What is not an
 * object passes, because `Array.map` gives its callback an index.
 */
export function refuseOptions(given: unknown): void {
  if (typeof given !== "object" || given === null) return;
  for (const [option, value] of Object.entries(given)) {
    if (value === undefined) continue;
    const message = `There is no option "${option}". This call takes no options.`;
    throw new GranulearnError("invalid_option", message, { option });
  }
}
