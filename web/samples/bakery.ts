import { randomLcg, randomNormal } from "d3-random";
import { isoDate } from "../axis.js";

const DAY = 86_400_000;
/** From Sunday. */
const WEEKDAYS = [1.15, 0.8, 0.85, 0.9, 0.95, 1.1, 1.45];

/** Three made-up years of a growing bakery, with busy weekends and spells that come and go. */
export function bakerySales(): object[] {
  const random = randomLcg(0.63);
  const normal = randomNormal.source(random)();
  let [warmSpell, busySpell] = [0, 0];
  return Array.from({ length: 3 * 365 }, (_, day) => {
    const date = new Date(Date.UTC(2022, 0, 1) + day * DAY);
    warmSpell = 0.8 * warmSpell + 2 * normal();
    busySpell = 0.9 * busySpell + 0.015 * normal();
    const temperature = 11 - 9 * Math.cos((2 * Math.PI * (day - 15)) / 365) + warmSpell;
    const [rain, offer] = [random() < 0.3, random() < 0.12];
    const usual = (180 + 0.06 * day) * (WEEKDAYS[date.getUTCDay()] ?? 1) * (1 + busySpell);
    const weather = (1 - 0.008 * (temperature - 11)) * (rain ? 0.9 : 1);
    return {
      Date: isoDate(date.getTime()),
      "Temperature (°C)": Number(temperature.toFixed(1)),
      Weather: rain ? "rain" : "dry",
      "Special offer": offer ? "yes" : "no",
      "Loaves sold": Math.round(usual * weather * (offer ? 1.25 : 1) + 8 * normal()),
    };
  });
}
