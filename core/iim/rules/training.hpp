// The two ways to fit rules (Section 3.1): back-propagation, and least squares.
#pragma once

#include <optional>
#include <span>

#include "base/random.hpp"
#include "base/task.hpp"
#include "iim/objective.hpp"
#include "iim/rules/rule_set.hpp"

namespace granulearn::iim {

struct Schedule {
  size_t steps = 0;
  size_t batch = 32;       ///< Rows in a step.
  double premises = 0;     ///< The largest step, in widths of a rule.
  double conclusions = 0;  ///< The largest step, as a share of the size of the errors.
  size_t checks = 0;       ///< How often the validation rows are looked at.
};

/// Takes gradient steps, and leaves `sets` as they were at the check with the least validation
/// loss. Returns how many steps led there: 0 if they were best at the start.
Task<size_t> back_propagate(std::span<RuleSet> sets, const Objective& objective, Schedule schedule,
                            Random& random);

/// Sets the conclusions of an RBF or ANFN set by a ridge solve on the training rows' errors.
/// Returns the mean squared leave-one-out error.
Task<double> solve_conclusions(RuleSet& set, const Objective& objective,
                               std::optional<double> ridge);

/// Adds the output of `sets` to `scores`, at each of `rows`.
Task<> add_outputs(std::span<const RuleSet> sets, const Grid<float>& x,
                   std::span<const size_t> rows, std::span<float> scores);

/// The work of one row through `sets`, in units that take about equal time.
[[nodiscard]] size_t work_per_row(std::span<const RuleSet> sets);

}  // namespace granulearn::iim
