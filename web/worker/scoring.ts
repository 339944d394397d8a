// A user's file with the model's answers beside its rows.
import {
  addColumns,
  type Cell,
  type Contributions,
  type DecisionRule,
  type Doubt,
  type Label,
  type Qfam,
} from "granulearn";
import { readingOf, type Source } from "../source.js";
import { follow, inSlices, type Progress } from "./job.js";
import { type ReadPart, readPart } from "./known-rows.js";
import { type Answers, type AnyModel, answersOf, copyOfModel, explain } from "./learners.js";
import { reasonsOf } from "./reasons.js";
import { type Cells, numberedRows, range } from "./rows.js";
import { cellsOf } from "./source.js";

/** A row of the scored file, from 0, and the class that the user says it has. */
export type Fix = [index: number, label: Label];

/** All that the answers depend on, beside the model. */
export interface ScoringChoice {
  source: Source;
  fixes: Fix[];
  decision?: DecisionRule;
}

export type Filter = "all" | "guessed" | "changed";
export type ScoredPage = Awaited<ReturnType<Scoring["page"]>>;

interface Scored {
  choice: ScoringChoice;
  part: ReadPart;
  /** A corrected copy, once there are fixes. */
  model: AnyModel;
  answers: Answers;
  doubts: (Doubt | null)[];
  /** The predictions before any fix. */
  before: Label[];
}

const REASONS = 3;
/** Explaining a cell costs many times what predicting from it does. */
const EXPLAINED_CELLS = 2000;

const keyOf = ({ source, fixes, decision }: ScoringChoice) =>
  JSON.stringify([readingOf(source), fixes, decision]);

