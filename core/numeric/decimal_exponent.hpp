#pragma once

#include <cmath>
#include <numbers>

#include "numeric/exp_log.hpp"

namespace granulearn {

/// floor(log10(x)), of a positive, normal number. The margin keeps an exact power of ten from
/// falling to the next by rounding.
[[nodiscard]] inline double decimal_exponent(double x) {
  return std::floor((logarithm(x) / std::numbers::ln10) + 1e-9);
}

}  // namespace granulearn
