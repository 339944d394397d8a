#pragma once

#include "iim/contexts.hpp"
#include "iim/training.hpp"

namespace granulearn::iim {

/// Fills in where each rule applies among the taught rows. Given `contexts`, it also moves each
/// rule to the context of the errors there, as gradient steps take rules far from where they began.
Task<> label_rules(RuleSet& set, const Lesson& lesson, const Contexts* contexts);

}  // namespace granulearn::iim
