// The page's only door to the package. Tables and models stay here; plain data goes to the page.
import { expose, proxy, transferHandlers } from "comlink";
import { GranulearnError } from "granulearn";
import type { ModelKind } from "../kinds.js";
import type { Recipe } from "../recipe.js";
import type { Source } from "../source.js";
import {
  columnSummary,
  datasetRows,
  leftOut,
  openDataset,
  previewOf,
  timeColumn,
} from "./dataset.js";
import { driftFrame } from "./drift.js";
import { follow } from "./job.js";
import { LEARNERS } from "./learners.js";
import { boxesFrame, curveFrame } from "./playground.js";
import { Session, type Snapshot } from "./session.js";
import { copyOf, read, sourceOf } from "./source.js";
import { train } from "./training.js";

const backend = {
  ...{ sourceOf, copyOf, openDataset, columnSummary, datasetRows, leftOut, previewOf, timeColumn },
  ...{ boxesFrame, curveFrame, driftFrame },
  countRows: async (source: Source) => (await read(source)).rowCount,
  train: async (source: Source, recipe: Recipe, port: MessagePort) =>
    proxy(await train(source, recipe, follow(port))),
  restore: async (snapshot: Snapshot) => proxy(await Session.restore(snapshot)),
  describeOptions: (kind: ModelKind) => LEARNERS[kind].describeOptions(),
};

export type Backend = typeof backend;

// Comlink sends only an error's name, message and stack. The page words it by its code and subject.
const errors = transferHandlers.get("throw");
if (errors) {
  const { serialize } = errors;
  errors.serialize = (thrown) => {
    const sent = serialize(thrown);
    const { value } = thrown as { value: unknown };
    if (value instanceof GranulearnError)
      Object.assign((sent[0] as { value: object }).value, value);
    return sent;
  };
}

expose(backend);
postMessage("ready");
