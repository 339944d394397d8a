// Four floats side by side. These vector extensions compile to wasm SIMD, SSE and NEON alike.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace granulearn::iim {

using Lanes = float __attribute__((vector_size(16)));
using LaneBits = std::uint32_t __attribute__((vector_size(16)));

inline constexpr size_t kLanes = 4;

[[nodiscard]] inline Lanes splat(float value) { return Lanes{value, value, value, value}; }

/// A constant that the compiler cannot see through. V8 would build a visible one anew, from
/// integer registers, on every turn of a loop.
[[nodiscard]] inline Lanes hoisted(float value) {
  const volatile float hidden = value;
  return splat(hidden);
}

[[nodiscard]] inline Lanes load(const float* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store(float* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }

[[nodiscard]] inline Lanes larger(Lanes a, Lanes b) { return a < b ? b : a; }

[[nodiscard]] inline Lanes smaller(Lanes a, Lanes b) { return b < a ? b : a; }

[[nodiscard]] inline Lanes root(Lanes a) {
#if __has_builtin(__builtin_elementwise_sqrt)
  return __builtin_elementwise_sqrt(a);
#else
  return Lanes{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
}

/// The largest lane, in every lane.
[[nodiscard]] inline Lanes largest(Lanes a) {
  a = larger(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
  return larger(a, __builtin_shufflevector(a, a, 1, 0, 3, 2));
}

/// The sum of the lanes, in every lane.
[[nodiscard]] inline Lanes total(Lanes a) {
  a += __builtin_shufflevector(a, a, 2, 3, 0, 1);
  return a + __builtin_shufflevector(a, a, 1, 0, 3, 2);
}

/// e^x for x <= 0, to within 3e-6 of itself. It is 0 below e^-20, where nothing that a float can
/// show is lost, since subnormal numbers are very slow on some processors.
class Decay {
 public:
  [[nodiscard]] Lanes operator()(Lanes x) const {
    const Lanes twos = x * log2_e_;
    const Lanes rounded = twos + rounder_;
    const Lanes f = twos - (rounded - rounder_);
    const Lanes power = (c0_ + (f * c1_)) + (f * f * (c2_ + (f * (c3_ + (f * c4_)))));
    const LaneBits bits = std::bit_cast<LaneBits>(power) + (std::bit_cast<LaneBits>(rounded) << 23);
    return std::bit_cast<Lanes>(bits & std::bit_cast<LaneBits>(x > least_));
  }

 private:
  Lanes log2_e_ = hoisted(1.44269504F);
  /// Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the low bits.
  Lanes rounder_ = hoisted(12582912.0F);
  Lanes least_ = hoisted(-20);
  // 2^f, for f from -1/2 to 1/2.
  Lanes c0_ = hoisted(0.99999926F);
  Lanes c1_ = hoisted(0.69312181F);
  Lanes c2_ = hoisted(0.24024745F);
  Lanes c3_ = hoisted(0.05591786F);
  Lanes c4_ = hoisted(0.00957010F);
};

}  // namespace granulearn::iim
