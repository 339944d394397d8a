// The paper's global model: Eq. 6, for several inputs and with their products.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.hpp"

namespace granulearn::iim {

/// A feature, or the product of two, times a weight.
struct Term {
  static constexpr std::uint32_t kAlone = UINT32_MAX;

  std::uint32_t first = 0;
  std::uint32_t second = kAlone;
  double weight = 0;

  [[nodiscard, gnu::always_inline]] double value(std::span<const float> x) const {
    return second == kAlone ? x[first] : double{x[first]} * x[second];
  }
  void persist(Archive& archive) { archive(first, second, weight); }
};

struct Polynomial {
  double constant = 0;
  std::vector<Term> terms;

  [[nodiscard]] double operator()(std::span<const float> x) const;
  /// Whether it reads only so many features, with weights that cannot overflow.
  [[nodiscard]] bool is_sound(size_t features) const;
  void persist(Archive& archive) { archive(constant, terms); }
};

}  // namespace granulearn::iim
