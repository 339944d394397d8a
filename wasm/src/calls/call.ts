// The terms in which the files of this folder describe the functions of core/api.
import type { EncodedData } from "../data.js";
import type { Label } from "../types/data.js";

/** A function that answers at once. */
export interface Call<Args, Result> {
  inSteps: false;
  args: Args;
  result: Result;
}

/** A function that works in steps, between which the thread is free. */
export interface Job<Args, Result> {
  inSteps: true;
  args: Args;
  result: Result;
}

/** The types in which one kind of model differs from another. */
export interface ModelTypes {
  prediction: Label;
  options: object;
  metrics: object;
  explanation: object;
  dependence: object;
}

export interface OnModel {
  /** The handle of a live model. */
  model: number;
}

export interface OnRows extends OnModel {
  data: EncodedData;
}

export interface WithOptions {
  /** As the user gave them. The core checks them, and holds the defaults. */
  options: unknown;
}

export interface OfKind {
  /** `Qfam.kind` or `Iim.kind`. */
  kind: string;
}

export interface Training extends OfKind, WithOptions {
  data: EncodedData;
}
