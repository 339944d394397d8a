import { createPool, type Pool } from "granulearn";

let pool: Promise<Pool> | undefined;

export function sharedPool(): Promise<Pool> {
  pool ??= createPool();
  return pool;
}
