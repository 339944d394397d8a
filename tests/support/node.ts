import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { root } from "../../scripts/run.js";

/** Runs a program and returns what it printed. A failure's message holds its output too. */
export async function output(
  program: string,
  args: readonly string[],
  cwd = root,
): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 28 })).stdout.trim();
  } catch (error) {
    const { message, stdout } = error as Error & { stdout?: string };
    throw new Error(`${message}\n${stdout ?? ""}`);
  }
}

/** Runs module code in a fresh Node process, where "granulearn" is the built package. */
export function inFreshNode(
  code: string,
  flags: readonly string[] = [],
  cwd = root,
): Promise<string> {
  return output(process.execPath, [...flags, "--input-type=module", "-e", code], cwd);
}
