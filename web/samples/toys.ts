// The playground's problems. All of them live between 0 and 1.

const fromMiddle = (x: number, y: number) => Math.hypot(x - 0.5, y - 0.5);

export const PROBLEMS = {
  circle: {
    name: "Circle in the square",
    // The circle covers half of the square.
    holds: (x: number, y: number) => Math.PI * fromMiddle(x, y) ** 2 < 0.5,
  },
  spirals: {
    name: "Two spirals",
    holds: (x: number, y: number) =>
      Math.sin(Math.atan2(y - 0.5, x - 0.5) + 16 * fromMiddle(x, y)) > 0,
  },
  checkerboard: {
    name: "Checkerboard",
    holds: (x: number, y: number) => Math.sin(4 * Math.PI * x) * Math.sin(4 * Math.PI * y) > 0,
  },
  wave: {
    name: "Wave",
    holds: (x: number, y: number) => y > 0.5 + 0.25 * Math.sin(3 * Math.PI * x),
  },
};

export type Problem = keyof typeof PROBLEMS;

const bump = (x: number, middle: number, width: number) => Math.exp(-(((x - middle) / width) ** 2));

export const CURVES = {
  bumps: {
    name: "Slope with two bumps",
    at: (x: number) => 0.2 + 0.6 * x + 0.35 * bump(x, 0.3, 0.06) - 0.4 * bump(x, 0.72, 0.05),
  },
  step: { name: "Step", at: (x: number) => 0.2 + 0.2 * x + (x > 0.55 ? 0.4 : 0) },
  ripple: {
    name: "Fading ripple",
    at: (x: number) => 0.5 + 0.4 * Math.exp(-2 * x) * Math.cos(16 * x),
  },
};

export type Curve = keyof typeof CURVES;

export const DRIFT_ROWS = 3000;
export const DRIFT_STEP = 100;

const sideOf = (x: number, y: number, angle: number) =>
  (x - 0.5) * Math.cos(angle) + (y - 0.5) * Math.sin(angle) > 0;

/** Rules that change with `time`, which runs from 0 to 1. */
export const DRIFTS = {
  turning: {
    name: "A line that turns",
    holds: (x: number, y: number, time: number) => sideOf(x, y, Math.PI * time),
  },
  wandering: {
    name: "A circle that wanders",
    holds: (x: number, y: number, time: number) =>
      Math.hypot(x - 0.25 - 0.5 * time, y - 0.25 - 0.5 * time) < 0.3,
  },
  sudden: {
    name: "A sudden change",
    holds: (x: number, y: number, time: number) =>
      (time < 0.5 ? PROBLEMS.circle : PROBLEMS.wave).holds(x, y),
  },
};

export type Drift = keyof typeof DRIFTS;
