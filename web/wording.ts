// The package advises programmers. Here its errors and notes get advice for someone at this page,
// chosen by their code and the option that they name.
import type { Subject } from "granulearn";
import { OPTION_WORDS } from "./option-words.js";

export interface Message extends Subject {
  code?: string;
  message: string;
}

const reading = (label: string) => `set “${label}” in the reading settings`;
const pointing = (line: string) => `choose the ${line} under “Point at the table”`;
const testing = (label: string) => `change “${label}” under Testing`;

/** The reader decides these by itself, and mostly rightly. */
const READING: Record<string, string> = {
  encoding: `${reading("Encoding")}. Excel on Windows most often saves “Western”`,
  delimiter: reading("Separator"),
  decimal: reading("Decimal mark"),
  dateOrder: reading("Date order"),
  missing: reading("Cells that mean “missing”"),
  header: reading("The first row holds"),
  shortRows: reading("Rows with too few cells"),
  longRows: reading("Rows with too many cells"),
  headerLine: pointing("header"),
  firstLine: pointing("first row"),
  lastLine: pointing("last row"),
  types: "change the column's type under Data",
};

const TRAINING: Record<string, string> = {
  training: "choose a test file of rows that the model has not seen",
  keep: "to use a column anyway, tick it under Data",
  ignore: "to leave a column out, untick it under Data",
  target: "choose another column to predict",
  folds: testing("Folds"),
  repeats: testing("Repeats"),
  holdout: testing("Share to hold out"),
  groupBy: testing("The rows are"),
  orderBy: testing("The rows are"),
};

const BY_CODE: Record<string, string> = {
  wrong_target: "choose another column to predict, or change what “The answer is”",
  out_of_memory: "remove some runs, or use fewer rows or columns",
};

function stepFor({ code = "", option = "" }: Message): string | undefined {
  const label = OPTION_WORDS[option]?.[0];
  return (
    BY_CODE[code] ??
    READING[option] ??
    TRAINING[option] ??
    (label && `change “${label}” under Options`)
  );
}

function withStep(said: Message, step: string | undefined): string {
  const problem = said.problem ?? said.message;
  return step ? `${problem} ${step.charAt(0).toUpperCase()}${step.slice(1)}.` : problem;
}

/** The package says this one in terms of its two classes. */
const WRONG_TARGET =
  "The column to predict does not suit this kind of answer: classes are values that repeat, or a column of the type Category, and a number needs numbers.";

export function failureText(failure: Message): string {
  const said = failure.code === "wrong_target" ? { message: WRONG_TARGET } : failure;
  return withStep(said, stepFor(failure));
}

/** Advice that several notes share is given with the first. */
export function noteTexts(notes: readonly Message[]): string[] {
  const steps = notes.map((note) => {
    const step = stepFor(note);
    return step && READING[note.option ?? ""] ? `if that is wrong, ${step}` : step;
  });
  return notes.map((note, i) =>
    withStep(note, steps.indexOf(steps[i]) === i ? steps[i] : undefined),
  );
}
