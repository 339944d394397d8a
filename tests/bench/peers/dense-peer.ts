// tsx dense-peer.ts NAME DENSE_JSON: fits, once, an npm peer that takes only numbers.
import { readFileSync } from "node:fs";
import { mean, range } from "../../support/generate.js";
import type { Dense } from "../peer-input.js";
import { requirePeer } from "./install.js";

type Predict = (x: number[][]) => ArrayLike<number>;
/** `classes` is 0 for a regression. */
type Fit = (x: number[][], y: number[], classes: number) => Predict | Promise<Predict>;

// Their old Emscripten loaders take these two for signs of a browser.
Reflect.deleteProperty(globalThis, "fetch");
Reflect.deleteProperty(WebAssembly, "instantiateStreaming");

const PEERS: Record<string, () => Promise<Fit>> = {
  async "ml-xgboost"() {
    const Booster = await requirePeer("ml-xgboost");
    return (x, y, classes) => {
      const model = new Booster(classes ? { objective: "multi:softmax" } : {});
      model.train(x, y);
      return (rows) => model.predict(rows);
    };
  },
  async "libsvm-js"() {
    const Svm = await requirePeer("libsvm-js/wasm");
    return (x, y, classes) => {
      const model = new Svm({
        type: Svm.SVM_TYPES[classes ? "C_SVC" : "EPSILON_SVR"],
        quiet: true,
      });
      model.train(x, y);
      return (rows) => model.predict(rows);
    };
  },
  /** It has no default model: this is two layers of 64 units, for 20 epochs of Adam. */
  async "TensorFlow.js"() {
    const tf = requirePeer("@tensorflow/tfjs");
    requirePeer("@tensorflow/tfjs-backend-wasm");
    await tf.setBackend("wasm");
    return async (x, y, classes) => {
      const layers = [
        { units: 64, activation: "relu", inputShape: [x[0]?.length] },
        { units: 64, activation: "relu" },
        classes ? { units: classes, activation: "softmax" } : { units: 1 },
      ];
      const model = tf.sequential({ layers: layers.map((layer) => tf.layers.dense(layer)) });
      model.compile({
        optimizer: "adam",
        loss: classes ? "categoricalCrossentropy" : "meanSquaredError",
      });
      const targets = y.map((v) => (classes ? range(classes).map((c) => Number(c === v)) : [v]));
      await model.fit(tf.tensor(x), tf.tensor(targets), { epochs: 20, batchSize: 128, verbose: 0 });
      return (rows) => {
        const out = model.predict(tf.tensor(rows));
        return (classes ? out.argMax(1) : out).dataSync();
      };
    };
  },
};

const [name = "", json = ""] = process.argv.slice(2);
const { path, classify, trainRows, columns }: Dense = JSON.parse(json);
const flat = new Float64Array(new Uint8Array(readFileSync(path)).buffer);
const rows = range(flat.length / (columns + 1)).map((i) => [
  ...flat.subarray(i * (columns + 1), (i + 1) * (columns + 1)),
]);
const y = rows.map((row) => row.pop() as number);

// An SVM and a network need a number target standardized.
const taught = y.slice(0, trainRows);
const centre = classify ? 0 : mean(taught);
const spread = classify ? 1 : Math.sqrt(mean(taught.map((v) => (v - centre) ** 2)));

const fit = await (PEERS[name] as () => Promise<Fit>)();
const start = performance.now();
const predict = await fit(
  rows.slice(0, trainRows),
  taught.map((v) => (v - centre) / spread),
  classify ? new Set(y).size : 0,
);
const fitted = performance.now();
const guesses = Array.from(predict(rows.slice(trainRows)), (v) => v * spread + centre);
const errors = guesses.map((guess, i) => guess - (y[trainRows + i] as number));
const score = classify
  ? mean(errors.map((e) => Number(e === 0)))
  : Math.sqrt(mean(errors.map((e) => e * e)));
console.log(
  JSON.stringify({
    fit: (fitted - start) / 1000,
    predict: (performance.now() - fitted) / 1000,
    score,
  }),
);
