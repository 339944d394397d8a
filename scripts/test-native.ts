// npm run test:native -- [--sanitize] [FOLDER ...]
import { parseArgs } from "node:util";
import { run } from "./run.js";
import { build, toolchain } from "./toolchain.js";

const { values, positionals: folders } = parseArgs({
  options: { sanitize: { type: "boolean" } },
  allowPositionals: true,
});
const targets = folders.map((folder) => `test_${folder}`);
const folder = build(values.sanitize ? "sanitized" : "native", targets);
const chosen = folders.length > 0 ? ["-R", `^(${folders.join("|")})$`] : [];
run("ctest", ["--test-dir", folder, "--output-on-failure", "-j", "2", ...chosen], toolchain().env);
