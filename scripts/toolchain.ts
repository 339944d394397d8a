// The pinned compilers and C++ libraries, installed from conda-forge into the user's cache folder.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { root, run, stop } from "./run.js";

const COMPILERS = [
  "emscripten=4.0.9",
  "clangxx=21.1.8",
  "clang-tools=21.1.8",
  "eigen=5.0.1",
  "doctest=2.5.2",
  "fast_float=8.1.0",
  "cmake=4",
  "ninja=1",
  "nodejs=20",
];
// Emscripten's package pins Binaryen 117, which cannot link at -O3. The two do not solve together.
const BINARYEN = ["binaryen=121"];

export const cacheFolder =
  process.env.GRANULEARN_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "granulearn");

function packageManager(): string {
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  return (
    ["micromamba", "mamba", "conda", MAMBA_EXE, CONDA_EXE].find(
      (name) => name && spawnSync(name, ["--version"]).status === 0,
    ) ??
    stop(
      "Building granulearn needs micromamba, mamba or conda on PATH, to install its C++ toolchain.\n" +
        "See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html",
    )
  );
}

/** A folder with these conda-forge packages, installed on first use. */
export function condaPrefix(name: string, packages: readonly string[]): string {
  const pins = createHash("sha256").update(packages.join(" ")).digest("hex").slice(0, 8);
  const prefix = join(cacheFolder, `${name}-${pins}`);
  const complete = join(prefix, ".complete");
  if (!existsSync(complete)) {
    const manager = packageManager();
    console.error(`Installing ${name} into ${prefix} (once).`);
    rmSync(prefix, { recursive: true, force: true });
    const channel = ["--override-channels", "-c", "conda-forge"];
    run(manager, ["create", "-y", "-q", "-p", prefix, ...channel, ...packages]);
    writeFileSync(complete, "");
  }
  return prefix;
}

export function toolchain(): { prefix: string; env: NodeJS.ProcessEnv } {
  const prefix = condaPrefix("toolchain", COMPILERS);
  const env = {
    ...process.env,
    PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter),
    EM_BINARYEN_ROOT: condaPrefix("binaryen", BINARYEN),
  };
  return { prefix, env };
}

/** The program, for the install tests. */
export function deno(): string {
  return join(condaPrefix("deno", ["deno=2.8.0"]), "bin", "deno");
}

const CONFIGURATIONS = {
  wasm: ["-DCMAKE_BUILD_TYPE=Release"],
  native: ["-DCMAKE_BUILD_TYPE=Release"],
  sanitized: ["-DCMAKE_BUILD_TYPE=None", "-DCMAKE_CXX_FLAGS=-O1 -g1", "-DGRANULEARN_SANITIZE=ON"],
  fuzz: [
    "-DCMAKE_BUILD_TYPE=None",
    "-DCMAKE_CXX_FLAGS=-O1 -g1 -fsanitize=fuzzer-no-link",
    "-DGRANULEARN_SANITIZE=ON",
  ],
};

export type Configuration = keyof typeof CONFIGURATIONS;

/** Configures build/<name> unless it is ready for this toolchain, and returns its path. */
export function configure(name: Configuration): string {
  const { prefix, env } = toolchain();
  const folder = join(root, "build", name);
  const configured = join(folder, basename(prefix));
  if (existsSync(configured)) return folder;
  const args = [
    ...["--fresh", "-S", root, "-B", folder, "-G", "Ninja", "--log-level=WARNING"],
    ...[`-DCMAKE_PREFIX_PATH=${prefix}`, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"],
    ...CONFIGURATIONS[name],
  ];
  if (name === "wasm") run("emcmake", ["cmake", ...args], env);
  else run("cmake", [...args, "-DCMAKE_CXX_COMPILER=clang++"], env);
  writeFileSync(configured, "");
  return folder;
}

/** Builds the targets (all of them, if none is named) and returns the build folder. */
export function build(name: Configuration, targets: readonly string[] = []): string {
  const folder = configure(name);
  const chosen = targets.flatMap((target) => ["--target", target]);
  run("cmake", ["--build", folder, ...chosen], toolchain().env);
  return folder;
}
