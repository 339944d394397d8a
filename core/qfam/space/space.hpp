// Where a row lies: the axes that stand between the user's inputs and the networks.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "qfam/artmap/network.hpp"

namespace granulearn::qfam {

/// Halved, because the difference of two finite numbers can overflow.
inline double half_gap(double from, double to) { return (to / 2) - (from / 2); }

/// The number of fewest digits from `low` to `high`.
[[nodiscard]] double simplest_between(double low, double high);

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
  /// A short number, or date, from `from` to `to`.
  [[nodiscard]] double simplest(double from, double to) const;
  /// Widens the range a little, to short numbers: its ends are the cells of single rows.
  void round_range();
  void persist(Archive& archive);
};

/// Gives each row a place, from 0 to 1 for the values that it was fitted to.
struct Axis {
  enum class Kind : std::uint8_t {
    kScale,   ///< Rises with a number, linearly between knots.
    kLevels,  ///< A place for each category.
    kBlank,   ///< 1 for a missing cell.
    kCycle,   ///< A wave over a date's day, week or year.
    kScore,   ///< Part of the global stage's sketch, by which a text reaches the boxes.
  };

  size_t input = 0;
  Kind kind = Kind::kScale;
  std::vector<double> knots;   ///< Rising.
  std::vector<double> places;  ///< By knot or by code; NaN for a code that fitting did not meet.
  double other = 0;            ///< The place of a category that no row had.
  std::uint8_t part = 0;       ///< Of the sketch; or twice the `Cycle`, plus 1 for its second wave.

  void persist(Archive& archive);
};

[[nodiscard]] inline Place fixed(double place) {
  return static_cast<Place>(std::floor((place * kWhole) + 0.5));
}

/// The global stage's scores for a row, in a few numbers from 0 to 1: the chance that each binary
/// digit of its label is 1. `sketch` must be zeros, and has `kSketch` places.
void draw_sketch(std::span<const double> scores, std::span<float> sketch);
inline constexpr size_t kSketch = 12;

struct Space {
  std::vector<Column> columns;
  std::vector<Axis> axes;
  bool linear = false;  ///< Values far beyond the fitted range keep their distances, as published.

  /// A row may be shorter than `columns`. `sketch` is needed only if there are score axes.
  [[nodiscard]] double place(const Axis& axis, std::span<const double> row,
                             std::span<const float> sketch) const;
  /// Fills `places`, which has one for each axis.
  void locate(std::span<const double> row, std::span<const float> sketch,
              std::span<Place> places) const;
  [[nodiscard]] bool reads_text() const {
    return !axes.empty() && axes.back().kind == Axis::Kind::kScore;  // Those come last.
  }
  /// The least or the greatest value that a scale puts at `place`.
  [[nodiscard]] double value_at(const Axis& axis, double place, bool greatest) const;

  void persist(Archive& archive);
};

}  // namespace granulearn::qfam
