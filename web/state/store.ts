// The user's work, kept in this browser's IndexedDB and nowhere else.
// A record is JSON. The files in it are stored apart, once each, however many records hold them.
import { signal } from "@preact/signals";
import { clear, createStore, del, delMany, entries, getMany, keys, setMany } from "idb-keyval";
import type { Content } from "../source.js";

interface Stored {
  json: string;
  files: string[];
}

// Other copies of the page may share this origin.
const store = createStore(`granulearn ${new URL(".", location.href).pathname}`, "work");
const FILE = "file ";

/** The browser refused to store something: it is full, or set to keep nothing. */
export const unkept = signal(false);

let queue: Promise<unknown> = Promise.resolve();
let forgotten = false;
/** A dragged slider changes a record faster than it can be written, and only the last counts. */
const newest = new Map<string, string>();

/** Changes are made one after another, so that a sweep never meets a half-written record. */
function change(work: () => Promise<unknown>): Promise<unknown> {
  queue = queue
    .then(() => forgotten || work())
    .catch(() => {
      unkept.value = true;
    });
  return queue;
}

const allKeys = () => keys<string>(store);

/** Deletes the files that no record holds. */
async function sweep(): Promise<void> {
  const all = await allKeys();
  const records = await getMany<Stored | undefined>(
    all.filter((key) => !key.startsWith(FILE)),
    store,
  );
  const held = new Set(records.flatMap((record) => record?.files ?? []));
  await delMany(
    all.filter((key) => key.startsWith(FILE) && !held.has(key)),
    store,
  );
}

export function keep(key: string, record: object): Promise<unknown> {
  const blobs = new Map<string, Blob>();
  const json = JSON.stringify(record, function (this: Content, _, value) {
    if (!(value instanceof Blob)) return value;
    blobs.set(FILE + this.id, value);
    return { storedAs: FILE + this.id };
  });
  newest.set(key, json);
  return change(async () => {
    if (newest.get(key) !== json) return;
    const present = new Set(await allKeys());
    const fresh = [...blobs].filter(([name]) => !present.has(name));
    await setMany([...fresh, [key, { json, files: [...blobs.keys()] } satisfies Stored]], store);
    await sweep();
  });
}

export function drop(key: string): Promise<unknown> {
  return change(() => del(key, store).then(sweep));
}

/** Every record whose files are all there, by its key. */
export async function recall(): Promise<Map<string, unknown>> {
  const all = new Map(await entries<string, Stored | Blob>(store));
  const records = new Map<string, unknown>();
  for (const [key, stored] of all) {
    if (stored instanceof Blob || !stored.files.every((name) => all.has(name))) continue;
    records.set(
      key,
      JSON.parse(stored.json, (_, value) => all.get(value?.storedAs) ?? value),
    );
  }
  return records;
}

/** Nothing is stored after this, until the page is loaded again. */
export function forget(): Promise<unknown> {
  return change(() => {
    forgotten = true;
    return clear(store);
  });
}
