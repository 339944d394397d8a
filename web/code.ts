// Writes the lines that repeat a run with the npm package, and lists the files that they read.
import { withoutExtension } from "./download.js";
import { KINDS } from "./kinds.js";
import { fitOptions, needsRescoring, type Recipe, tuneOptions } from "./recipe.js";
import { type Content, type Source, sheetName } from "./source.js";
import type { Run } from "./state/runs.js";

/** Users' text reaches the code only through here, and stays text even inside a script tag. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value === "object" && value !== null) return withMembers(value);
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

/** An object of these lines of code and then the object's members; empty if there are none. */
function withMembers(object: object, ...code: string[]): string {
  const given = Object.entries(object).filter(([, value]) => value !== undefined);
  const all = [...code, ...given.map(([name, value]) => `${key(name)}: ${literal(value)}`)];
  if (all.join() === "...options") return "options";
  return all.length > 0 ? `{ ${all.join(", ")} }` : "{}";
}

class Program {
  readonly lines: string[] = [];
  /** By the names that the code calls them. */
  readonly files = new Map<string, Content>();
  readonly #imports = new Map<string, Set<string>>();

  use(name: string, from = "granulearn"): string {
    this.#imports.set(from, (this.#imports.get(from) ?? new Set()).add(name));
    return name;
  }

  bytes(wanted: string, content: Content): string {
    // Two different files may have come under one name.
    const taken = (name: string) => (this.files.get(name) ?? content).id !== content.id;
    const stem = withoutExtension(wanted);
    let name = wanted;
    for (let copy = 2; taken(name); copy++) name = `${stem}-${copy}${wanted.slice(stem.length)}`;
    this.files.set(name, content);
    return `await ${this.use("readFile", "node:fs/promises")}(${literal(name)})`;
  }

  table(source: Source, ...code: string[]): string {
    let cells = this.bytes(source.name, source.content);
    if (source.sheets) {
      const sheets = `await ${this.use("readWorkbook", "granulearn/workbook")}(${cells})`;
      cells = `(${sheets}).find((sheet) => sheet.name === ${literal(sheetName(source))})`;
    }
    const options = withMembers(source.options, ...code);
    return `await ${this.use("readTable")}(${cells}${options === "{}" ? "" : `, ${options}`})`;
  }

  toString(): string {
    const imports = [...this.#imports].map(
      ([from, names]) => `import { ${[...names].sort().join(", ")} } from "${from}";`,
    );
    const packages = this.#imports.has("granulearn/workbook") ? "granulearn hucre" : "granulearn";
    return [`// npm install ${packages}`, ...imports, "", ...this.lines].join("\n");
  }
}

function train(program: Program, source: Source, recipe: Recipe, scored: boolean): void {
  const { lines } = program;
  lines.push(`const table = ${program.table(source)};`);
  lines.push(`const options = ${literal(fitOptions(recipe))};`);
  const learner = program.use(KINDS[recipe.kind].learner);
  const splits = scored && (!recipe.tuned || needsRescoring(recipe));
  if (recipe.tuned) {
    const taken = splits ? "model, options: best" : scored ? "model, validation" : "model";
    const options = withMembers(tuneOptions(recipe), "...options");
    lines.push(`const { ${taken} } = await ${program.use("tune")}(${learner}, table, ${options});`);
  } else {
    lines.push(`const model = await ${learner}.fit(table, options);`);
  }
  if (!splits) return;
  const options = withMembers(recipe.split, "...options", ...(recipe.tuned ? ["...best"] : []));
  lines.push(
    `const validation = await ${program.use("crossValidate")}(${learner}, table, ${options});`,
  );
}

export function codeFor({ origin, lessons, snapshot: { learned, test }, use }: Run) {
  const { decision, scoring } = use.value;
  const program = new Program();
  const { lines } = program;
  const like = (source: Source) => program.table(source, "like: model");
  if ("source" in origin) {
    train(program, origin.source, origin.recipe, test?.part.role === "trained");
  } else {
    const file = program.bytes(origin.name, origin.model);
    lines.push(`const model = await ${program.use("loadModel")}(${file});`);
  }
  for (const lesson of lessons) {
    if ("source" in lesson) lines.push(`model.learn(${like(lesson.source)});`);
    else lines.push(...lesson.fixed.map((row) => `model.correct(${literal(row)});`));
  }
  if (test?.part.role === "tested") {
    lines.push(`const test = ${like(test.part.source)};`);
    lines.push(
      `const validation = await ${program.use("validate")}(model, test${"source" in origin ? ", { training: table }" : ""});`,
    );
  }
  if (test) lines.push("console.log(validation.metrics);");

  const example = (scoring ?? test?.part ?? learned.at(-1))?.source;
  lines.push("", "// Put your new rows here.");
  if (example) lines.push(`const rows = ${like(example)};`);
  else lines.push("const rows = [Object.fromEntries(model.features.map((name) => [name, null]))];");
  if (scoring?.fixes.length) {
    lines.push(
      `for (const [index, label] of ${literal(scoring.fixes)}) {`,
      `  model.correct({ ...rows.take([index]).toRecords()[0], [model.target]: label });`,
      "}",
    );
  }
  lines.push(
    `console.log(${decision ? `model.decide(rows, ${literal(decision)})` : "model.predict(rows)"});`,
  );
  return { code: String(program), files: [...program.files] };
}
