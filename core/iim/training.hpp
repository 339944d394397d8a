// The two ways to fit rules: gradient steps with a held-out check, and least squares.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "base/task.hpp"
#include "iim/rule_set.hpp"

namespace granulearn::iim {

/// What rules are to learn: for each row of `x`, the error that is left to correct.
struct Lesson {
  const Grid<float>* x = nullptr;
  std::vector<float> wanted;
  std::vector<size_t> taught;  ///< The rows to learn from.
  std::vector<size_t> held;    ///< The rows that say when to stop.

  /// The root mean square of what is wanted for the taught rows.
  [[nodiscard]] double size_of_errors() const;
};

struct Course {
  size_t steps = 0;
  size_t batch = 32;       ///< Rows in a step.
  double premises = 0;     ///< The largest step, in widths of a rule.
  double conclusions = 0;  ///< The largest step, as a share of the size of the errors.
  size_t checks = 0;       ///< How often the held rows are looked at.
};

/// Takes gradient steps, and leaves `sets` as they were at the check with the least held-out error.
/// Returns how many steps led there: 0 if they were best at the start.
Task<size_t> train(std::span<RuleSet> sets, const Lesson& lesson, Course course, Random& random);

/// Sets the conclusions of an RBF or ANFN set by a ridge solve on the taught rows. Returns the mean
/// squared leave-one-out error.
Task<double> solve_conclusions(RuleSet& set, const Lesson& lesson, std::optional<double> ridge);

/// Takes the output of `sets` away from `errors`, at each of `rows`.
Task<> subtract_outputs(std::span<const RuleSet> sets, const Grid<float>& x,
                        std::span<const size_t> rows, std::span<float> errors);

/// The work of one row through `sets`, in units that take about equal time.
[[nodiscard]] double work_per_row(std::span<const RuleSet> sets);

}  // namespace granulearn::iim
