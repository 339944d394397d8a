// Where a row lies: the axes that stand between the user's inputs and the networks.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "base/inputs.hpp"

namespace granulearn::qfam {

/// Halved, because the difference of two finite numbers can overflow.
inline double half_gap(double from, double to) { return (to / 2) - (from / 2); }

/// What was learned of one input.
struct Column {
  InputKind kind = InputKind::kNumber;
  double fill = kMissing;  ///< The median or the commonest code; missing until there is a value.
  double low = kMissing;   ///< The least and the greatest value learned.
  double high = kMissing;
  std::vector<std::uint8_t> learned;  ///< By code: whether a row had it.

  [[nodiscard]] bool is_category() const { return kind == InputKind::kCategory; }
  /// Whether `value` is a code that a row had.
  [[nodiscard]] bool knows(double value) const {
    return value >= 0 && value < static_cast<double>(learned.size()) &&
           learned[static_cast<size_t>(value)] != 0;
  }
  /// Takes in a cell that is being learned.
  void note(InputKind cell_kind, double value);
  void persist(Archive& archive);
};

/// Gives each row a place, from 0 to 1 for the values that it was fitted to.
struct Axis {
  enum class Kind : std::uint8_t {
    kScale,   ///< Rises with a number, linearly between knots.
    kLevels,  ///< A place for each category.
    kBlank,   ///< 1 for a missing cell.
  };

  size_t input = 0;
  Kind kind = Kind::kScale;
  std::vector<double> knots;   ///< Rising.
  std::vector<double> places;  ///< By knot or by code; NaN for a code that fitting did not meet.
  double other = 0;            ///< The place of a category that no row had.

  void persist(Archive& archive);
};

/// How far beyond 0 and 1 a place can be under each preset.
inline constexpr double kAutoReach = 2;
inline constexpr double kPaperReach = 60;

/// A place in fixed point.
using Place = std::int32_t;
inline constexpr Place kWhole = 1 << 24;

[[nodiscard]] inline Place fixed(double place) {
  return static_cast<Place>(std::floor((place * kWhole) + 0.5));
}

struct Space {
  std::vector<Column> columns;
  std::vector<Axis> axes;
  bool linear = false;  ///< Values far beyond the fitted range keep their distances, as published.

  [[nodiscard]] double place(const Axis& axis, double value) const;
  /// Fills `places`, which has one for each axis.
  void locate(std::span<const double> row, std::span<Place> places) const;
  /// The least or the greatest value that a scale puts at `place`.
  [[nodiscard]] double value_at(const Axis& axis, double place, bool greatest) const;

  void persist(Archive& archive);
};

}  // namespace granulearn::qfam
