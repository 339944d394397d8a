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
  shortRows: reading("Rows with too few cells"),
  longRows: reading("Rows with too many cells"),
  headerLine: "Choose the header under “Point at the table”, in the reading settings.",
  firstLine: "Choose the first row under “Point at the table”, in the reading settings.",
  lastLine: "Choose the last row under “Point at the table”, in the reading settings.",
  training: "Choose a test file of rows that the model has not seen.",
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
  return [said.problem ?? said.message, adviceFor(said)].filter(Boolean).join(" ");
}
