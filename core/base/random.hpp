// Random numbers that are the same on every platform: the standard distributions and std::shuffle
// differ between libraries.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/archive.hpp"

namespace granulearn {

/// SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
 public:
  Random() = default;
  /// Different streams of one seed are independent.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix(mix(seed + kStep) + stream)) {}

  std::uint64_t next() { return mix(state_ += kStep); }
  /// In [0, 1).
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  /// In [0, count), for a count below 2^32.
  size_t below(size_t count) { return static_cast<size_t>(((next() >> 32U) * count) >> 32U); }
  double normal();
  /// With mean 1.
  double exponential();

  void shuffle(auto& items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }
  /// `count` distinct numbers below `total` (all of them, if that is fewer), in random order.
  std::vector<size_t> sample(size_t total, size_t count);
  std::vector<size_t> permutation(size_t total) { return sample(total, total); }

  void persist(Archive& archive) { archive(state_); }

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15ULL;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBULL;
    return z ^ (z >> 31U);
  }

  unsigned long long state_ = 0;
};

/// 0, 1, ..., count - 1.
[[nodiscard]] std::vector<size_t> indices(size_t count);

}  // namespace granulearn
