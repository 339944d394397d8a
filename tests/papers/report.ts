// Intervals over runs, and the tables that show them.
import { mean, randomSource, range } from "../support/generate.js";
import { markdownTable } from "../support/markdown.js";

export interface Figure {
  mean: number;
  lower: number;
  upper: number;
}

/** The mean of the runs with its bootstrap 95% interval, as the QFAM paper reports its figures. */
export function overRuns(runs: readonly number[]): Figure {
  const random = randomSource(1);
  const draw = () => runs[Math.floor(random() * runs.length)] as number;
  const means = range(2000)
    .map(() => mean(runs.map(draw)))
    .sort((a, b) => a - b);
  return { mean: mean(runs), lower: means[50] as number, upper: means[1949] as number };
}

export function show({ mean, lower, upper }: Figure, digits: number): string {
  return `${mean.toFixed(digits)} (${lower.toFixed(digits)}–${upper.toFixed(digits)})`;
}

export type Measure = "accuracy" | "nodes" | "rmse";

export interface Line {
  /** The cells that say which experiment this is. */
  labels: string[];
  published?: number;
  paper?: Figure;
  auto?: Figure;
}

export interface Section {
  title: string;
  protocol: string;
  measure: Measure;
  headings: string[];
  lines: Line[];
  /** False where the data is not the paper's. */
  comparable?: false;
}

const DIGITS = { accuracy: 1, nodes: 0, rmse: 2 };

export type Verdict = "yes" | "better" | "no";

/** Whether the `paper` preset comes within 2 points of a published accuracy, or 10% of another figure. */
export function verdict(
  { published, paper }: Line,
  { measure, comparable }: Section,
): Verdict | undefined {
  if (comparable === false || published === undefined || paper === undefined) return undefined;
  const gap = paper.mean - published;
  if (Math.abs(gap) <= (measure === "accuracy" ? 2 : 0.1 * published)) return "yes";
  return (measure === "accuracy" && gap > 0) || (measure === "rmse" && gap < 0) ? "better" : "no";
}

export function sectionText(section: Section): string {
  const { title, protocol, measure, headings, lines } = section;
  const cell = (figure?: Figure) => (figure ? show(figure, DIGITS[measure]) : "");
  const rows = lines.map((line) => [
    ...line.labels,
    String(line.published ?? ""),
    cell(line.paper),
    verdict(line, section) ?? "",
    cell(line.auto),
  ]);
  const table = markdownTable([...headings, "Published", "`paper`", "Reproduced", "`auto`"], rows);
  return `### ${title}\n\n${protocol}\n\n${table}`;
}
