import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const dist = fileURLToPath(new URL("dist/", import.meta.url));

export default defineConfig({
  // Tests see what users see: the built package, loaded by Node itself.
  resolve: {
    alias: [
      { find: /^granulearn$/, replacement: `${dist}index.js` },
      { find: /^granulearn\/(\w+)$/, replacement: `${dist}$1.js` },
    ],
  },
  test: {
    include: ["tests/**/*.test.ts"],
    server: { deps: { external: [/\/dist\//] } },
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
