// tsx ydf-peer.ts INPUT_JSON: fits ydf-training's boosted trees once. It takes only CSV text, so
// its times include reading that.
import { readFileSync } from "node:fs";
import { mean } from "../../support/generate.js";
import type { CsvInput } from "../peer-input.js";
import { requirePeer } from "./install.js";

const { classify, ...paths }: CsvInput = JSON.parse(process.argv[2] ?? "");
const [train, test] = [readFileSync(paths.train, "utf8"), readFileSync(paths.test, "utf8")];
const ydf = await requirePeer("ydf-training")();
const task = classify ? "CLASSIFICATION" : "REGRESSION";

const start = performance.now();
const model = new ydf.GradientBoostedTreesLearner("y", task).train(train);
const fitted = performance.now();
const outputs: number[] = model.predict(test);
const predict = (performance.now() - fitted) / 1000;

const truth = test
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.slice(line.lastIndexOf(",") + 1));

/** With two classes, there is only the second one's probability. */
function labelOf(row: number): string {
  const width = outputs.length / truth.length;
  const shares =
    width === 1 ? [0.5, outputs[row] as number] : outputs.slice(row * width, (row + 1) * width);
  return model.getLabelClasses()[shares.indexOf(Math.max(...shares))];
}

const score = classify
  ? mean(truth.map((label, i) => Number(labelOf(i) === label)))
  : Math.sqrt(mean(truth.map((value, i) => (Number(value) - (outputs[i] as number)) ** 2)));
console.log(JSON.stringify({ fit: (fitted - start) / 1000, predict, score }));
