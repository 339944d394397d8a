// One fit of the global stage: what it reads, what it changes, and its three kinds of step.
#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "base/task.hpp"
#include "global/additive.hpp"
#include "global/fit/binning.hpp"
#include "global/fit/corpus.hpp"
#include "global/fit/residuals.hpp"
#include "global/fit/smoother.hpp"

namespace granulearn::global {

/// A pair of curves that may get a table.
struct Candidate {
  Pair pair;        ///< Its table is empty until its first step.
  double gain = 0;  ///< Of its best step, in units of the dispersion, when it was last visited.
};

/// The weights of one text column, in the dual form: they are the sum over the rows of each row's
/// inputs times its dual variable.
struct WordFit {
  Table weights;
  Table duals;   ///< By row.
  Table scores;  ///< By row: this column's part of the row's scores.
};

/// All that a fit changes, so that it can go back to its best round. The scores are in `Residuals`.
struct Weights {
  std::vector<float> intercept;
  std::vector<Table> curves;
  std::vector<Smoothing> smoothings;  ///< By curve.
  std::vector<Candidate> candidates;
  std::vector<WordFit> words;
  double useful_share = 0;   ///< Of the curves: the prior probability that one has an effect.
  double word_variance = 0;  ///< Of the prior on a word's weight, over the dispersion.
  double least_gain = 0;     ///< That of the latest round of pairs.
};

struct Fold {
  Binned binned;
  std::vector<Corpus> corpora;
  std::vector<std::vector<std::uint8_t>> bands;  ///< By curve and row, once a pair has needed them.
  bool has_classes = false;
  Random random;

  Residuals residuals;
  Weights weights;

  /// The variance of a gradient whose curvature is 1: that of the noise, for a number.
  [[nodiscard]] double dispersion() const;

  /// Backfitting: moves each curve in turn by `rate` of the way to its posterior mean. Returns
  /// about the share of the loss that this removed.
  Task<double> sweep_curves(double rate);

  /// Chooses the pairs to consider, among the curves with the most evidence, and measures them.
  Task<> nominate_pairs();
  /// Visits the pairs that promise `weights.least_gain`, the best first. Returns the visits made.
  Task<size_t> boost_pairs();

  /// Brings the words near their optimum at `weights.word_variance`.
  Task<> fit_words(double tolerance);
};

}  // namespace granulearn::global
