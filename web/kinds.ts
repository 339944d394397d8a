// The page's words for each kind of model. Views ask here, and do not branch on the kind.

export const KINDS = {
  qfam: {
    name: "QFAM",
    /** Its class in the package. */
    learner: "Qfam",
    target: "class",
    answer: "A class",
    method: "QFAM draws boxes around similar rows",
    part: ["box", "boxes"],
    baseline: "the most common class",
    /** What a scored file holds beside each prediction. */
    certainty: "its confidence",
    /** The figure that `tune` goes by. */
    tunedBy: "accuracy",
    /** What shuffling a column costs. */
    loss: { name: "Log loss gained", metric: "logLoss" },
  },
  iim: {
    name: "IIM",
    learner: "Iim",
    target: "number",
    answer: "A number",
    method: "IIM fits a formula and corrects it locally",
    part: ["local rule", "local rules"],
    baseline: "the average",
    certainty: "its bounds",
    tunedBy: "rmse",
    loss: { name: "RMSE gained", metric: "rmse" },
  },
} as const;

export type ModelKind = keyof typeof KINDS;
