import * as Plot from "@observablehq/plot";
import { shortNames } from "../shorten.js";
import { type Chart, colourOf, scale } from "./chart.js";

export interface Step {
  text: string;
  amount: number;
}

const STEP_HEIGHT = 38;

/**
 * A waterfall from a typical row's answer to this row's. Each text stands above its bar, where a
 * long one has the whole width.
 */
export function contributionsChart(
  base: number,
  steps: Step[],
  axis: { label: string; signed(amount: number): string; tickFormat?: string },
): Chart {
  let sum = base;
  const bars = steps.map((step, row) => {
    const from = sum;
    sum += step.amount;
    return { ...step, row, from, to: sum };
  });
  const at = { y: "row", frameAnchor: "left", dy: -15 } as const;
  return {
    description: `${steps.map(({ text, amount }) => `${text}: ${axis.signed(amount)}`).join("; ")}.`,
    plot(width) {
      // The margins, a gap and the amounts, which are bold, take their room first.
      const taken =
        36 + 7.6 * Math.max(0, ...steps.map(({ amount }) => axis.signed(amount).length));
      const short = shortNames(
        steps.map(({ text }) => text),
        Math.floor((width - taken) / 6.4),
      );
      return {
        margin: 14,
        marginTop: 10,
        marginBottom: 40,
        height: 50 + STEP_HEIGHT * bars.length,
        x: scale(axis.label, {
          nice: true,
          tickSpacing: 80,
          ...(axis.tickFormat && { tickFormat: axis.tickFormat }),
        }),
        y: {
          type: "band",
          axis: null,
          domain: bars.map(({ row }) => row),
          padding: 0.66,
          paddingOuter: 0.5,
          align: 0.75,
        },
        marks: [
          Plot.barX(bars, {
            x1: "from",
            x2: "to",
            y: "row",
            fill: { value: ({ amount }: Step) => colourOf(amount < 0 ? 1 : 0), scale: null },
            className: "bars",
          }),
          Plot.tickX(bars, { x: "to", y: "row", strokeWidth: 1.5 }),
          Plot.text(bars, { ...at, text: ({ text }: Step) => short(text) }),
          Plot.text(bars, {
            ...at,
            frameAnchor: "right",
            text: ({ amount }: Step) => axis.signed(amount),
            fontWeight: 600,
          }),
        ],
      };
    },
  };
}
