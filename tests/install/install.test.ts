// The packed tarball, installed outside the checkout and used with no configuration.
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import type { Browser } from "playwright-core";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import webpack from "webpack";
import { root } from "../../scripts/run.js";
import { launchChromium } from "../support/browser.js";
import { downloadSize } from "../support/download-size.js";
import { inFreshNode, output } from "../support/node.js";
import { serve } from "../support/serve.js";
import { EXPECTED, install, tool } from "./installed.js";

const SHOW = "(text) => { document.body.dataset.result = String(text); }";
const STRICT_CSP = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";

const { app, tarball, write } = await install();
const html = (script: string) =>
  `<!doctype html><body><script type="module" src="${script}"></script>`;
let browser: Browser;

beforeAll(async () => {
  write(
    "main.js",
    `import { check } from "./app.js"; const show = ${SHOW}; check().then(show, show);`,
  );
  write("index.html", html("./main.js"));
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(app, { recursive: true, force: true });
});

async function resultAt(url: string): Promise<string | null> {
  const page = await browser.newPage();
  try {
    await page.goto(url);
    return await page.locator("body[data-result]").getAttribute("data-result", { timeout: 60_000 });
  } finally {
    await page.close();
  }
}

async function resultIn(folder: string, page = "", csp?: string): Promise<string | null> {
  const headers = csp ? { "Content-Security-Policy": csp } : undefined;
  const site = await serve(join(app, folder), { headers });
  return resultAt(site.url + page).finally(site.close);
}

describe("the tarball", () => {
  test("passes publint and arethetypeswrong", async () => {
    expect(await output(tool("publint"), ["run", tarball, "--strict"])).toContain("All good");
    await expect(output(tool("attw"), [tarball, "--profile", "esm-only"])).resolves.toContain(
      "bundler",
    );
  });

  test("needs no dependency and no install script", () => {
    const { dependencies, scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    expect(dependencies).toBeUndefined();
    expect(Object.keys(scripts).filter((name) => /install$/.test(name))).toEqual([]);
  });

  test("has types that a strict project accepts", async () => {
    write(
      "typed.ts",
      `import { Iim, readTable } from "granulearn";
      import * as small from "granulearn/predict";
      export const value: number = (await Iim.fit([{ a: 1 }], { contexts: 3 })).predictOne({ a: 2 });
      // @ts-expect-error: not an option
      await Iim.fit([], { vigilance: 1 });
      const shipped = await small.loadModel(new Uint8Array());
      if (shipped instanceof small.Iim) shipped.intervals(await readTable("a"))[0]?.lower;
      // @ts-expect-error: it only predicts
      shipped.learn([]);`,
    );
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
    expect(await output(tool("tsc"), [...flags, "typed.ts"], app)).toBe("");
  });

  // The whole package's goal of 330 kB is not met, so its limit only stops further growth.
  test.each([
    ["granulearn", 385],
    ["granulearn/predict", 90],
  ])("keeps %s within %i kB, bundled and gzipped", async (entry, limit) => {
    expect(await downloadSize(entry, app)).toBeLessThanOrEqual(1000 * limit);
  });
});

describe("in Node", () => {
  test("import", async () => {
    const code = 'import { check } from "./app.js"; console.log(await check());';
    expect(await inFreshNode(code, ["--disallow-code-generation-from-strings"], app)).toBe(
      EXPECTED,
    );
  });

  test("import() from CommonJS, plain and bundled", async () => {
    write("main.cjs", 'import("./app.js").then((app) => app.check()).then(console.log);');
    const outfile = join(app, "bundled.cjs");
    await esbuild.build({
      entryPoints: [join(app, "main.cjs")],
      bundle: true,
      platform: "node",
      outfile,
      logLevel: "error",
    });
    for (const file of ["main.cjs", outfile]) {
      expect(await output(process.execPath, [file], app)).toBe(EXPECTED);
    }
  });
});

describe("in a browser", () => {
  test("a plain module script and a worker, under a CSP without unsafe-eval", async () => {
    const source = readFileSync(join(app, "app.js"), "utf8");
    mkdirSync(join(app, "plain"));
    write(
      "plain/app.js",
      source
        .replace('"granulearn"', '"../node_modules/granulearn/dist/index.js"')
        .replace('"granulearn/predict"', '"../node_modules/granulearn/dist/predict.js"'),
    );
    cpSync(join(app, "main.js"), join(app, "plain/main.js"));
    write("plain/index.html", html("main.js"));
    expect(await resultIn("", "plain/", STRICT_CSP)).toBe(EXPECTED);

    write(
      "plain/inner.js",
      'import { check } from "./app.js"; postMessage(await check().catch(String));',
    );
    write(
      "plain/outer.js",
      `new Worker("inner.js", { type: "module" }).onmessage = (event) => (${SHOW})(event.data);`,
    );
    write("plain/worker.html", html("outer.js"));
    expect(await resultIn("", "plain/worker.html", STRICT_CSP)).toBe(EXPECTED);
  });

  test("Vite's dev server", async () => {
    const server = await vite.createServer({
      root: app,
      configFile: false,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    await server.listen();
    expect(await resultAt(server.resolvedUrls?.local[0] ?? "").finally(server.close)).toBe(
      EXPECTED,
    );
  });

  test("Vite's build, under the CSP", async () => {
    await vite.build({
      root: app,
      configFile: false,
      logLevel: "error",
      build: { outDir: "vite" },
    });
    expect(await resultIn("vite", "", STRICT_CSP)).toBe(EXPECTED);
  });

  test("webpack, under the CSP", async () => {
    const stats = await new Promise<webpack.Stats | undefined>((resolve, reject) => {
      const config = {
        context: app,
        entry: "./main.js",
        mode: "production",
        performance: false,
        output: { path: join(app, "webpack") },
      } as const;
      webpack(config, (error, result) => (error ? reject(error) : resolve(result)));
    });
    expect(stats?.toString("errors-warnings")).toBe("webpack compiled successfully");
    write("webpack/index.html", '<!doctype html><body><script src="main.js"></script>');
    expect(await resultIn("webpack", "", STRICT_CSP)).toBe(EXPECTED);
  });

  test("esbuild", async () => {
    await esbuild.build({
      entryPoints: [join(app, "main.js")],
      bundle: true,
      format: "esm",
      outdir: join(app, "esbuild"),
    });
    write("esbuild/index.html", html("main.js"));
    expect(await resultIn("esbuild")).toBe(EXPECTED);
  });
});
