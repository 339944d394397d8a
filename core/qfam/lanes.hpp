// 128-bit vectors through the extension that GCC and Clang share, which gives SSE, NEON or wasm
// SIMD from one source, and an exp and a log that round the same way on every platform: libm's do
// not, and one flipped tie would change every later box.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace granulearn::qfam {

using Shorts = std::int16_t __attribute__((vector_size(16)));
using Words = std::uint16_t __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));

template <class Vector>
[[gnu::always_inline]] inline Vector load(const void* from) {
  Vector lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

[[gnu::always_inline]] inline void store(void* to, auto lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

[[gnu::always_inline]] inline auto least(auto a, auto b) { return b < a ? b : a; }
[[gnu::always_inline]] inline auto greatest(auto a, auto b) { return a < b ? b : a; }

[[gnu::always_inline]] inline Floats splat(float x) { return Floats{x, x, x, x}; }

[[gnu::always_inline]] inline Floats magnitude(Floats lanes) {
  return std::bit_cast<Floats>(std::bit_cast<Ints>(lanes) & INT32_MAX);
}

[[gnu::always_inline]] inline float total(Floats lanes) {
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

/// One bit for each lane of two comparisons' results.
[[gnu::always_inline]] inline unsigned lane_bits(Shorts first, Shorts second) {
#ifdef __wasm_simd128__
  return wasm_i8x16_bitmask(
      wasm_i8x16_narrow_i16x8(std::bit_cast<v128_t>(first), std::bit_cast<v128_t>(second)));
#else
  constexpr Words kBits = {1, 2, 4, 8, 16, 32, 64, 128};
  const Words bits =
      (std::bit_cast<Words>(first) & kBits) | (std::bit_cast<Words>(second) & (kBits << 8));
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(bits);
  return static_cast<unsigned>(((halves[0] | halves[1]) * 0x0001'0001'0001'0001ULL) >> 48U);
#endif
}

/// e^x to six digits, with x held within +-80.
[[gnu::always_inline]] inline Floats exponential(Floats x) {
  constexpr float kRounder = 12582912;  // 1.5 * 2^23: adding it leaves the integer in the low bits.
  const Floats twos = least(greatest(x, Floats{} - 80), Floats{} + 80) * 1.44269504F;
  const Floats whole = twos + kRounder;
  const Floats f = twos - (whole - kRounder);
  const Floats power =
      1 + f * (0.693147F + f * (0.2402224F + f * (0.0555066F + f * (0.0096715F + f * 0.0013333F))));
  return power * std::bit_cast<Floats>(((std::bit_cast<Ints>(whole) + 127) & 0xFF) << 23);
}

inline float exponential(float x) { return exponential(splat(x))[0]; }

/// The natural logarithm of a positive number, to six digits.
inline double logarithm(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const auto fraction = std::bit_cast<double>((bits << 12U >> 12U) | (1023ULL << 52U));
  const double z = (fraction - 1) / (fraction + 1);
  const double s = z * z;
  return ((static_cast<int>(bits >> 52U) - 1023) * 0.6931471805599453) +
         (z * (2 + s * (2.0 / 3 + s * (0.4 + s * (2.0 / 7 + s * (2.0 / 9))))));
}

}  // namespace granulearn::qfam
