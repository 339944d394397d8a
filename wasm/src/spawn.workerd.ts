// Stands in for spawn.ts under workerd, which has no threads.
import type { Spawn } from "./spawn.js";

export const spawners: readonly Spawn[] = [];

export const SPAWN_ADVICE = 'workerd has no threads. Leave out the "pool" option.';

export async function coreCount(): Promise<number> {
  return 1;
}
