// The page's words for each kind of model. Views ask here, and do not branch on the kind.

export const KINDS = {
  qfam: {
    name: "QFAM",
    /** Its class in the package. */
    learner: "Qfam",
    answer: "A class",
    method: "QFAM draws boxes around similar rows",
    part: ["box", "boxes"],
    baseline: "the most common class",
    /** What a scored file holds beside each prediction. */
    certainty: "its confidence",
    /** What shuffling a column costs. */
    loss: "Log loss gained",
  },
  iim: {
    name: "IIM",
    learner: "Iim",
    answer: "A number",
    method: "IIM fits a formula and corrects it locally",
    part: ["local rule", "local rules"],
    baseline: "the average",
    certainty: "its bounds",
    loss: "RMSE gained",
  },
} as const;

export type ModelKind = keyof typeof KINDS;
