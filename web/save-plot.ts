// Makes a plot stand alone: its colours spelled out, with its title and legend above it.
import { download } from "./download.js";
import type { LegendEntry } from "./plots/chart.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const LINE = 18;
const PNG_SCALE = 2;

function element(name: string, attributes: Record<string, string | number>, text = "") {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.textContent = text;
  return node;
}

/** Computed styles exist only for elements that are in the page. */
function spellOutColours(root: Element, host: Element): void {
  host.append(root);
  for (const node of [root, ...root.querySelectorAll("*")]) {
    for (const paint of ["fill", "stroke"] as const) {
      if (node.hasAttribute(paint)) node.setAttribute(paint, getComputedStyle(node)[paint]);
    }
  }
  root.remove();
}

function standalone(svg: SVGSVGElement, title: string, legend: LegendEntry[]) {
  const top = MARGIN + LINE * (legend.length + 1.5);
  const width = svg.width.baseVal.value + 2 * MARGIN;
  const height = svg.height.baseVal.value + top + MARGIN;
  const { color, fontFamily, fontSize } = getComputedStyle(svg);
  const font = { "font-family": fontFamily, "font-size": fontSize };
  const root = element("svg", { width, height, color, fill: "currentColor", ...font });
  const plot = element("g", { transform: `translate(${MARGIN},${top})`, "text-anchor": "middle" });
  plot.append(...svg.cloneNode(true).childNodes);
  root.append(
    element("rect", { width, height, fill: "var(--surface)" }),
    element("text", { x: MARGIN, y: MARGIN + 10, "font-size": 15, "font-weight": 600 }, title),
    ...legend.flatMap(({ text, colour, glyph }, i) => {
      const y = MARGIN + 12 + LINE * (i + 1);
      return [
        element("text", { x: MARGIN, y, fill: colour }, glyph),
        element("text", { x: MARGIN + LINE, y }, text),
      ];
    }),
    plot,
  );
  spellOutColours(root, document.body);
  const text = new XMLSerializer().serializeToString(root);
  return { blob: new Blob([text], { type: "image/svg+xml" }), width, height };
}

async function asPng({ blob, width, height }: ReturnType<typeof standalone>): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PNG_SCALE * width, PNG_SCALE * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function savePlot(
  svg: SVGSVGElement,
  title: string,
  legend: LegendEntry[],
  format: "svg" | "png",
): Promise<void> {
  const picture = standalone(svg, title, legend);
  download(format === "png" ? await asPng(picture) : picture.blob, `${title}.${format}`);
}
