// The page's only door to the package. Tables and models stay here; plain data goes to the page.
import { expose, proxy, transferHandlers } from "comlink";
import { GranulearnError, Iim, loadModel, Qfam } from "granulearn";
import { Dataset } from "./dataset.js";
import { boxesFrame, curveFrame } from "./playground.js";
import { Session } from "./session.js";
import { read, type Source, sourceOf } from "./source.js";

const backend = {
  sourceOf,
  boxesFrame,
  curveFrame,
  read: async (source: Source) => proxy(new Dataset(await read(source))),
  openModel: async (file: Blob) =>
    proxy(new Session(await loadModel(new Uint8Array(await file.arrayBuffer())))),
  describeOptions: async () => ({
    qfam: await Qfam.describeOptions(),
    iim: await Iim.describeOptions(),
  }),
};

export type Backend = typeof backend;

// Comlink sends only an error's name, message and stack, and the page needs its code too.
const errors = transferHandlers.get("throw");
if (errors) {
  const { serialize } = errors;
  errors.serialize = (thrown) => {
    const sent = serialize(thrown);
    const { value } = thrown as { value: unknown };
    if (value instanceof GranulearnError) {
      Object.assign((sent[0] as { value: object }).value, { code: value.code });
    }
    return sent;
  };
}

expose(backend);
postMessage("ready");
