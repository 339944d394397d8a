import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/run.js";
import { output } from "../support/node.js";

/** What app.js resolves to. */
export const EXPECTED = "large 40 60";

export const tool = (name: string) => join(root, "node_modules", ".bin", name);

/** Packs the package, and installs it beside app.js in a new folder outside the checkout. */
export async function install() {
  const app = mkdtempSync(join(tmpdir(), "granulearn-app-"));
  const write = (name: string, contents: string | Uint8Array) =>
    writeFileSync(join(app, name), contents);

  // npm 10 runs `prepare` despite --ignore-scripts; the copy has nothing for it to rebuild.
  const source = join(app, "source");
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  for (const name of [...manifest.files, "README.md", "LICENSE"]) {
    cpSync(join(root, name), join(source, name), { recursive: true });
  }
  write("source/package.json", JSON.stringify(manifest));
  const tarball = join(source, await output("npm", ["pack", "--silent"], source));

  write("package.json", '{ "private": true, "type": "module" }');
  await output("npm", ["install", "--offline", "--no-audit", "--no-fund", tarball], app);
  cpSync(new URL("app.js", import.meta.url), join(app, "app.js"));
  return { app, tarball, write };
}
