// Whether rows are a time series. If so, a random split lets a model fill in between neighbours
// that it has seen, which is far easier than predicting what comes next.
//
// J. Cohen (1960), "A coefficient of agreement for nominal scales", Educational and Psychological
// Measurement 20(1).
#pragma once

#include <optional>
#include <span>

#include "base/inputs.hpp"

namespace granulearn {

/// How much more alike the targets of neighbours in time are than those of any two rows: 0 for no
/// more, and up to 1. It is 0 unless there is enough of it to call the rows a time series.
/// `targets` are numbers, or indices of classes. Rows without a time or a target are passed over.
[[nodiscard]] double serial_dependence(std::span<const double> times,
                                       std::span<const double> targets, bool are_classes);

/// The date column with the most `serial_dependence`, if one has any.
[[nodiscard]] std::optional<size_t> find_time_column(const Inputs& inputs,
                                                     std::span<const double> targets,
                                                     bool are_classes);

}  // namespace granulearn
