// An exp and a log that round the same way on every platform. Those of libm do not, and one flipped
// tie in training would change every later box.
#pragma once

#include <span>

#include "numeric/lanes.hpp"

namespace granulearn {

/// e^x in four lanes, for x up to 88, to within 3e-6 of itself. Make one outside the loop.
///
/// With x log2(e) = n + f for a whole n, e^x = 2^n 2^f: a polynomial gives 2^f, and n is added to
/// the bits of its exponent.
class Exponential {
 public:
  /// The result is 0 from `floor` down, which must be at least -87. Subnormal numbers are very slow
  /// on some processors, so keep it high enough that the results' products are not subnormal.
  [[gnu::always_inline]] explicit Exponential(float floor = -20) : floor_(lanes::hoisted(floor)) {}

  [[nodiscard, gnu::always_inline]] lanes::Floats operator()(lanes::Floats x) const {
    using lanes::UInts;
    const lanes::Floats twos = x * log2_e_;
    const lanes::Floats rounded = twos + rounder_;
    const lanes::Floats f = twos - (rounded - rounder_);
    const lanes::Floats power = (c0_ + (f * c1_)) + (f * f * (c2_ + (f * (c3_ + (f * c4_)))));
    const UInts bits = std::bit_cast<UInts>(power) + (std::bit_cast<UInts>(rounded) << 23);
    return std::bit_cast<lanes::Floats>(bits & std::bit_cast<UInts>(x > floor_));
  }

 private:
  lanes::Floats floor_;
  lanes::Floats log2_e_ = lanes::hoisted(1.44269504F);
  /// Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the low bits.
  lanes::Floats rounder_ = lanes::hoisted(12582912.0F);
  // 2^f, for f from -1/2 to 1/2.
  lanes::Floats c0_ = lanes::hoisted(0.99999926F);
  lanes::Floats c1_ = lanes::hoisted(0.69312181F);
  lanes::Floats c2_ = lanes::hoisted(0.24024745F);
  lanes::Floats c3_ = lanes::hoisted(0.05591786F);
  lanes::Floats c4_ = lanes::hoisted(0.00957010F);
};

/// e^x to about 14 digits, with x held within +-700.
[[nodiscard]] double exponential(double x);

/// The natural logarithm of a positive, normal number, to about 14 digits.
[[nodiscard]] double logarithm(double x);

/// 1 / (1 + e^-x).
[[nodiscard]] inline double logistic(double x) { return 1 / (1 + exponential(-x)); }

/// Turns log-odds into probabilities, e^x / sum(e^x), in place.
void softmax(std::span<double> values);

}  // namespace granulearn
