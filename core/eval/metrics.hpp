// Every score is a function of a few sums over rows, a tally. Tallies add, so folds, repeats and
// bootstrap samples are scored without going over the rows again.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/options.hpp"
#include "base/task.hpp"
#include "eval/outcomes.hpp"

namespace granulearn {

using Tally = std::vector<double>;

/// The scores' public names. The first is the headline.
[[nodiscard]] Choices score_names(TargetKind kind);
[[nodiscard]] bool lower_is_better(std::string_view score);

class Scorer {
 public:
  explicit Scorer(const Truth& truth);

  [[nodiscard]] Choices names() const;
  [[nodiscard]] size_t tally_size() const;

  /// Adds each outcome to the row of `tallies` that `bucket_of` gives for its table row, or to the
  /// first if that is empty. `ranked` is false for a baseline, whose AUC is 0.5 by definition.
  Task<> add(const Outcomes& outcomes, std::span<const size_t> bucket_of, Grid<double>& tallies,
             bool ranked = true) const;
  Task<Tally> tally(const Outcomes& outcomes) const;

  /// In the order of `names`.
  [[nodiscard]] std::vector<double> scores(std::span<const double> tally) const;
  /// The same as an object.
  [[nodiscard]] Value named_scores(std::span<const double> tally) const;

 private:
  [[nodiscard]] std::vector<double> class_scores(std::span<const double> tally) const;

  size_t classes_;
  // Number targets are summed around their mean, in units of a power of two near their size, so
  // that squares neither cancel nor overflow.
  double centre_ = 0;
  double unit_ = 1;
};

/// Adds `classes`, `confusion` and `perClass` to `report`, if the target has classes.
Task<> add_class_details(const Outcomes& outcomes, const Truth& truth, Value& report);

}  // namespace granulearn
