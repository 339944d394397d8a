import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests see what users see: the built package, loaded by Node itself.
  resolve: { alias: { granulearn: fileURLToPath(new URL("dist/index.js", import.meta.url)) } },
  test: {
    include: ["tests/**/*.test.ts"],
    server: { deps: { external: [/\/dist\//] } },
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
