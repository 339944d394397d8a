// Numbers and dates that are short to write.
#pragma once

#include "base/inputs.hpp"

namespace granulearn {

/// A short bound that is at least `low` and less than `high`, which are values that cells have.
/// A date is shortest at midnight, then on the hour, the minute and the second.
[[nodiscard]] double bound_between(double low, double high, InputKind kind);

}  // namespace granulearn
