// Installs the npm dependencies when they are absent or older than the lock file. It runs before
// any of them exists, so it is JavaScript and imports only Node.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Building granulearn needs Node 20.19 or later; this is ${process.version}.`);
  process.exit(1);
}

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  const command = "npm ci --include=dev --ignore-scripts --no-audit --no-fund";
  process.exit(spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1);
}
