// One number that the polynomial and the rules see, read from one cell of a row.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/inputs.hpp"

namespace granulearn::iim {

/// Larger cells and targets are not learned from, so that sums of the others stay finite.
inline constexpr double kLargest = 1e300;
/// A column must span more than this, so that its standard deviation is a normal number.
inline constexpr double kSmallest = 1e-305;

struct Feature {
  enum class Kind : std::uint8_t {
    kValue,    ///< The number or date itself.
    kLog,      ///< ln(cell - `parameter`).
    kSine,     ///< sin(2 pi cell / `parameter`), of a date.
    kCosine,   ///< cos(2 pi cell / `parameter`).
    kMissing,  ///< 1 if the cell is missing, else 0.
    kLevel,    ///< 1 if the cell is the category `parameter`, else 0.
    kScore,    ///< The category's entry in `scores`.
  };

  size_t column = 0;
  Kind kind = Kind::kValue;
  double parameter = 0;
  double fill = 0;  ///< The cell that stands in for a missing one; for a category, the reading.
  double low = -kLargest;  ///< Numbers and dates are held between these.
  double high = kLargest;
  double least = -kLargest;  ///< The range of the training rows, rounded outward.
  double most = kLargest;
  std::vector<double> scores;
  double centre = 0;  ///< The learner works on (reading - centre) / scale.
  double scale = 1;

  /// The reading in the user's units.
  [[nodiscard]] double read(double cell) const {
    if (kind == Kind::kLevel) return cell == parameter ? 1 : 0;
    return kind == Kind::kValue ? held(cell) : read_derived(cell);
  }
  [[nodiscard]] float standard(double cell) const {
    return static_cast<float>((read(cell) - centre) / scale);
  }
  /// The reading that has this standard value.
  [[nodiscard]] double reading_at(double standard) const { return centre + (scale * standard); }

  /// How many standard deviations a cell is beyond the training range.
  [[nodiscard]] double excess(double cell) const;

  [[nodiscard]] bool is_quantity() const { return kind <= Kind::kLog; }
  [[nodiscard]] bool is_flag() const { return kind == Kind::kMissing || kind == Kind::kLevel; }

  void persist(Archive& archive);

 private:
  [[nodiscard]] double held(double cell) const {
    return std::isnan(cell) ? fill : std::min(std::max(cell, low), high);
  }
  [[nodiscard]] double read_derived(double cell) const;
};

using Features = std::vector<Feature>;

/// The standard value of each feature.
void encode(const Features& features, std::span<const double> row, std::span<float> out);

}  // namespace granulearn::iim
