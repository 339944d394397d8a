import { randomLcg, randomNormal, randomWeibull } from "d3-random";

const RATED_KW = 2000;
const CUT_IN_SPEED = 3;

/** Made-up readings: power grows with the cube of the wind speed until the turbine is at its limit. */
export function turbineReadings(): object[] {
  const random = randomLcg(0.42);
  const normal = randomNormal.source(random)();
  const wind = randomWeibull.source(random)(2.2, 0, 9);
  const round = (value: number) => Number(value.toFixed(1));
  return Array.from({ length: 2000 }, () => {
    const speed = wind();
    const temperature = 9 + 8 * normal();
    const misalignment = 12 * normal();
    const iced = temperature < 2 && random() < 0.6;
    const density = 288 / (273 + temperature);
    const facing = speed * Math.cos((misalignment * Math.PI) / 180);
    const available = 1.4 * density * (iced ? 0.6 : 1) * (facing ** 3 - CUT_IN_SPEED ** 3);
    const power = Math.min(Math.max(available, 0), RATED_KW);
    return {
      "Wind speed (m/s)": round(speed),
      "Air temperature (°C)": round(temperature),
      "Angle to the wind (°)": round(misalignment),
      "Humidity (%)": round(40 + 55 * random()),
      Blades: iced ? "iced" : "clear",
      "Power (kW)": round(Math.max(0, power + (10 + 0.02 * power) * normal())),
    };
  });
}
