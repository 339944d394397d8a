// Builds from scratch in other people's ways. They are slow, and need the system's C++ packages, so
// they run through `npm run test:elsewhere` and not through `npm test`.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { root } from "../../scripts/run.js";
import { inFreshNode, output } from "../support/node.js";

const scratch = mkdtempSync(join(tmpdir(), "granulearn-elsewhere-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const slow = { timeout: 1_800_000 };

test(
  "plain CMake builds and tests the core with system packages, inside another project",
  slow,
  async () => {
    const folder = join(scratch, "build");
    const settings = ["-DCMAKE_BUILD_TYPE=Release", "-DGRANULEARN_TESTS=ON"];
    await output("cmake", [
      "-S",
      join(root, "tests/elsewhere/consumer"),
      "-B",
      folder,
      ...settings,
    ]);
    await output("cmake", ["--build", folder, "-j", String(availableParallelism())]);
    expect(await output(join(folder, "consumer"), [])).toBe("large");
    const tested = await output("ctest", [
      "--test-dir",
      join(folder, "granulearn"),
      "-j",
      "2",
      "--output-on-failure",
    ]);
    expect(tested).toContain("100% tests passed");
  },
);

test("the last commit installs from a git URL, and trains", slow, async () => {
  writeFileSync(join(scratch, "package.json"), '{ "private": true, "type": "module" }');
  cpSync(join(root, "tests/install/app.js"), join(scratch, "app.js"));
  await output(
    "npm",
    ["install", "--no-audit", "--no-fund", `git+${pathToFileURL(root)}`],
    scratch,
  );
  const code = 'import { check } from "./app.js"; console.log(await check());';
  expect(await inFreshNode(code, [], scratch)).toBe("large 40 60");
});
