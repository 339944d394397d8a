// Builds dist/: one module with the wasm inside it, the pool's worker, and the type declarations.
import { readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build as bundle, type Plugin } from "esbuild";
import { root, run } from "./run.js";
import { build } from "./toolchain.js";

const compiled = join(build("wasm"), "wasm");

/** Supplies the modules that wasm/src/built.d.ts declares. */
function built(texts: Record<string, string>): Plugin {
  return {
    name: "built",
    setup(esbuild) {
      esbuild.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
      esbuild.onLoad({ filter: /./, namespace: "built" }, ({ path }) =>
        path === "built:glue"
          ? { contents: readFileSync(join(compiled, "core.js")), loader: "js" }
          : { contents: texts[path] ?? "", loader: "text" },
      );
    },
  };
}

async function entry(name: string, format: "esm" | "iife", texts = {}): Promise<string> {
  const outfile = join(root, "dist", `${name}.js`);
  await bundle({
    entryPoints: [join(root, "wasm", "src", `${name}.ts`)],
    outfile,
    bundle: true,
    format,
    target: "es2022",
    minify: format === "iife",
    plugins: [built(texts)],
  });
  return readFileSync(outfile, "utf8");
}

rmSync(join(root, "dist"), { recursive: true, force: true });
// Base64 of gzip compresses back to the gzip's size; base64 of the plain file is a quarter larger.
const wasm = gzipSync(readFileSync(join(compiled, "core.wasm")), { level: 9 }).toString("base64");
await entry("index", "esm", { "built:wasm": wasm, "built:worker": await entry("worker", "iife") });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
run(process.execPath, [tsc, "-p", "wasm"]);
