// Four floats side by side. These vector extensions compile to wasm SIMD, SSE and NEON alike.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace granulearn::iim {

using Lanes = float __attribute__((vector_size(16)));
using LaneBits = std::int32_t __attribute__((vector_size(16)));

inline constexpr size_t kLanes = 4;

[[nodiscard]] inline Lanes splat(float value) { return Lanes{value, value, value, value}; }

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

/// e^x for x <= 0, to within 3e-7 of itself. It is 0 below e^-20, where nothing that a float can
/// show is lost, since subnormal numbers are very slow on some processors.
[[nodiscard]] inline Lanes decay(Lanes x) {
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the low bits.
  constexpr float kRounder = 12582912.0F + 127;
  const Lanes twos = larger(splat(-40), x * 1.44269504F);
  const Lanes rounded = twos + kRounder;
  const Lanes f = twos - (rounded - kRounder);
  const Lanes square = f * f;
  const Lanes power =
      (1.0F + (f * 0.69314697F)) +
      (square * ((0.24022242F + (f * 0.05550733F)) + (square * (0.00967151F + (f * 0.00132647F)))));
  using Unsigned = std::uint32_t __attribute__((vector_size(16)));
  const auto whole = std::bit_cast<LaneBits>(std::bit_cast<Unsigned>(rounded) << 23);
  return power * std::bit_cast<Lanes>(whole & (x > -20.0F));
}

}  // namespace granulearn::iim
