// What learners see of a table: one number per cell, with no names and no text.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "base/grid.hpp"

namespace granulearn {

enum class InputKind : std::uint8_t {
  kNumber,    ///< Any finite value, in the user's units.
  kCategory,  ///< A code from 0 up, below `kMaxLevels`, or `kUnseen`.
  kDate,      ///< Milliseconds since 1970, UTC.
};

/// A cell of any kind that holds nothing. Test for it with std::isnan.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

/// A category without a code: new since training, or too rare to be given one.
inline constexpr double kUnseen = -1;

/// The most codes that one category column is given.
inline constexpr size_t kMaxLevels = 4096;

struct Inputs {
  std::vector<InputKind> kinds;  ///< One for each column of `cells`.
  Grid<double> cells;

  void persist(Archive& archive) { archive(kinds, cells); }
};

}  // namespace granulearn
