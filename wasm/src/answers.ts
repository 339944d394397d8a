// What only one kind of model predicts. The classes of both entries have these as methods.
import { refuseOptions } from "./no-options.js";
import type { Predictor } from "./predictor.js";
import { asData } from "./row.js";
import { splitRecords, splitRows } from "./split-rows.js";
import type { Data, Label, Row } from "./types/data.js";
import type { Interval } from "./types/iim.js";

export function probabilities(model: Predictor, data: Data, options: unknown): number[][] {
  refuseOptions(options);
  const cells = model.call("probabilities", { data: model.inputRows(data) });
  return splitRows(cells, model.layout.classes.length);
}

export function probabilitiesOne(model: Predictor, row: Row, options: unknown): number[] {
  return probabilities(model, asData(row), options)[0] as number[];
}

export function decide(model: Predictor, data: Data, options: unknown): Label[] {
  const { classes } = model.layout;
  const decisions = model.call("decide", { data: model.inputRows(data), options });
  return Array.from(decisions, (index) => classes[index] as Label);
}

export function intervals(model: Predictor, data: Data, options: unknown): Interval[] {
  const cells = model.call("intervals", { data: model.inputRows(data), options });
  return splitRecords(cells, ["lower", "upper"]);
}
