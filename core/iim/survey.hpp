// Which features the rules should look at.
#pragma once

#include <vector>

#include "iim/bins.hpp"
#include "iim/polynomial.hpp"
#include "iim/seeding.hpp"

namespace granulearn::iim {

/// A grid over a few features in which errors differ from cell to cell.
struct Lead {
  std::vector<Axis> axes;
  Pattern pattern;
};

class Survey {
 public:
  /// `errors` are those of `polynomial`.
  static Task<Survey> of(const Rows& rows, const Features& features, const Polynomial& polynomial,
                         std::span<const float> errors);

  /// At most `most` features, the most relevant first, and weighted by relevance. Unless `all`,
  /// the hopeless ones are left out of a wide table's.
  [[nodiscard]] View view(size_t most, bool all) const;

  /// The grid over `candidates` that best explains what `lesson` still wants on its taught rows.
  /// The held rows must be one run.
  Task<Lead> best_lead(const Lesson& lesson, std::span<const size_t> candidates) const;

 private:
  Survey(const Features& features, size_t rows);
  [[nodiscard]] double single_gain(size_t feature, std::span<const float> errors) const;
  [[nodiscard]] std::vector<size_t> ranking() const;

  const Features* features_;
  Bins bins_;
  std::vector<double> relevance_;  ///< Roughly, the variance of the target that each accounts for.
};

}  // namespace granulearn::iim
