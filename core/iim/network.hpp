// The local part as published: one set of p * c rules (Sections 2.3, 3.1 and 3.2).
#pragma once

#include "iim/contexts.hpp"
#include "iim/survey.hpp"

namespace granulearn::iim {

/// Learns from the taught rows of `lesson` alone. `options` are resolved.
Task<RuleSet> fit_network(const Lesson& lesson, const Survey& survey, const Contexts& contexts,
                          const Options& options, Random& random);

}  // namespace granulearn::iim
