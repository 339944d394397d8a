// Which of a model's columns a key of a JavaScript object stands for.

/** The same for `petal_length`, `Petal Length` and `petalLength`. At least as loose as the core. */
const loosely = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\0- \s\u200b_.-]/g, "") || name;

/** Whether `edits` letters put in, dropped, changed or swapped with the next make `a` into `b`. */
function isWithin(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false;
  if (edits === 0) return a === b;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const after = (m: number, n: number) => isWithin(a.slice(i + m), b.slice(i + n), edits - 1);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i];
  return after(1, 0) || after(0, 1) || after(1, 1) || (swapped && after(2, 2));
}

/** Numbered columns, such as `q1` and `q2`, differ on purpose. */
function isMisspelling(key: string, name: string): boolean {
  const edits = name.length < 8 ? 1 : 2;
  return (
    name.length > 2 &&
    isWithin(key, name, edits) &&
    key.replace(/\D/g, "") === name.replace(/\D/g, "")
  );
}

export interface KeyMatch {
  column: string;
  /** The key is the column's name in another style, rather than perhaps a slip for it. */
  isSame: boolean;
}

export class Keys {
  readonly #wanted: ReadonlySet<string>;
  readonly #others: ReadonlySet<string>;
  /** By their loose spelling. */
  #spellings: Map<string, string[]> | undefined;

  /**
   * @param wanted The columns to read.
   * @param others Columns that the model knows and has no use for.
   * @param areOpen Whether other keys may become columns, and so are no slips.
   */
  constructor(
    readonly wanted: readonly string[],
    others: readonly string[] = [],
    readonly areOpen = false,
  ) {
    this.#wanted = new Set(wanted);
    this.#others = new Set(others);
  }

  wants(key: string): boolean {
    return this.#wanted.has(key);
  }

  knows(key: string): boolean {
    return this.#wanted.has(key) || this.#others.has(key);
  }

  /** The wanted columns whose names differ from the key in style at most. */
  namesakes(key: string): readonly string[] {
    return this.#byLooseName().get(loosely(key)) ?? [];
  }

  /** The columns that a key which the model does not know may have been meant for. */
  matches(key: string): KeyMatch[] {
    if (this.knows(key)) return [];
    const same = this.namesakes(key);
    if (same.length > 0) return same.map((column) => ({ column, isSame: same.length === 1 }));
    if (this.areOpen) return [];
    const loose = loosely(key);
    return [...this.#byLooseName()]
      .filter(([name]) => isMisspelling(loose, name))
      .flatMap(([, columns]) => columns.map((column) => ({ column, isSame: false })));
  }

  #byLooseName(): Map<string, string[]> {
    if (this.#spellings) return this.#spellings;
    this.#spellings = new Map();
    for (const name of this.wanted) {
      const loose = loosely(name);
      this.#spellings.set(loose, [...(this.#spellings.get(loose) ?? []), name]);
    }
    return this.#spellings;
  }
}

/** The getters of an object's class, which `for...in` passes over. */
export function gettersOf(row: object): string[] {
  const getters: string[] = [];
  let from = Object.getPrototypeOf(row);
  // The last prototype is `Object.prototype`, perhaps that of another frame.
  for (; from && Object.getPrototypeOf(from); from = Object.getPrototypeOf(from)) {
    for (const [key, { get, enumerable }] of Object.entries(
      Object.getOwnPropertyDescriptors(from),
    )) {
      if (get && !enumerable) getters.push(key);
    }
  }
  return getters;
}
