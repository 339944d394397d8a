import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { run } from "../../../scripts/run.js";
import { cacheFolder, condaPrefix } from "../../../scripts/toolchain.js";

const folder = join(cacheFolder, "peers");

export const requirePeer = createRequire(join(folder, "package.json"));

export function installNpmPeers(): void {
  mkdirSync(folder, { recursive: true });
  copyFileSync(new URL("package.json", import.meta.url), join(folder, "package.json"));
  run("npm", [
    "install",
    "--prefix",
    folder,
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--silent",
  ]);
}

export function lightgbmPython(): string {
  return join(
    condaPrefix("lightgbm", ["python=3.12", "lightgbm=4.7", "scikit-learn"]),
    "bin",
    "python",
  );
}
