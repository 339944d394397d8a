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

/** Every failure. The message names the option, or the row and column, and says what to do. */
export class GranulearnError extends Error {
  override readonly name = "GranulearnError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
