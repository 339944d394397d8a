// The package advises programmers. Here its errors and notes get advice for someone at this page,
// chosen by their code and the option that they name.
import type { Subject } from "granulearn";
import { OPTION_WORDS } from "./option-words.js";

export interface Message extends Subject {
  code?: string;
  message: string;
}

const reading = (label: string) => `Set “${label}” in the reading settings.`;
const testing = (label: string) => `Change “${label}” under Testing.`;

const BY_OPTION: Record<string, string> = {
  encoding: `${reading("Encoding")} Excel on Windows most often saves “Western”.`,
  delimiter: reading("Separator"),
  decimal: reading("Decimal mark"),
  dateOrder: reading("Date order"),
  missing: reading("Cells that mean “missing”"),
  header: reading("The first row holds"),
  types: "You can change its type under Data.",
  keep: "To use it anyway, tick it under Data.",
  ignore: "To leave it out, untick it under Data.",
  target: "Choose another column to predict.",
  folds: testing("Folds"),
  repeats: testing("Repeats"),
  holdout: testing("Share to hold out"),
  groupBy: testing("The rows are"),
  orderBy: testing("The rows are"),
};

const BY_CODE: Record<string, string> = {
  wrong_target: "Choose another column to predict, or change what “The answer is”.",
  out_of_memory: "Remove some runs, or use fewer rows or columns.",
};

function adviceFor({ code = "", option = "" }: Message): string | undefined {
  const label = OPTION_WORDS[option]?.[0];
  return BY_CODE[code] ?? BY_OPTION[option] ?? (label && `Change “${label}” under Options.`);
}

export function worded(said: Message): string {
  const advice = adviceFor(said);
  // Where the page has no advice of its own, the package's is better than none.
  return advice ? `${said.problem ?? said.message} ${advice}` : said.message;
}
