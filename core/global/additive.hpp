// The stage that both models start from: a generalised additive model with pairs (GA2M),
//
//     score = intercept + sum of curves f(x_j) + sum of pairs f(x_j, x_k) + sum of words' weights.
//
// T. Hastie and R. Tibshirani (1986), "Generalized additive models", Statistical Science 1(3).
// Y. Lou, R. Caruana, J. Gehrke and G. Hooker (2013), "Accurate intelligible models with pairwise
// interactions", KDD.
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "global/curve.hpp"
#include "global/words.hpp"

namespace granulearn::global {

/// Reuse one, and scoring stops allocating.
struct Workspace {
  std::vector<std::uint32_t> bins;
  std::vector<float> sums;
  TextWorkspace text;
};

/// A number has one output, on the scale of its link. Two classes have one: the log-odds of the
/// second. More classes have one each, to be passed through the softmax.
///
/// Each term's mean over the training rows is 0, so the intercept is the score of a typical row. A
/// missing cell or an unseen category scores 0 unless training had rows like it.
struct Additive {
  std::vector<double> intercept;  ///< By output. Empty in a model that has no global stage.
  double scale = 1;               ///< The score of a weight of 1.
  std::vector<Curve> curves;
  std::vector<Pair> pairs;
  std::vector<Words> words;

  [[nodiscard]] size_t outputs() const { return intercept.size(); }
  [[nodiscard]] size_t width() const { return width_of(outputs()); }
  [[nodiscard]] bool empty() const { return intercept.empty(); }

  /// Fills `scores`, one for each output.
  void score(Row row, std::span<double> scores, Workspace& workspace) const;
  /// The part of the scores that is owed to text columns.
  void score_words(Row row, std::span<double> scores, Workspace& workspace) const;

  /// Multiplies every score.
  void multiply(double factor);
  /// Makes room for classes that a stream has brought. They start with this score in every row.
  void grow_to_classes(size_t classes, double score);

  /// One step of online learning. `gradient` is, for each output, the target less its prediction:
  /// y - p for a class, y - score for a number. `curvature` is how fast that falls as the score
  /// rises: about p (1 - p), or 1. The curves together move by about `rate * gradient`; words, and
  /// categories with few rows so far, by more. With a rate of 0, words alone learn. Tokens and
  /// categories that are new are added.
  void learn(Row row, std::span<const double> gradient, double curvature, double rate,
             Workspace& workspace);

  /// Whether it can score rows with so many cells. A model's `persist` must require this.
  [[nodiscard]] bool fits(size_t columns) const;
  void persist(Archive& archive);
};

}  // namespace granulearn::global
