// The other libraries. Each runs in its own process, so that it can be stopped.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeCsvs, writeDense } from "../peer-input.js";
import type { Problem } from "../problems.js";
import { boostingPython, installNpmPeers } from "./install.js";

/** Times are in seconds. The score is accuracy or RMSE. */
export interface Result {
  fit: number;
  predict: number;
  score: number;
}

type Command = (problem: Problem, scratch: string) => string[];

const script = (name: string) => fileURLToPath(new URL(name, import.meta.url));

function node(name: string): string[] {
  installNpmPeers();
  return [process.execPath, "--import", "tsx", script(name)];
}

const boosting =
  (name: string): Command =>
  (problem, scratch) => [
    ...[boostingPython(), script("boosting_peer.py"), name],
    JSON.stringify(writeCsvs(problem, scratch)),
  ];

const dense =
  (name: string): Command =>
  (problem, scratch) => [
    ...node("dense-peer.ts"),
    name,
    JSON.stringify(writeDense(problem, join(scratch, "dense"))),
  ];

export const PEERS = {
  LightGBM: boosting("LightGBM"),
  CatBoost: boosting("CatBoost"),
  "ydf-training": (problem, scratch) => [
    ...node("ydf-peer.ts"),
    JSON.stringify(writeCsvs(problem, scratch)),
  ],
  "ml-xgboost": dense("ml-xgboost"),
  "libsvm-js": dense("libsvm-js"),
  "TensorFlow.js": dense("TensorFlow.js"),
} satisfies Record<string, Command>;

export type Peer = keyof typeof PEERS;

/** "stopped" means that the whole process took more than `limit` seconds. */
export function runPeer(
  peer: Peer,
  problem: Problem,
  scratch: string,
  limit: number,
): Result | "stopped" | "fails" {
  const [program = "", ...args] = PEERS[peer](problem, scratch);
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: "utf8",
    timeout: 1000 * limit,
    killSignal: "SIGKILL",
    maxBuffer: 2 ** 28,
  });
  if (status === 0) return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT") return "stopped";
  console.error(`${peer} failed on ${problem.name}: ${error ?? stderr.slice(-500)}`);
  return "fails";
}
