// Every score is a function of a few sums over rows, a tally. Tallies add, so folds, repeats and
// bootstrap samples are scored without going over the rows again.
//
// M. P. Naeini, G. F. Cooper and M. Hauskrecht (2015), "Obtaining well calibrated probabilities
// using Bayesian binning", AAAI: the expected calibration error.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/options.hpp"
#include "base/task.hpp"
#include "eval/scores/outcomes.hpp"

namespace granulearn {

using Tally = std::vector<double>;

[[gnu::always_inline]] inline void add_to(Tally& sum, std::span<const double> tally) {
  for (size_t i = 0; i < tally.size(); ++i) sum[i] += tally[i];
}

/// The scores of one kind of target, in the order of one of the two enums below.
using Scores = std::vector<double>;

enum ClassScore : std::uint8_t {
  kAccuracy,
  kBalancedAccuracy,  ///< The mean recall of the classes that have rows.
  kMacroF1,           ///< Their mean F1.
  kLogLoss,
  kAuc,               ///< Their mean AUC, each against the rest.
  kAveragePrecision,  ///< Of the rarer of two classes; of more, the mean.
  kCalibrationError,  ///< sum over bins of confidence of |confidence - correctness| / rows.
};

enum NumberScore : std::uint8_t { kRmse, kMae, kR2, kCoverage };

/// The public names of those scores.
[[nodiscard]] Choices score_names(TargetKind kind);
[[nodiscard]] bool lower_is_better(TargetKind kind, size_t score);

/// -log(probability), but finite for an outcome that the model ruled out.
[[nodiscard]] double log_loss(double probability);

/// A power of two near the largest of `targets`. In that unit their squares do not overflow.
[[nodiscard]] double unit_of(std::span<const double> targets);

class Scorer {
 public:
  explicit Scorer(const Truth& truth);

  [[nodiscard]] TargetKind kind() const {
    return classes_ > 0 ? TargetKind::kClass : TargetKind::kNumber;
  }
  /// The class with the fewest rows, of those that have any. The later one wins a tie, as `true`
  /// and `yes` then do.
  [[nodiscard]] size_t rarest() const { return rarest_; }
  /// The score to lead with: accuracy or RMSE, unless one class is so common that always answering
  /// it would look accurate.
  [[nodiscard]] size_t headline() const { return headline_; }

  [[nodiscard]] size_t tally_size() const;
  /// Adds each outcome to the row of `tallies` that `bucket_of` gives for its table row, or to the
  /// first if that is empty.
  Task<> add(const Outcomes& outcomes, std::span<const size_t> bucket_of,
             Grid<double>& tallies) const;
  Task<Tally> tally(const Outcomes& outcomes) const;

  [[nodiscard]] Scores scores(std::span<const double> tally) const;

 private:
  void add_number(const Outcomes& outcomes, size_t i, std::span<double> tally) const;
  [[nodiscard]] Scores class_scores(std::span<const double> tally) const;

  size_t classes_;
  size_t rarest_ = 0;
  size_t headline_ = 0;
  bool is_binary_ = false;
  // Number targets are summed around their mean, so that squares do not cancel.
  double centre_ = 0;
  double unit_ = 1;
};

}  // namespace granulearn
