// 128-bit vectors through the extension that GCC and Clang share, which gives wasm SIMD, SSE or
// NEON from one source. Everything is forced inline, because most files are compiled for size.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace granulearn::lanes {

using Floats = float __attribute__((vector_size(16)));
using Doubles = double __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using UInts = std::uint32_t __attribute__((vector_size(16)));
using Shorts = std::int16_t __attribute__((vector_size(16)));
using UShorts = std::uint16_t __attribute__((vector_size(16)));

/// The lanes of `Floats`.
inline constexpr size_t kFloats = 4;

/// `count`, rounded up to whole vectors of floats.
[[nodiscard]] constexpr size_t padded(size_t count) {
  return (count + kFloats - 1) / kFloats * kFloats;
}

/// From memory of any alignment.
template <class Vector = Floats>
[[gnu::always_inline]] inline Vector load(const void* from) {
  Vector lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

[[gnu::always_inline]] inline void store(void* to, auto lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

[[gnu::always_inline]] inline Floats splat(float x) { return Floats{x, x, x, x}; }

/// A constant that the compiler cannot see through. V8 would build a visible one anew, from
/// integer registers, on every turn of a loop.
[[gnu::always_inline]] inline Floats hoisted(float value) {
  const volatile float hidden = value;
  return splat(hidden);
}

// Lane by lane, or of two scalars. In this form each is one instruction in wasm.
[[gnu::always_inline]] inline auto least(auto a, auto b) { return b < a ? b : a; }
[[gnu::always_inline]] inline auto greatest(auto a, auto b) { return a < b ? b : a; }

[[gnu::always_inline]] inline Floats magnitude(Floats a) {
  return std::bit_cast<Floats>(std::bit_cast<Ints>(a) & INT32_MAX);
}

[[gnu::always_inline]] inline Floats root(Floats a) {
#if __has_builtin(__builtin_elementwise_sqrt)
  return __builtin_elementwise_sqrt(a);
#else
  return Floats{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
}

/// The greatest lane, in every lane.
[[gnu::always_inline]] inline Floats greatest_lane(Floats a) {
  a = greatest(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
  return greatest(a, __builtin_shufflevector(a, a, 1, 0, 3, 2));
}

/// The sum of the lanes, in every lane.
[[gnu::always_inline]] inline Floats lane_sum(Floats a) {
  a += __builtin_shufflevector(a, a, 2, 3, 0, 1);
  return a + __builtin_shufflevector(a, a, 1, 0, 3, 2);
}

/// One bit for each lane of two comparisons' results.
[[gnu::always_inline]] inline unsigned lane_bits(Shorts first, Shorts second) {
#ifdef __wasm_simd128__
  return wasm_i8x16_bitmask(
      wasm_i8x16_narrow_i16x8(std::bit_cast<v128_t>(first), std::bit_cast<v128_t>(second)));
#else
  constexpr UShorts kBits = {1, 2, 4, 8, 16, 32, 64, 128};
  const UShorts bits =
      (std::bit_cast<UShorts>(first) & kBits) | (std::bit_cast<UShorts>(second) & (kBits << 8));
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(bits);
  return static_cast<unsigned>(((halves[0] | halves[1]) * 0x0001'0001'0001'0001ULL) >> 48U);
#endif
}

}  // namespace granulearn::lanes
