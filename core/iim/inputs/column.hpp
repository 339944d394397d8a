// The features of a column of numbers or dates.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "iim/inputs/feature.hpp"

namespace granulearn::iim {

/// One column of a row-major table, in the order of `rows`.
struct ColumnView {
  const double* first = nullptr;
  size_t stride = 1;
  std::span<const size_t> rows;

  [[nodiscard]] size_t size() const { return rows.size(); }
  [[nodiscard]] double operator[](size_t i) const { return first[rows[i] * stride]; }
};

/// What the training rows hold in a column of numbers or dates.
class ColumnProfile {
 public:
  /// Looks at a sample. Every cell must then be shown to `admit`. In a target, a group of far
  /// values is taken for real, such as a rare kind of row, and only lone or absurd ones for
  /// outliers.
  explicit ColumnProfile(const ColumnView& cells, bool is_target = false);

  /// False for an outlier: a value so far from the rest that it would flatten them.
  bool admit(double cell) {
    if (std::isnan(cell)) {
      ++missing_;
      return true;
    }
    if (std::abs(cell - median_) > reach_ || std::abs(cell) > kLargest) return false;
    least_ = std::min(least_, cell);
    most_ = std::max(most_, cell);
    return true;
  }

  [[nodiscard]] size_t missing() const { return missing_; }
  [[nodiscard]] bool varies() const { return most_ - least_ > kSmallest; }

  /// The cell itself, scaled by its standard deviation or, as in the paper, by its range.
  [[nodiscard]] Feature value(size_t column, bool by_range, bool is_date = false) const;
  /// Its logarithm, if the column has a long upper tail.
  [[nodiscard]] std::optional<Feature> logarithm(size_t column) const;
  /// For a date: the time of day, of the week and of the year, where the rows can teach them.
  void add_cycles(size_t column, Features& features) const;

 private:
  void standardise(Feature& feature) const;

  std::vector<double> sample_;  ///< Rising.
  double median_ = 0;
  double reach_ = 0;
  double least_ = 0;
  double most_ = 0;
  size_t missing_ = 0;
};

/// A feature that is 1 or 0.
[[nodiscard]] Feature flag(size_t column, Feature::Kind kind, double parameter = 0);

}  // namespace granulearn::iim
