// vega-datasets exports only a loader that fetches from a CDN, so its files are reached by path.
import { csvFormat } from "d3-dsv";
import { bakerySales } from "./bakery.js";
import { supportMessages } from "./messages.js";
import { turbineReadings } from "./turbine.js";

export interface Sample {
  title: string;
  question: string;
  file: string;
  target: string;
  credit: string;
  csv(): Promise<string>;
}

async function fromJson(loading: Promise<{ default: string }>): Promise<string> {
  // One penguin's missing sex is written as a dot.
  return csvFormat(JSON.parse((await loading).default, (_, cell) => (cell === "." ? null : cell)));
}

export const SAMPLES: Sample[] = [
  {
    title: "Penguins",
    question: "Which species is it, from its measurements?",
    file: "penguins.csv",
    target: "Species",
    credit: "Kristen Gorman and Palmer Station LTER (CC0), from vega-datasets",
    csv: () => fromJson(import("../../node_modules/vega-datasets/data/penguins.json?raw")),
  },
  {
    title: "Seattle weather",
    question: "Was it a day of sun, rain, fog or snow?",
    file: "seattle-weather.csv",
    target: "weather",
    credit: "NOAA (public domain), from vega-datasets",
    csv: async () =>
      (await import("../../node_modules/vega-datasets/data/seattle-weather.csv?raw")).default,
  },
  {
    title: "Cars",
    question: "How many miles does it go on a gallon?",
    file: "cars.csv",
    target: "Miles_per_Gallon",
    credit: "StatLib Datasets Archive, from vega-datasets",
    csv: () => fromJson(import("../../node_modules/vega-datasets/data/cars.json?raw")),
  },
  {
    title: "Wind turbine",
    question: "How much power does it make in this weather?",
    file: "wind-turbine.csv",
    target: "Power (kW)",
    credit: "Simulated by this page",
    csv: async () => csvFormat(turbineReadings()),
  },
  {
    title: "Support messages",
    question: "Which team should answer, from the words?",
    file: "support-messages.csv",
    target: "Team",
    credit: "Made up by this page",
    csv: async () => csvFormat(supportMessages()),
  },
  {
    title: "Bakery",
    question: "How many loaves will sell in the days ahead?",
    file: "bakery.csv",
    target: "Loaves sold",
    credit: "Simulated by this page",
    csv: async () => csvFormat(bakerySales()),
  },
];
