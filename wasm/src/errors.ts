/** What went wrong, as a name that stays the same from release to release. */
export type ErrorCode =
  /** An option is misspelt or out of range. */
  | "invalid_option"
  /** The bytes are not a readable CSV: empty, binary, ragged, or with an open quote. */
  | "invalid_file"
  /** The bytes are not text in the given `encoding` (UTF-8 by default). */
  | "invalid_encoding"
  /** A row or a cell cannot be used. */
  | "invalid_data"
  /** A column can be read in two ways; the message names the option that settles it. */
  | "ambiguous_data"
  /** A column that is needed is not there. */
  | "missing_column"
  /** The target calls for the other model. */
  | "wrong_target"
  /** There are too few rows, or classes, to do this. */
  | "too_few_rows"
  /** The input is past a stated limit. */
  | "limit_exceeded"
  /** The job does not fit in memory. Models that exist are unharmed. */
  | "out_of_memory"
  /** A model file is cut, altered or from a newer release. */
  | "invalid_model"
  /** This model, or this environment, cannot do what was asked. */
  | "unsupported"
  /** The model was disposed, or the pool closed. */
  | "disposed"
  /** The call's `signal` was aborted. */
  | "aborted"
  /** A fault in granulearn itself. */
  | "internal";

/** What an error or a note is about, as far as that is known. The message says the same in words. */
export interface Subject {
  /** The option that is wrong, or that would settle the matter. */
  option?: string;
  column?: string;
  /** When it is about several columns together. */
  columns?: string[];
  /** A row of the data, counted from 1. */
  row?: number;
  /** A line of the file, counted from 1. */
  line?: number;
  /** The message without its advice to a programmer, if it has any: for showing to end users. */
  problem?: string;
}

/** An error as plain data, which is how the core and a worker report one. */
export interface Failure extends Subject {
  code: ErrorCode;
  message: string;
}

/** Every failure. The message names the option, or the row and column, and says what to do. */
export class GranulearnError extends Error implements Subject {
  override readonly name = "GranulearnError";
  readonly code: ErrorCode;
  declare readonly option?: string;
  declare readonly column?: string;
  declare readonly columns?: string[];
  declare readonly row?: number;
  declare readonly line?: number;
  declare readonly problem?: string;

  constructor(code: ErrorCode, message: string, details: Subject & { cause?: unknown } = {}) {
    super(message, details);
    this.code = code;
    const { cause: _, ...subject } = details;
    Object.assign(this, subject);
  }

  /** Each entry of the package has its own copy of this class, and either knows the other's errors. */
  static override [Symbol.hasInstance](value: unknown): value is GranulearnError {
    return value instanceof Error && value.name === "GranulearnError";
  }
}

export function errorOf({ code, message, ...subject }: Failure): GranulearnError {
  return new GranulearnError(code, message, subject);
}
