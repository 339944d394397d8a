// A task's scores beside the peers'.
import { geometricMean } from "../bench/timing.js";
import { mean } from "../support/generate.js";
import { markdownTable } from "../support/markdown.js";
import { MEASURES } from "./measures.js";
import type { DataSet, Measure, Scores } from "./sets.js";

export interface Scored extends DataSet {
  scores: Scores;
}

/** The keys of baselines.json that are shown. Errors are summed up as ratios to the first present. */
const PEERS = {
  catboost: "CatBoost",
  lightgbm: "LightGBM",
  tfidf: "TF-IDF",
  river: "river",
  last: "Last value",
};

interface Column {
  heading: string;
  measure: Measure;
  of(set: Scored): number | undefined;
}

/** For each measure, ours and then that of each peer that has it. */
function columnsOf(sets: Scored[]): Column[] {
  const measures = (Object.keys(MEASURES) as Measure[]).filter(
    (measure) => measure !== "intervalScore" && sets.some((set) => measure in set.scores),
  );
  return measures.flatMap((measure) => [
    { heading: MEASURES[measure].title, measure, of: (set: Scored) => set.scores[measure] },
    ...Object.entries(PEERS)
      .map(([key, heading]) => ({
        heading,
        measure,
        of: (set: Scored) => set.peers[key]?.[measure],
      }))
      .filter((column) => sets.some((set) => column.of(set) !== undefined)),
  ]);
}

/** One cell of a summary, over sets that have a score in every column. */
function summaryOf(column: Column, columns: Column[], sets: Scored[]): string {
  const { show, summary } = MEASURES[column.measure];
  const values = sets.map((set) => column.of(set) as number);
  if (summary === "mean") return show(mean(values));
  if (summary === "median") {
    const sorted = values.toSorted((a, b) => a - b);
    return show(mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1)));
  }
  const reference = columns.filter(({ measure }) => measure === column.measure)[1];
  if (!reference) return "";
  const ratios = sets.map((set, i) => (values[i] as number) / (reference.of(set) as number));
  return `${geometricMean(ratios).toFixed(3)}x`;
}

function tableOf(sets: Scored[]): string {
  const columns = columnsOf(sets);
  const line = (set: Scored) => [
    set.name,
    ...columns.map((column) => {
      const value = column.of(set);
      return value === undefined ? "" : MEASURES[column.measure].show(value);
    }),
  ];
  const summary = (title: string, some: Scored[]) => {
    const whole = some.filter((set) => columns.every((column) => column.of(set) !== undefined));
    if (whole.length < 2) return [];
    const cells = columns.map((column) => summaryOf(column, columns, whole));
    return [[`${title} (${whole.length})`, ...cells].map((cell) => cell && `**${cell}**`)];
  };
  const tuned = sets.filter((set) => !set.heldOut);
  const heldOut = sets.filter((set) => set.heldOut);
  const rows = [...tuned.map(line), ...summary("Sets in view while tuning", tuned)];
  if (heldOut.length > 0) {
    rows.push(
      ...heldOut.map((set) => line({ ...set, name: `${set.name} †` })),
      ...summary("Sets kept out of tuning †", heldOut),
      ...summary("All", sets),
    );
  }
  return markdownTable(["Set", ...columns.map((column) => column.heading)], rows);
}

/** One table for the sets whose target is a class, and one for those where it is a number. */
export function taskTables(sets: Scored[]): string {
  return [true, false]
    .map((classify) => sets.filter((set) => set.classify === classify))
    .filter((some) => some.length > 0)
    .map(tableOf)
    .join("\n\n");
}
