import { finalizer, proxy } from "comlink";
import { type DecisionRule, type Iim, type Label, loadModel, type Qfam } from "granulearn";
import type { Recipe } from "../recipe.js";
import type { Content, Source } from "../source.js";
import { ColumnEffects } from "./column-effects.js";
import { HeldOutRows, type KeptTest, testOn } from "./held-out.js";
import { IimViews } from "./iim-views.js";
import { follow, inSlices } from "./job.js";
import { KnownRows, type Part, type ReadPart, readPart } from "./known-rows.js";
import { type AnyModel, classesOf, copyOfModel, explain, traitsOf } from "./learners.js";
import { QfamViews } from "./qfam-views.js";
import type { Cells, RowPlace } from "./rows.js";
import { Scoring, type ScoringChoice } from "./scoring.js";
import { contentOf } from "./source.js";

export type ModelInfo = ReturnType<Session["describe"]>;

/** How the model came to be as it is. */
interface Story {
  /** What it was fitted by, if that was here. */
  recipe?: Recipe;
  /** A search for better options. */
  search?: {
    trials: { options: object; score: number }[];
    /** The figure that the trials are scored by. */
    metric: string;
    /** The options that it changed. */
    won: object;
    /** The search saw the rows that the model was then scored on. */
    sawTestRows: boolean;
  };
  /** What it made of the file that it was taught last. */
  taught?: { learned: number; skipped: number; newClasses: Label[] };
}

/** All that it takes to bring a session back. */
export interface Snapshot {
  model: Content;
  learned: Part[];
  test?: KeptTest;
  story?: Story;
}

/** A model, the rows that it is shown on, and everything that the page asks about them. */
export class Session {
  readonly #model: AnyModel;
  readonly #learned: KnownRows;
  readonly #heldOut: HeldOutRows | undefined;
  readonly #story: Story;
  /** The rows that it learned; for a model that came without them, those it was tested on. */
  readonly #known: KnownRows;

  readonly effects;
  readonly scoring;
  // The page asks only the one of these that fits the model's kind.
  readonly qfam;
  readonly iim;

  constructor(
    model: AnyModel,
    learned: readonly ReadPart[],
    heldOut?: HeldOutRows,
    story: Story = {},
  ) {
    this.#model = model;
    this.#learned = new KnownRows(learned);
    this.#heldOut = heldOut;
    this.#story = story;
    this.#known = heldOut && learned.length === 0 ? new KnownRows([heldOut.part]) : this.#learned;
    const { recipe, search } = story;
    const fitted = recipe && { ...recipe, options: { ...recipe.options, ...search?.won } };
    this.effects = proxy(new ColumnEffects(model, this.#known, heldOut?.part, fitted));
    this.scoring = proxy(new Scoring(model, learned[0]));
    this.qfam = proxy(new QfamViews(model as Qfam, this.#known, this.#learned, heldOut?.part));
    this.iim = proxy(new IimViews(model as Iim, this.#known));
  }

  static async restore({ model: file, learned, test, story }: Snapshot): Promise<Session> {
    const model = await loadModel(new Uint8Array(await file.blob.arrayBuffer()));
    const parts = await Promise.all(learned.map((part) => readPart(part, model)));
    return new Session(model, parts, test && (await HeldOutRows.restore(test, model)), story);
  }

  snapshot(): Snapshot {
    return {
      model: contentOf(this.#model.save({ resume: true })),
      learned: this.#learned.parts.map(({ source, role }) => ({ source, role })),
      test: this.#heldOut?.keep(),
      story: this.#story,
    };
  }

  /** Comlink calls this when the page lets go of the session. */
  [finalizer](): void {
    this.scoring.dispose();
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
      search: this.#story.search,
      taught: this.#story.taught,
      report,
      /** The same for runs that were scored on the same rows. */
      testRows: this.#heldOut?.identity(),
    };
  }

  /** The page offers these views only for a model that has been tested. */
  get heldOut() {
    if (!this.#heldOut) throw new Error("This model has not been tested.");
    return proxy(this.#heldOut);
  }

  row(place: RowPlace) {
    return this.#known.row(place);
  }

  explain(cells: Cells, decision?: DecisionRule) {
    return explain(this.#model, cells, decision);
  }

  /** Where the what-if form starts, and how far its sliders go. */
  whatIf() {
    const { features } = this.#model;
    return {
      typical: this.#known.typical(features),
      extents: features.map((name) => this.#known.extent(name)),
    };
  }

  save(resume: boolean) {
    return new Blob([this.#model.save({ resume })]);
  }

  async testOn(source: Source) {
    const part = await this.#readNew(source, "tested");
    const heldOut = await testOn(this.#model, part, this.#learned);
    const copy = await copyOfModel(this.#model);
    return proxy(new Session(copy, this.#learned.parts, heldOut, this.#story));
  }

  /** A copy learns, so this model and its scores stay true, whatever happens. */
  async teach(source: Source, port: MessagePort) {
    const progress = follow(port);
    const part = await this.#readNew(source, "taught");
    const { table } = part;
    const { target } = this.#model;
    const skipped = table.columns.find(({ name }) => name === target)?.missing ?? table.rowCount;
    if (skipped === table.rowCount) {
      throw new Error(`No row has a value for ${target}, so there is nothing to learn.`);
    }
    const pupil = await copyOfModel(this.#model);
    try {
      await inSlices(table, progress, (indices) => pupil.learn(table.take(indices)));
    } catch (error) {
      pupil.dispose();
      throw error;
    }
    const old = new Set(classesOf(this.#model));
    const newClasses = classesOf(pupil).filter((label) => !old.has(label));
    const taught = { learned: table.rowCount - skipped, skipped, newClasses };
    return proxy(new Session(pupil, [...this.#learned.parts, part], undefined, { taught }));
  }

  async withFixes(choice: ScoringChoice) {
    return proxy(new Session(await this.scoring.corrected(choice), this.#learned.parts));
  }

  #readNew(source: Source, role: Part["role"]): Promise<ReadPart> {
    return readPart({ source, role }, this.#model, this.#learned.parts[0]);
  }
}
