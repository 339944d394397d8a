import { finalizer, proxy } from "comlink";
import { type Iim, type Importance, loadModel, type Qfam } from "granulearn";
import type { Content, Source } from "../source.js";
import { HeldOutRows, type KeptTest, type Selection, testOn } from "./held-out.js";
import { IimViews } from "./iim-views.js";
import { follow, inSlices } from "./job.js";
import { KnownRows, type Part, type ReadPart, readPart } from "./known-rows.js";
import { type AnyModel, explain, traitsOf } from "./learners.js";
import { QfamViews } from "./qfam-views.js";
import type { Cells, RowPlace } from "./rows.js";
import { scoreFile } from "./scoring.js";
import { contentOf } from "./source.js";

export type ModelInfo = ReturnType<Session["describe"]>;

/** A search for better options. */
export interface Search {
  trials: { options: object; score: number }[];
  /** The options that it changed. */
  won: object;
  /** The search saw the rows that the model was then scored on. */
  sawTestRows: boolean;
}

/** All that it takes to bring a session back. */
export interface Snapshot {
  model: Content;
  learned: Part[];
  test?: KeptTest;
  search?: Search;
}

// Someone is waiting for each view, so large tables are sampled, and the views say so.
const DEPENDENCE_ROWS = 500;
const IMPORTANCE_CELLS = 15_000;
const FEWEST_IMPORTANCE_ROWS = 100;

/** A model, the rows that it is shown on, and everything that the page asks about them. */
export class Session {
  readonly #model: AnyModel;
  readonly #learned: KnownRows;
  readonly #heldOut: HeldOutRows | undefined;
  readonly #search: Search | undefined;
  /** The rows that it learned; for a model that came without them, those it was tested on. */
  readonly #known: KnownRows;
  #importance: Importance[] | undefined;

  // The page asks only the one that fits the model's kind.
  readonly qfam;
  readonly iim;

  constructor(model: AnyModel, learned: ReadPart[] = [], heldOut?: HeldOutRows, search?: Search) {
    this.#model = model;
    this.#learned = new KnownRows(learned);
    this.#heldOut = heldOut;
    this.#search = search;
    this.#known = heldOut && learned.length === 0 ? new KnownRows([heldOut.part]) : this.#learned;
    this.qfam = proxy(new QfamViews(model as Qfam, this.#known));
    this.iim = proxy(new IimViews(model as Iim, this.#known));
  }

  static async restore({ model: file, learned, test, search }: Snapshot): Promise<Session> {
    const model = await loadModel(new Uint8Array(await file.blob.arrayBuffer()));
    const parts = await Promise.all(learned.map((part) => readPart(part, model)));
    return new Session(model, parts, test && (await HeldOutRows.restore(test, model)), search);
  }

  snapshot(): Snapshot {
    return {
      model: contentOf(this.#model.save({ resume: true })),
      learned: this.#learned.parts.map(({ source, role }) => ({ source, role })),
      test: this.#heldOut?.keep(),
      search: this.#search,
    };
  }

  /** Comlink calls this when the page lets go of the session. */
  [finalizer](): void {
    this.#model.dispose();
  }

  describe() {
    const model = this.#model;
    const report = this.#heldOut?.report;
    const notes = [...model.notes, ...(report?.notes ?? [])];
    return {
      ...traitsOf(model, this.#known.typical(model.features)),
      target: model.target,
      inputs: model.inputs,
      notes: [...new Map(notes.map((note) => [note.message, note])).values()],
      hasRows: this.#known.rowCount > 0,
      search: this.#search,
      report,
      /** The same for runs that were scored on the same rows. */
      testRows: this.#heldOut?.identity(),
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

  row(place: RowPlace) {
    return this.#known.row(place);
  }

  explain(cells: Cells) {
    return explain(this.#model, cells);
  }

  /** Where the what-if form starts, and how far its sliders go. */
  whatIf() {
    const { features } = this.#model;
    return {
      typical: this.#known.typical(features),
      extents: features.map((name) => this.#known.extent(name)),
    };
  }

  importance() {
    const affordable = Math.floor(IMPORTANCE_CELLS / this.#model.features.length);
    const { data, ...sample } = this.#known.sample(Math.max(affordable, FEWEST_IMPORTANCE_ROWS));
    this.#importance ??= this.#model.importance(data);
    return { ranked: this.#importance, ...sample };
  }

  dependence(column: string) {
    const { data, ...sample } = this.#known.sample(DEPENDENCE_ROWS);
    return { steps: this.#model.partialDependence(data, column), ...sample };
  }

  save(resume: boolean) {
    return new Blob([this.#model.save({ resume })]);
  }

  async score(source: Source, port: MessagePort) {
    const part = await this.#readNew(source, "tested");
    return scoreFile(this.#model, part, follow(port));
  }

  async testOn(source: Source) {
    const part = await this.#readNew(source, "tested");
    const heldOut = await testOn(this.#model, part, this.#learned);
    return proxy(new Session(await this.#copy(), [...this.#learned.parts], heldOut));
  }

  /** A copy learns, so this model and its scores stay true, whatever happens. */
  async teach(source: Source, port: MessagePort) {
    const progress = follow(port);
    const part = await this.#readNew(source, "taught");
    const { table } = part;
    const { target } = this.#model;
    const skipped = table.columns.find(({ name }) => name === target)?.missing ?? table.rowCount;
    if (skipped === table.rowCount) {
      throw new Error(`None of these rows has a ${target}, so there is nothing to learn from.`);
    }
    const pupil = await this.#copy();
    try {
      await inSlices(table, progress, (indices) => pupil.learn(table.take(indices)));
    } catch (error) {
      pupil.dispose();
      throw error;
    }
    return proxy(new Session(pupil, [...this.#learned.parts, part]));
  }

  #copy(): Promise<AnyModel> {
    return loadModel(this.#model.save({ resume: true }));
  }

  #readNew(source: Source, role: Part["role"]): Promise<ReadPart> {
    return readPart({ source, role }, this.#model, this.#learned.parts[0]);
  }
}

/** The page offers a view only where the model has what it needs. */
function present<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("This view does not apply to this model.");
  return value;
}
