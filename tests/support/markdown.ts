export function markdownTable(headings: readonly string[], rows: readonly string[][]): string {
  const lines = [headings, headings.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** `page` with `text` in place of all that stands between `<!-- name -->` and `<!-- /name -->`. */
export function betweenMarkers(page: string, name: string, text: string): string {
  const opening = `<!-- ${name} -->`;
  const start = page.indexOf(opening);
  const end = page.indexOf(`<!-- /${name} -->`, start);
  if (start < 0 || end < 0) throw new Error(`The page has no markers for ${name}.`);
  return `${page.slice(0, start)}${opening}\n\n${text}\n\n${page.slice(end)}`;
}
