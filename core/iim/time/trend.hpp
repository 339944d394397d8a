// The part of a time series that goes by the date alone.
#pragma once

#include <cmath>

#include "base/inputs.hpp"
#include "iim/polyline.hpp"

namespace granulearn::iim {

struct Trend {
  size_t column = 0;
  /// What a date adds to the score. It has points beyond the training rows: the forecast. There are
  /// no points if the rows are no time series.
  Polyline curve;
  double first = 0;  ///< The dates of the training rows.
  double last = 0;

  [[nodiscard]] bool exists() const { return !curve.xs.empty(); }
  /// A row without a date is taken to be of the last one.
  [[nodiscard]] double operator()(Row row) const {
    if (!exists()) return 0;
    return curve(std::isnan(row[column]) ? last : row[column]);
  }
  /// How far a row is before or after the training rows, as a share of their span.
  [[nodiscard]] double horizon(Row row) const {
    if (!exists() || std::isnan(row[column])) return 0;
    return std::max({row[column] - last, first - row[column], 0.0}) / (last - first);
  }

  void persist(Archive& archive) {
    archive(column, curve, first, last);
    archive.require(!exists() || (last - first >= 1e-3 && last - first <= 1e30));
  }
};

}  // namespace granulearn::iim
