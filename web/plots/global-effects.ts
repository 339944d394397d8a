import * as Plot from "@observablehq/plot";
import { shortNames } from "../shorten.js";
import { type Chart, colourOf, MARGINS, seriesLegend, symbolOf } from "./chart.js";
import { effectScale, type Series, seriesOf } from "./global-curve.js";

export interface NamedEffects {
  name: string;
  effects: number[];
}

/** What each category, or each word, does to the prediction. */
export function globalEffectsChart(items: NamedEffects[], target: string, series: Series): Chart {
  const names = items.map(({ name }) => name);
  const longest = Math.max(...names.map((name) => name.length));
  return {
    description: `How each of ${names.join(", ")} moves the prediction of ${target}.`,
    legend: series.shown.length > 0 ? seriesLegend(series.shown, series.start) : undefined,
    plot(width) {
      const letters = Math.min(longest, Math.floor(width / 17));
      return {
        ...MARGINS,
        marginTop: 4,
        marginLeft: 20 + 6.6 * letters,
        height: 48 + 22 * items.length,
        x: effectScale(target, series),
        y: {
          type: "point",
          label: null,
          tickSize: 0,
          grid: true,
          domain: names,
          tickFormat: shortNames(names, letters),
        },
        marks: [
          Plot.ruleX([0], { strokeOpacity: 0.4 }),
          seriesOf(series).map((index) =>
            Plot.dot(items, {
              x: ({ effects }: NamedEffects) => effects[index],
              y: "name",
              r: 5,
              fill: colourOf(index),
              symbol: symbolOf(index),
            }),
          ),
        ],
      };
    },
  };
}
