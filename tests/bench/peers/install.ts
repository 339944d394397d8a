import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { run } from "../../../scripts/run.js";
import { cacheFolder, condaPrefix } from "../../../scripts/toolchain.js";

const folder = join(cacheFolder, "peers");

export const requirePeer = createRequire(join(folder, "package.json"));

let installed = false;

export function installNpmPeers(): void {
  if (installed) return;
  installed = true;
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

export function boostingPython(): string {
  const packages = ["python=3.12", "lightgbm=4.7", "catboost=1.2", "scikit-learn", "pandas"];
  return join(condaPrefix("boosting", packages), "bin", "python");
}
