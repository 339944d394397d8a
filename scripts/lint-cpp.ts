// tsx scripts/lint-cpp.ts [--format] [PATH ...]
// Checks C++ with clang-format and clang-tidy; with --format, only rewrites the layout.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { root, run } from "./run.js";
import { configure, toolchain } from "./toolchain.js";

const { values, positionals } = parseArgs({
  options: { format: { type: "boolean" } },
  allowPositionals: true,
});
const { env } = toolchain();
const listing = ["ls-files", "--cached", "--others", "--exclude-standard", ...positionals];
const files = execFileSync("git", listing, { cwd: root, encoding: "utf8" })
  .split("\n")
  .filter((file) => /\.[ch]pp$/.test(file) && existsSync(join(root, file)));

run("clang-format", [...(values.format ? ["-i"] : ["--dry-run", "--Werror"]), ...files], env);

if (!values.format) {
  const sources = files.filter((file) => file.endsWith(".cpp"));
  const native = sources.filter((file) => dirname(file) !== "wasm");
  if (native.length > 0)
    run("run-clang-tidy", ["-quiet", "-p", configure("native"), ...native], env);
  for (const file of sources.filter((source) => !native.includes(source))) {
    const flags = execFileSync("em++", ["--cflags"], { env, encoding: "utf8" }).trim().split(" ");
    run("clang-tidy", ["--quiet", file, "--", "-std=c++20", "-Icore", ...flags], env);
  }
}
