// The local part under `grow`: broad rule sets over all the relevant features, narrow ones over the
// few features where errors still show a pattern, and then training of all of them together.
#pragma once

#include "iim/survey.hpp"

namespace granulearn::iim {

/// `work` is the budget, in the units of `work_per_row`. The held rows say which sets to keep and
/// when to stop. Their errors, from before they are taught themselves, are left in `lesson.wanted`.
Task<RuleSets> grow_rules(Lesson& lesson, const Survey& survey, const Options& options, double work,
                          Random& random);

}  // namespace granulearn::iim
