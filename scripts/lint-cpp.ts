// tsx scripts/lint-cpp.ts [--format]
// Checks C++ with clang-format and clang-tidy; with --format, only rewrites the layout.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { root, run } from "./run.js";
import { configure, toolchain } from "./toolchain.js";

const { values } = parseArgs({ options: { format: { type: "boolean" } } });
const { env } = toolchain();
const listing = ["ls-files", "--cached", "--others", "--exclude-standard"];
const files = execFileSync("git", listing, { cwd: root, encoding: "utf8" })
  .split("\n")
  .filter((file) => /\.[ch]pp$/.test(file) && existsSync(join(root, file)));

run("clang-format", [...(values.format ? ["-i"] : ["--dry-run", "--Werror"]), ...files], env);

if (!values.format) {
  run("run-clang-tidy", ["-quiet", "-p", configure("native")], env);
  for (const file of files.filter((name) => dirname(name) === "wasm" && name.endsWith(".cpp"))) {
    const flags = execFileSync("em++", ["--cflags"], { env, encoding: "utf8" }).trim().split(" ");
    run("clang-tidy", ["--quiet", file, "--", "-std=c++20", "-Icore", ...flags], env);
  }
}
