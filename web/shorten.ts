// Long names, cut to fit and still told apart.

/** Cuts from the middle: names that begin alike often differ only at the end. */
export function shorten(text: string, length: number): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  const tail = Math.max(1, Math.floor(length / 4));
  return [...characters.slice(0, length - tail - 1), "…", ...characters.slice(-tail)].join("");
}

function sharedStart(a: string[], b: string[]): number {
  const differs = a.findIndex((character, i) => character !== b[i]);
  return differs < 0 ? a.length : differs;
}

/** The stretch of `text` from the word in which it parts from the most similar of `others`. */
function differingPart(text: string, others: string[], length: number): string {
  const characters = [...text];
  const parts = Math.max(...others.map((other) => sharedStart(characters, [...other])));
  const word = characters.slice(0, parts).findLastIndex((c) => !/[\p{L}\p{N}]/u.test(c)) + 1;
  const room = length - 2;
  const start = Math.max(
    0,
    Math.min(Math.max(word, parts - Math.floor(room / 2)), characters.length - room),
  );
  const end = start + room;
  return `${start > 0 ? "…" : ""}${characters.slice(start, end).join("")}${end < characters.length ? "…" : ""}`;
}

/** Gives each of `names` a text of about `length` characters at most, and no two the same. */
export function shortNames(names: readonly unknown[], length: number): (name: unknown) => string {
  const alike = new Map<string, string[]>();
  for (const text of new Set(names.map(String))) {
    const cut = shorten(text, length);
    alike.set(cut, [...(alike.get(cut) ?? []), text]);
  }
  const short = new Map<string, string>();
  const taken = new Set<string>();
  for (const [cut, texts] of alike) {
    // In sorted order, the most similar text is a neighbour.
    for (const [i, text] of texts.sort().entries()) {
      const neighbours = [texts[i - 1], texts[i + 1]].filter((other) => other !== undefined);
      const wanted = neighbours.length > 0 ? differingPart(text, neighbours, length) : cut;
      const unique = taken.has(wanted) ? `${wanted} (${taken.size + 1})` : wanted;
      taken.add(unique);
      short.set(text, unique);
    }
  }
  return (name) => short.get(String(name)) ?? shorten(String(name), length);
}
