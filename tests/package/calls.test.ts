// The compiler checks each call against wasm/src/calls. This checks that folder against the core.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/run.js";

const read = (path: string) => readFileSync(join(root, path), "utf8");

const groups = readdirSync(join(root, "core/api")).flatMap(
  (file) => /^(\w+)_calls\.cpp$/.exec(file)?.[1] ?? [],
);

test("each list of calls in the core has one file of types", () => {
  const files = [...groups, "call", "index"].map((name) => `${name}.ts`);
  expect(readdirSync(join(root, "wasm/src/calls")).sort()).toEqual(files.sort());
});

test.each(groups)("the %s calls are the same in C++ and in TypeScript", (group) => {
  const listed = Array.from(
    read(`core/api/${group}_calls.cpp`).matchAll(/\.name = "(\w+)",\s+\.(call|start) =/g),
    ([, name, how]) => `${name}: ${how === "start" ? "Job" : "Call"}`,
  );
  const typed = read(`wasm/src/calls/${group}.ts`).match(/\w+: (Call|Job)(?=<)/g);
  expect(typed?.sort()).toEqual(listed.sort());
});
