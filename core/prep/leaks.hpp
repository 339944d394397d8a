// Columns that give the target away. A model that is given one scores perfectly and is of no use,
// because such a column is seldom known before the target is.
//
// S. Kaufman, S. Rosset, C. Perlich and O. Stitelman (2012), "Leakage in data mining: formulation,
// detection, and avoidance", ACM Transactions on Knowledge Discovery from Data 6(4).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/inputs.hpp"

namespace granulearn {

struct Leak {
  /// What the target is of `first` and `second`, or that `first` tells it alone.
  enum class Relation : std::uint8_t { kSum, kDifference, kProduct, kQuotient, kAlone };

  Relation relation = Relation::kAlone;
  size_t first = 0;
  size_t second = 0;  ///< The same as `first` if that is alone.
};

/// A few single columns or, if there is none, one pair. A few wrong or missing cells do not hide
/// one. It works on a sample, in time that is linear in the columns.
/// `targets` are numbers or indices of classes, and NaN for rows to pass over.
[[nodiscard]] std::vector<Leak> find_leaks(const Inputs& inputs, std::span<const double> targets,
                                           bool are_classes);

}  // namespace granulearn
