// Which columns matter to a model, and how.
import { crossValidate, type Importance } from "granulearn";
import type { Axis } from "../axis.js";
import { count } from "../format.js";
import { fitOptions, type Recipe } from "../recipe.js";
import { titleOf } from "../source.js";
import type { KnownRows, ReadPart } from "./known-rows.js";
import { type AnyModel, LEARNERS } from "./learners.js";
import { sharedPool } from "./pool.js";

// Someone is waiting for each view, so large tables are sampled, and the views say so.
const DEPENDENCE_ROWS = 500;
const ORDERING_CELLS = 4000;
const FEWEST_ORDERING_ROWS = 50;
/** Beyond these rows, one holdout has enough of them to measure importance on. */
const MOST_FOLDED_ROWS = 5000;
const HOLDOUT = 0.25;

export type Column = Pick<Axis, "name" | "type">;

export class ColumnEffects {
  #importance: Promise<{ ranked: Importance[]; rows: string }> | undefined;
  #axes: Column[] | undefined;

  constructor(
    private readonly model: AnyModel,
    private readonly known: KnownRows,
    private readonly tested: ReadPart | undefined,
    private readonly recipe: Recipe | undefined,
  ) {}

  /** Always on rows that the model in question has not learned; `rows` says which. */
  importance() {
    this.#importance ??= this.#measure();
    return this.#importance;
  }

  /** The columns that can be laid along a line, roughly those that it leans on most first. */
  axes(): Column[] {
    const { model, known } = this;
    if (this.#axes || known.rowCount === 0) return this.#axes ?? [];
    const rows = Math.max(Math.floor(ORDERING_CELLS / model.features.length), FEWEST_ORDERING_ROWS);
    const types = new Map(model.inputs.map(({ name, type }) => [name, type]));
    this.#axes = model.importance(known.sample(rows).data, { repeats: 1 }).flatMap(({ column }) => {
      const type = types.get(column) ?? "text";
      return type === "text" ? [] : { name: column, type };
    });
    return this.#axes;
  }

  dependence(column: Column) {
    const { data, ...sample } = this.known.sample(DEPENDENCE_ROWS);
    return { column, steps: this.model.partialDependence(data, column.name), ...sample };
  }

  globalStage() {
    return this.model.globalStage();
  }

  async #measure() {
    const { model, tested, recipe } = this;
    if (!tested) throw new Error("This model has not been tested.");
    const { role, source, table } = tested;
    if (role === "tested" || !recipe) {
      return { ranked: model.importance(table), rows: `the rows of ${titleOf(source)}` };
    }
    const { folds, holdout, groupBy, orderBy } = recipe.split;
    const large = table.rowCount > MOST_FOLDED_ROWS;
    const report = await crossValidate(LEARNERS[recipe.kind], table, {
      ...fitOptions(recipe),
      ...{ groupBy, orderBy },
      ...(holdout || large ? { holdout: holdout ?? HOLDOUT } : { folds }),
      importance: true,
      pool: await sharedPool(),
    });
    const rows = `${large ? "a sample of the " : ""}${count(report.rows, "row")} that were held out of training`;
    return { ranked: report.importance ?? [], rows };
  }
}
