// Crisp granules: "if these few inputs lie in these ranges, add this". They take the steps,
// plateaus and exact levels that Gaussian premises can only blur.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/grid.hpp"

namespace granulearn::iim {

/// low < x[input] <= high, in standard units.
struct Side {
  size_t input = 0;
  float low = -HUGE_VALF;
  float high = HUGE_VALF;

  bool operator==(const Side&) const = default;
  void persist(Archive& archive) { archive(input, low, high); }
};

struct Box {
  std::vector<Side> sides;  ///< By rising input.
  float conclusion = 0;     ///< What it adds to the score.
  float share = 0;          ///< Of the training rows that are inside.

  [[nodiscard]] bool holds(std::span<const float> x) const;
  void persist(Archive& archive) { archive(sides, conclusion, share); }
};

/// Boxes may overlap, and their conclusions add up.
class Boxes {
 public:
  static constexpr size_t kMost = 4096;
  static constexpr size_t kMostSides = 8;

  Boxes() = default;
  explicit Boxes(std::vector<Box> boxes);

  [[nodiscard]] const std::vector<Box>& list() const { return boxes_; }
  /// The sum of the conclusions of the boxes that hold the row.
  [[nodiscard]] double operator()(std::span<const float> x) const;

  void persist(Archive& archive);

 private:
  static constexpr size_t kWordBits = 64;

  /// The ends of all sides cut an input into ranges, and each range has a bit for each box that
  /// allows it. A row is then in the boxes that are left by one AND for each input.
  struct Index {
    size_t input = 0;
    std::vector<double> cuts;
    Grid<std::uint64_t> allowed;  ///< A row for each range.
  };

  void build_index();

  std::vector<Box> boxes_;
  std::vector<Index> indices_;
};

}  // namespace granulearn::iim