/** Holds the file that was scored last, so that turning a page does not score it again. */
export class Scoring {
  #last: Scored | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly model: AnyModel,
    private readonly training: ReadPart | undefined,
  ) {}

  /** Scores a new file, and gives its source with whatever it took to read it. */
  async open(choice: ScoringChoice, port: MessagePort): Promise<Source> {
    return this.#with(choice, ({ part }) => part.source, follow(port));
  }

  page(choice: ScoringChoice, filter: Filter, start: number, count: number) {
    return this.#with(choice, ({ part: { table }, model, answers, doubts, before }) => {
      const fixed = new Set(choice.fixes.map(([index]) => index));
      const all = range(0, table.rowCount);
      const lists: Record<Filter, number[]> = {
        all,
        guessed: all.filter((i) => doubts[i]),
        changed: all.filter((i) => fixed.has(i) || answers.predictions[i] !== before[i]),
      };
      const indices = lists[filter].slice(start, start + count);
      const contributions = this.#contributions(model, table.take(indices), choice);
      const rows = numberedRows(table, indices).map((row, i) => ({
        ...row,
        prediction: answers.predictions[row.index] as Label,
        before: before[row.index] as Label,
        fixed: fixed.has(row.index),
        figures: answers.figures.map(({ values }) => values[row.index] as number),
        doubt: doubts[row.index],
        reasons: reasonsOf(model, row.cells, contributions[i] as Contributions, REASONS, "."),
      }));
      return {
        rows,
        figures: answers.figures.map(({ name }) => name),
        total: lists[filter].length,
        counts: { all: all.length, guessed: lists.guessed.length, changed: lists.changed.length },
        notes: table.notes,
      };
    });
  }

  download(choice: ScoringChoice, withReasons: boolean, port: MessagePort) {
    const progress = follow(port);
    return this.#with(choice, async ({ part: { source, table }, model, answers, doubts }) => {
      const reasons = range(0, withReasons ? Math.min(REASONS, model.features.length) : 0).map(
        (i) => ({
          name: `reason ${i + 1}`,
          values: [] as Cell[],
        }),
      );
      const findReasons = (indices: number[]) => {
        const rows = table.take(indices);
        const records = rows.toRecords();
        for (const [i, parts] of this.#contributions(model, rows, choice).entries()) {
          const texts = reasonsOf(model, records[i] ?? {}, parts, REASONS, table.layout.decimal);
          for (const [rank, { values }] of reasons.entries()) values.push(texts[rank] ?? null);
        }
      };
      if (withReasons) await inSlices(table, progress, findReasons, EXPLAINED_CELLS);
      return addColumns(await cellsOf(source), table, [
        { name: `predicted ${model.target}`, values: answers.predictions },
        ...answers.figures,
        { name: "guessing", values: doubts.map((doubt) => doubt?.message ?? null) },
        ...reasons,
      ]);
    });
  }

  explain(choice: ScoringChoice, cells: Cells) {
    return this.#with(choice, ({ model }) => explain(model, cells, choice.decision));
  }

  /** The rows that were fixed, each with the class that it was given. */
  async fixedRows({ source, fixes }: ScoringChoice): Promise<Cells[]> {
    const { features, target } = this.model;
    const { table } = await this.#read(source);
    const records = table.take(fixes.map(([index]) => index)).toRecords();
    return fixes.map(([, label], i) =>
      Object.fromEntries([
        ...features.map((name) => [name, records[i]?.[name] ?? null]),
        [target, label],
      ]),
    );
  }

  /** A copy of the model that has learned the fixes. */
  async corrected(choice: ScoringChoice): Promise<Qfam> {
    const rows = await this.fixedRows(choice);
    const model = (await copyOfModel(this.model)) as Qfam;
    for (const row of rows) model.correct(row);
    return model;
  }

  dispose(): void {
    if (this.#last?.model !== this.model) this.#last?.model.dispose();
    this.#last = undefined;
  }

  /** Under a decision, a row is explained by what moves it towards or away from being flagged. */
  #contributions(model: AnyModel, rows: ReadPart["table"], { decision }: ScoringChoice) {
    if (rows.rowCount === 0) return [];
    return model.contributions(rows, decision && { label: decision.label });
  }

  async #read(source: Source): Promise<ReadPart> {
    const last = this.#last?.part;
    if (last && readingOf(last.source) === readingOf(source)) return last;
    return readPart({ source, role: "tested" }, this.model, this.training);
  }

  /** One at a time, because a new choice frees the corrected model of the last. */
  #with<T>(
    choice: ScoringChoice,
    work: (scored: Scored) => T | Promise<T>,
    progress?: Progress,
  ): Promise<T> {
    const result = this.#queue.then(async () => work(await this.#score(choice, progress)));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #score(choice: ScoringChoice, progress?: Progress): Promise<Scored> {
    const last = this.#last;
    if (last && keyOf(last.choice) === keyOf(choice)) return last;
    const part = await this.#read(choice.source);
    const { table } = part;
    const unfixedKey = (scored: ScoringChoice) => keyOf({ ...scored, fixes: [] });
    const fixed = choice.fixes.length > 0;
    const unfixed =
      last && unfixedKey(last.choice) === unfixedKey(choice)
        ? last
        : fixed && (await this.#score({ ...choice, fixes: [] }));
    const model = fixed ? await this.corrected(choice) : this.model;
    const slices: Answers[] = [];
    const doubts: (Doubt | null)[][] = [];
    await inSlices(table, progress, (indices) => {
      const rows = table.take(indices);
      slices.push(answersOf(model, rows, choice.decision));
      doubts.push(model.doubts(rows));
    });
    const answers = {
      predictions: slices.flatMap(({ predictions }) => predictions),
      figures: (slices[0]?.figures ?? []).map(({ name }, i) => ({
        name,
        values: slices.flatMap(({ figures }) => figures[i]?.values ?? []),
      })),
    };
    const before = unfixed ? unfixed.before : answers.predictions;
    this.dispose();
    this.#last = {
      choice: { ...choice, source: part.source },
      part,
      model,
      answers,
      doubts: doubts.flat(),
      before,
    };
    return this.#last;
  }
}
