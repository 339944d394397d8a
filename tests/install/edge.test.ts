// The packed tarball under workerd, which runs Cloudflare Workers, and under Deno.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { extname, join } from "node:path";
import { build } from "esbuild";
import { Qfam } from "granulearn";
import { afterAll, describe, expect, test } from "vitest";
import { root } from "../../scripts/run.js";
import { deno } from "../../scripts/toolchain.js";
import { FLAT_BAND, flats } from "../support/generate.js";
import { output } from "../support/node.js";
import { EXPECTED, install, tool } from "./installed.js";

const { app, write } = await install();
afterAll(() => rmSync(app, { recursive: true, force: true }));

const MODULE_TYPES: Record<string, string> = { ".js": "esModule", ".wasm": "wasm", ".bin": "data" };
const DATES = ["2024-01-01", "2026-01-01"];

/**
 * Bundles a Worker as Wrangler does, and gives its answer to one request. The request comes from
 * the Worker's own `test` handler through a service binding, so no port is opened.
 */
async function ask(source: string, body: unknown, date: string, conditions = ["workerd"]) {
  const outdir = join(app, "worker");
  rmSync(outdir, { recursive: true, force: true });
  write("handler.js", source);
  write(
    "main.js",
    `import handler from "./handler.js";
    const request = { method: "POST", body: ${JSON.stringify(JSON.stringify(body))} };
    export default {
      ...handler,
      async test(_, env) {
        console.log("answer:", await (await env.self.fetch("http://self/", request)).text());
      },
    };`,
  );
  await build({
    entryPoints: [join(app, "main.js")],
    outdir,
    bundle: true,
    format: "esm",
    conditions: [...conditions, "worker", "browser"],
    loader: { ".wasm": "copy", ".bin": "copy" },
  });
  // The first module is the main one.
  const modules = [...new Set(["main.js", ...readdirSync(outdir)])].map(
    (name) => `(name = "${name}", ${MODULE_TYPES[extname(name)]} = embed "${name}")`,
  );
  write(
    "worker/config.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [${modules}],
      bindings = [(name = "self", service = "main")],
      compatibilityDate = "${date}",
    ))]);`,
  );
  const printed = await output(tool("workerd"), ["test", "config.capnp"], outdir);
  return /answer: (.*)/.exec(printed)?.[1];
}

const answering = (imports: string, promise: string) => `${imports}
  export default {
    fetch: async () => new Response(await ${promise}.catch((e) => e.code + ": " + e.message)),
  };`;
const TRAINS = answering('import { check } from "./app.js";', "check({ threads: false })");

describe("under workerd", () => {
  test.each(DATES)("the manual's Worker answers as Node does, at %s", async (date) => {
    const model = await Qfam.fit(flats(400, 1), FLAT_BAND);
    write("band.bin", model.save());
    const manual = readFileSync(join(root, "docs", "shipping.md"), "utf8");
    const source = /^```mjs\n(.*?)^```/ms.exec(manual)?.[1] ?? "";
    const rows = flats(5, 2);
    expect(await ask(source, rows, date)).toBe(JSON.stringify(model.probabilities(rows)));
  });

  test.each(DATES)("the whole package reads and trains, at %s", async (date) => {
    expect(await ask(TRAINS, null, date)).toBe(EXPECTED);
  });

  test("a pool is refused, and so is a bundle made for browsers, each with its cause", async () => {
    const pool = answering('import { createPool } from "granulearn";', "createPool()");
    expect(await ask(pool, null, "2026-01-01")).toMatch(/^unsupported: .*no threads/);
    expect(await ask(TRAINS, null, "2026-01-01", [])).toMatch(
      /^unsupported: .*"workerd" condition/,
    );
  });
});

test.each([[[]], [["--allow-read"]]])("under Deno, with the permissions %j", async (flags) => {
  write("deno.js", 'import { check } from "./app.js"; console.log(await check());');
  const args = ["run", "--cached-only", "--no-prompt", ...flags, "deno.js"];
  expect(await output(deno(), args, app)).toBe(EXPECTED);
});
