import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Ends the script with one message and no stack trace. */
export function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a program from the project's root, and ends the script if it fails. */
export function run(program: string, args: readonly string[], env = process.env): void {
  // Its output goes to stderr: `npm pack --json` runs the build and owns stdout.
  const { status, error } = spawnSync(program, args, { cwd: root, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) stop(`${program} failed${error ? `: ${error.message}` : "."}`);
}
