// Builds dist/: each entry as one module with its wasm inside, the same for workerd with the wasm
// beside it, the pool's worker, and the type declarations.
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type BuildOptions, build as bundle, type Plugin } from "esbuild";
import { packLzma } from "./pack-lzma.js";
import { root, run } from "./run.js";
import { build } from "./toolchain.js";

const sources = join(root, "wasm", "src");
const dist = join(root, "dist");
const compiled = join(build("wasm"), "wasm");

/** The wasm files, as wasm/CMakeLists.txt names them. */
type Core = "full" | "predict";

/** Supplies the modules that wasm/src/built.d.ts declares. */
function built(core: Core, values: Record<string, unknown> = {}): Plugin {
  return {
    name: "built",
    setup(esbuild) {
      esbuild.onResolve({ filter: /^built:/ }, ({ path }) =>
        path === "built:module"
          ? { path: `./${core}.wasm`, external: true }
          : { path, namespace: "built" },
      );
      esbuild.onLoad({ filter: /./, namespace: "built" }, ({ path }) =>
        path === "built:glue"
          ? { contents: readFileSync(join(compiled, `${core}.js`)), loader: "js" }
          : { contents: JSON.stringify(values[path]), loader: "json" },
      );
    },
  };
}

const workerdStandIns: Plugin = {
  name: "workerd",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^\.\/(compile|spawn)\.js$/ }, ({ path }) => ({
      path: join(sources, path.replace(/js$/, "workerd.ts")),
    }));
  },
};

async function entry(name: string, folder: string, options: BuildOptions): Promise<string> {
  const outfile = join(folder, `${name}.js`);
  const entryPoints = [join(sources, `${name}.ts`)];
  await bundle({ entryPoints, outfile, bundle: true, format: "esm", target: "es2022", ...options });
  return readFileSync(outfile, "utf8");
}

rmSync(dist, { recursive: true, force: true });
const worker = await entry("worker", dist, {
  format: "iife",
  minify: true,
  plugins: [built("full")],
});
for (const [name, core] of [
  ["index", "full"],
  ["predict", "predict"],
] as const) {
  const wasm = join(compiled, `${core}.wasm`);
  // A server's gzip wins back all but 2% of what base64 adds to bytes that are packed already.
  const bytes = readFileSync(wasm);
  const embedded = { packed: packLzma(bytes).toString("base64"), size: bytes.length };
  const values = { "built:wasm": embedded, "built:worker": worker };
  await entry(name, dist, { plugins: [built(core, values)] });
  await entry(name, join(dist, "workerd"), { plugins: [built(core), workerdStandIns] });
  copyFileSync(wasm, join(dist, "workerd", `${core}.wasm`));
}
await entry("workbook", dist, { external: ["hucre"] });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
run(process.execPath, [tsc, "-p", "wasm"]);
