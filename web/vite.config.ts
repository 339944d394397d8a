import { createHash } from "node:crypto";
import { defineConfig, type Plugin } from "vite";
import { CONTENT_SECURITY_POLICY } from "./policy.js";

const SERVICE_WORKER = "service-worker";

/** Puts the policy in the page itself, because a static host may send no headers. */
const policy: Plugin = {
  name: "policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY },
      injectTo: "head-prepend",
    },
  ],
};

/** Tells the service worker which files the build made, and gives the release a name. */
const offline: Plugin = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const script = bundle[`${SERVICE_WORKER}.js`];
    if (script?.type !== "chunk") return this.error("The service worker was not built.");
    const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
    const page = bundle["index.html"];
    if (page?.type !== "asset") return this.error("The page was not built.");
    const names = JSON.stringify(assets.sort());
    const release = createHash("sha256").update(page.source).update(names).digest("hex");
    script.code = `const ASSETS=${names},RELEASE="${release}";${script.code}`;
  },
};

export default defineConfig({
  base: "./",
  plugins: [policy, offline],
  worker: { format: "es" },
  // Workers take their policy from their own response, not from the page.
  preview: { headers: { "Content-Security-Policy": CONTENT_SECURITY_POLICY } },
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    license: { fileName: "licenses.txt" },
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { index: "index.html", [SERVICE_WORKER]: `${SERVICE_WORKER}.ts` },
      output: {
        // A service worker controls only the folder that it is served from.
        entryFileNames: ({ name }) =>
          name === SERVICE_WORKER ? "[name].js" : "assets/[name]-[hash].js",
      },
    },
  },
});
