import { proxy } from "comlink";
import { Iim, type Importance, loadModel, Qfam, type QfamNode, type Table } from "granulearn";
import { explain } from "./explanation.js";
import { type HeldOutRows, type Selection, testOn } from "./held-out.js";
import { follow, inSlices } from "./job.js";
import { centresOver, decisionMap, type MapChoice } from "./plane.js";
import { type Cells, numberedRows, sampleIndices, typicalRow } from "./rows.js";
import { scoreFile } from "./scoring.js";
import { read, type Source } from "./source.js";

export type ModelInfo = ReturnType<Session["describe"]>;

export interface Trial {
  options: object;
  score: number;
}

// Someone is waiting for each view, so large tables are sampled, and the views say so.
const RULE_ROWS = 10_000;
const DEPENDENCE_ROWS = 500;
const IMPORTANCE_CELLS = 15_000;
const FEWEST_IMPORTANCE_ROWS = 100;
const RESIDUAL_ROWS = 5000;

/** A model, the rows that it is shown on, and everything that the page asks about them. */
export class Session {
  readonly #model: Qfam | Iim;
  readonly #table: Table | undefined;
  readonly #heldOut: HeldOutRows | undefined;
  readonly #trials: Trial[];
  #importance: Importance[] | undefined;
  #nodes: QfamNode[] | undefined;

  constructor(model: Qfam | Iim, table?: Table, heldOut?: HeldOutRows, trials: Trial[] = []) {
    this.#model = model;
    this.#table = table;
    this.#heldOut = heldOut;
    this.#trials = trials;
  }

  describe() {
    const model = this.#model;
    const report = this.#heldOut?.report;
    const notes = [...model.notes, ...(report?.notes ?? [])];
    const qfam = model instanceof Qfam;
    return {
      kind: qfam ? ("qfam" as const) : ("iim" as const),
      target: model.target,
      inputs: model.inputs,
      notes: [...new Map(notes.map((note) => [note.message, note])).values()],
      classes: qfam ? model.classes : [],
      /** Boxes, or local rules. */
      size: qfam ? model.nodeCount : model.rules().rules.length,
      networks: qfam ? (model.options.members ?? 1) : 1,
      hasRows: this.#table !== undefined,
      trials: this.#trials,
      report,
    };
  }

  heldOutPage(selection: Selection, start: number, count: number) {
    return present(this.#heldOut).page(selection, start, count);
  }

  heldOutPoints() {
    return present(this.#heldOut).points();
  }

  heldOutRow(index: number) {
    return present(this.#heldOut).row(index);
  }

  row(index: number) {
    return numberedRows(present(this.#table), [index])[0];
  }

  explain(cells: Cells) {
    return explain(this.#model, cells);
  }

  /** Where the what-if form starts, and how far its sliders go. */
  whatIf() {
    const table = this.#table;
    const { features } = this.#model;
    return {
      typical: table ? typicalRow(table, features) : {},
      summaries: features.map((name) => table?.summary(name)),
    };
  }

  importance() {
    const table = present(this.#table);
    const affordable = Math.floor(IMPORTANCE_CELLS / this.#model.features.length);
    const maxRows = Math.max(affordable, FEWEST_IMPORTANCE_ROWS);
    this.#importance ??= this.#model.importance(table, { maxRows });
    return { ranked: this.#importance, shown: maxRows, total: table.rowCount };
  }

  dependence(column: string) {
    const table = present(this.#table);
    const steps = this.#model.partialDependence(table, column, { maxRows: DEPENDENCE_ROWS });
    return { steps, shown: DEPENDENCE_ROWS, total: table.rowCount };
  }

  growth() {
    return this.#as(Qfam).growth();
  }

  decisionMap(choice: MapChoice) {
    const model = this.#as(Qfam);
    this.#nodes ??= model.nodes();
    return decisionMap(model, this.#nodes, present(this.#table), choice);
  }

  qfamRules(maxRules: number | undefined) {
    const total = this.#table?.rowCount ?? 0;
    const data = this.#table?.take(sampleIndices(total, RULE_ROWS));
    const list = this.#as(Qfam).rules({ maxRules, data });
    const { rules, agreement } = list;
    return { rules, agreement, text: String(list), counted: data?.rowCount ?? 0, total };
  }

  iimRules() {
    const all = this.#as(Iim).rules();
    return { global: all.global, contexts: all.contexts, rules: all.rules, text: String(all) };
  }

  centres(x: string, y: string) {
    return centresOver(this.#as(Iim), present(this.#table), x, y);
  }

  /** Each row's error with the global model alone, and with the local rules added. */
  residuals() {
    const model = this.#as(Iim);
    const table = present(this.#table);
    const sample = table.take(sampleIndices(table.rowCount, RESIDUAL_ROWS));
    const records = sample.toRecords();
    const residuals = model.components(sample).flatMap(({ global, local }, i) => {
      const actual = records[i]?.[model.target];
      if (typeof actual !== "number") return [];
      return { before: actual - global, after: actual - global - local };
    });
    return { residuals, shown: sample.rowCount, total: table.rowCount };
  }

  save() {
    return new Blob([this.#model.save()]);
  }

  score(source: Source, port: MessagePort) {
    return scoreFile(this.#model, source, follow(port));
  }

  async testOn(source: Source) {
    const heldOut = await testOn(this.#model, source);
    return proxy(new Session(this.#model, this.#table ?? heldOut.table, heldOut));
  }

  /** A copy learns, so this model and its scores stay true, whatever happens. */
  async teach(source: Source, port: MessagePort) {
    const progress = follow(port);
    const pupil = (await loadModel(this.#as(Qfam).save())) as Qfam;
    const table = await read(source, pupil);
    await inSlices(table, progress, (indices) => pupil.learn(table.take(indices)));
    return proxy(new Session(pupil, this.#table ?? table));
  }

  #as<T extends Qfam | Iim>(kind: { prototype: T }): T {
    const matches = Object.getPrototypeOf(this.#model) === kind.prototype;
    return present(matches ? (this.#model as T) : undefined);
  }
}

/** The page offers a view only where the model has what it needs. */
function present<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("This view does not apply to this model.");
  return value;
}
