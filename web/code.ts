// Writes the lines that repeat a run with the npm package.
import { MODEL_EXTENSION } from "./download.js";
import type { Run } from "./state/runs.js";
import { fitOptions, type Recipe, splitOptions } from "./worker/recipe.js";
import type { Source } from "./worker/source.js";

/** Users' text reaches the code only through here, and stays text even inside a script tag. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value === "object" && value !== null) return `{ ${members(value).join(", ")} }`;
  return JSON.stringify(value).replace(
    /[<\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function key(name: string): string {
  // Written plainly or quoted, this one key would set the object's prototype.
  if (name === "__proto__") return `[${literal(name)}]`;
  return /^[a-z_]\w*$/i.test(name) ? name : literal(name);
}

function members(object: object): string[] {
  const given = Object.entries(object).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => `${key(name)}: ${literal(value)}`);
}

function reading({ name, options, sheets }: Source, ...more: string[]): string {
  const all = [...members(options), ...more];
  const path = sheets ? `${name}.csv` : name;
  return `await readTable(await readFile(${literal(path)})${all.length ? `, { ${all.join(", ")} }` : ""})`;
}

function imports(...names: (string | false)[]): string[] {
  return [
    `import { readFile } from "node:fs/promises";`,
    `import { ${names.filter(Boolean).join(", ")} } from "granulearn";`,
    "",
  ];
}

function training(source: Source, recipe: Recipe): string[] {
  const { tuned, testFile } = recipe;
  const learner = recipe.kind === "qfam" ? "Qfam" : "Iim";
  const split = members(splitOptions(recipe));
  const options = split.length ? `{ ...options, ${split.join(", ")} }` : "options";
  const splits = !tuned && !testFile;
  return [
    ...imports(
      "readTable",
      learner,
      splits && "crossValidate",
      tuned && "tune",
      !!testFile && "validate",
    ),
    ...(source.sheets
      ? ["// Save the sheet as CSV first: the package does not read workbooks."]
      : []),
    `const table = ${reading(source)};`,
    `const options = ${literal(fitOptions(recipe))};`,
    tuned
      ? `const { model${testFile ? "" : ", validation"} } = await tune(${learner}, table, ${options});`
      : `const model = await ${learner}.fit(table, options);`,
    ...(splits ? [`const validation = await crossValidate(${learner}, table, ${options});`] : []),
    ...(testFile
      ? [
          `const test = ${reading(testFile, "like: model")};`,
          "const validation = await validate(model, test);",
        ]
      : []),
    "console.log(validation.metrics);",
  ];
}

export function modelFileName(run: Run): string {
  return `${run.info.target.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "model"}${MODEL_EXTENSION}`;
}

export function codeFor(run: Run): string {
  const start = run.origin
    ? training(run.origin.source, run.origin.recipe)
    : [
        ...imports("loadModel", "readTable"),
        `const model = await loadModel(await readFile(${literal(modelFileName(run))}));`,
      ];
  return [
    ...start,
    "",
    `const rows = await readTable(await readFile("new-rows.csv"), { like: model });`,
    "console.log(model.predict(rows));",
  ].join("\n");
}
