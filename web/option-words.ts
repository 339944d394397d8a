// The page's names for the package's options. The package lists them, with ranges and defaults.

export const OPTION_WORDS: Record<string, [label: string, hint: string]> = {
  preset: ["Method", "“As published” follows the paper exactly, and is usually less accurate."],
  seed: ["Random seed", "The same seed gives the same model."],
  vigilance: ["Box tightness (ρ)", "Higher gives more and smaller boxes."],
  choice: ["Preference for small boxes (α)", "Settles which box claims a row."],
  learningRate: ["Box growth (β)", "Below 1, a box grows only part of the way to a row."],
  qRate: ["Rating speed (ξ)", "How far one outcome moves a box's Q-value."],
  discount: ["Reward for a close match (γ)", "Added to a box's Q-value when it wins."],
  choiceWeight: ["Match against rating (λ)", "At 1, the Q-values are ignored."],
  members: ["Voting networks", "More are steadier and slower."],
  maxNodes: ["Most boxes", "Those of least value make way."],
  classWeight: ["Class weights", "Balanced makes rare classes count as much as common ones."],
  shuffle: ["Shuffle the rows", "Files often come sorted by class."],
  global: ["Global stage", "What is fitted first, to all the rows."],
  halfLife: ["Memory, in rows", "When it is taught more, a row this old counts half as much."],
  local: ["Local rules", "They correct the formula's errors."],
  training: ["How the rules are fitted", "In one solve, in small steps, or both."],
  contexts: ["Error ranges (p)", "How many contexts the errors are cut into."],
  clusters: ["Rules per range (c)", "More can follow finer detail."],
  fuzzifier: ["Softness of clusters (m)", "Higher shares each row among more rules."],
  ridge: ["Smoothing (ridge)", "Higher keeps the coefficients small."],
  grow: ["Add rules while they help", "Or else fit one set, of the size chosen above."],
};

const CHOICE_WORDS: Record<string, string> = {
  auto: "Adapted to the data",
  paper: "As published (paper)",
  none: "None",
  additive: "A curve for each column",
  linear: "Linear",
  quadratic: "Quadratic",
  linguistic: "Linguistic model",
  rbf: "Radial basis network",
  anfn: "Neuro-fuzzy network",
  lse: "Least squares",
  backprop: "Gradient steps",
  hybrid: "Both",
  balanced: "Balanced",
  true: "Yes",
  false: "No",
};

export function choiceText(choice: unknown): string {
  return CHOICE_WORDS[String(choice)] ?? String(choice);
}
