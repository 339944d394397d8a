// Tables 1-5 of the IIM paper.
import { crossValidate, Iim, type IimOptions, type Pool } from "granulearn";
import { readSet } from "../support/data-sets.js";
import { type Line, overRuns, type Section } from "./report.js";

const rules = (contexts: number, clusters: number) => ({ contexts, clusters });

const VARIANTS = {
  LR: { global: "linear", local: "none" },
  QR: { global: "quadratic", local: "none" },
  LM: { global: "none", local: "linguistic", ...rules(6, 6) },
  "RBFN (CFCM)": { global: "none", local: "rbf", training: "lse", ...rules(6, 6) },
  IM: { global: "linear", local: "linguistic", ...rules(6, 6) },
  "IRBFN (LR), LSE": { global: "linear", local: "rbf", training: "lse", ...rules(6, 6) },
  "IRBFN (LR), BP": { global: "linear", local: "rbf", training: "backprop", ...rules(6, 6) },
  "IANFN (LR)": { global: "linear", local: "anfn", ...rules(4, 2) },
  "IRBFN (QR), LSE": { global: "quadratic", local: "rbf", training: "lse", ...rules(3, 3) },
  "IRBFN (QR), BP": { global: "quadratic", local: "rbf", training: "backprop", ...rules(3, 3) },
  "IANFN (QR)": { global: "quadratic", local: "anfn", ...rules(4, 2) },
} satisfies Record<string, IimOptions>;

const _ = undefined;

/** The published test RMSE, in the order of `VARIANTS`. */
const TABLES = [
  { name: "auto-mpg", rmse: [3.47, _, 3.32, 3.18, 3.1, 3.04, 2.92, 2.74, 2.63, 2.87, 2.46] },
  { name: "energy-heating", rmse: [2.91, _, 4.02, 3.11, 2.8, 2.83, 2.73, 1.32, 2.38, 2.19, 1.26] },
  { name: "energy-cooling", rmse: [3.21, _, 4.3, 3.39, 3.1, 3.1, 3.09, 2.38, 2.76, 2.64, 2.153] },
  {
    name: "boston",
    rmse: [5.08, _, _, _, 4.3, 3.99, 3.84, 3.92, 3.79, 3.73, 3.69],
    quoted: { RBFN: 4.49, MLP: 5.27 },
  },
  {
    name: "computer-hardware",
    rmse: [33.08, _, _, _, 26.7, 26.76, 26.54, 27.85, 19.98, 20.09, 20.36],
    anfn: rules(3, 2),
  },
];

export async function regressionSections(folder: string, pool: Pool): Promise<Section[]> {
  const sections: Section[] = [];
  for (const [t, { name, rmse, quoted, anfn }] of TABLES.entries()) {
    const table = await readSet(folder, "regression", name);
    const measure = async (options: IimOptions) => {
      const { folds } = await crossValidate(Iim, table, {
        ...options,
        holdout: 0.4,
        repeats: 10,
        pool,
      });
      return overRuns(folds.map((fold) => fold.rmse));
    };
    const lines: Line[] = [];
    for (const [v, [label, variant]] of Object.entries<IimOptions>(VARIANTS).entries()) {
      const options = { ...variant, ...(variant.local === "anfn" && anfn) };
      const count = Number(options.contexts) * Number(options.clusters);
      lines.push({
        labels: [label, count ? String(count) : ""],
        published: rmse[v],
        paper: await measure({ ...options, preset: "paper" }),
        auto: await measure({ ...options, contexts: null, clusters: null }),
      });
    }
    lines.push({ labels: ["Defaults", ""], auto: await measure({}) });
    for (const [label, published] of Object.entries(quoted ?? {})) {
      lines.push({ labels: [`${label} (quoted, not built)`, ""], published });
    }
    sections.push({
      title: `IIM Table ${t + 1}: ${name}`,
      protocol: "Test RMSE over ten random 60/40 splits. `auto` chooses its own number of rules.",
      measure: "rmse",
      headings: ["Model", "Rules"],
      lines,
    });
  }
  return sections;
}
