// Finding one box in which the errors lean one way, by peeling it off the rows side by side.
//
// J. H. Friedman and N. I. Fisher (1999), "Bump hunting in high-dimensional data", Statistics and
// Computing 9(2).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "iim/growth/binned_rows.hpp"
#include "iim/objective.hpp"

namespace granulearn::iim {

/// The bins from `first` to `last` of one feature.
struct BinRange {
  size_t feature = 0;
  std::uint8_t first = 0;
  std::uint8_t last = 0;
};

using RowList = std::vector<std::uint32_t>;

/// With G the sum of a box's errors and H that of the link's slopes, adding G / (H + prior) to its
/// rows' scores lowers the loss by about half of G^2 / (H + prior), which is its gain.
class BoxSearch {
 public:
  /// It searches among `inputs`, on the training rows of `objective`.
  BoxSearch(const BinnedRows& rows, const Objective& objective, std::vector<size_t> inputs);

  /// Narrows the box of all rows by the side with the greatest gain, for as long as one adds to it.
  /// Sides may repeat a feature.
  const std::vector<BinRange>& peel(Random& random);

  // Of the last box.
  [[nodiscard]] const RowList& inside() const { return inside_; }
  [[nodiscard]] float newton_step() const { return step_; }

  /// Reads the errors of the rows inside the last box again, once their scores have changed.
  void refresh();
  /// Takes the rows that are outside `side` out of `list`.
  void keep_inside(const BinRange& side, RowList& list) const;
  /// The cells that have been read so far.
  [[nodiscard]] double work() const { return work_; }

 private:
  /// Sums the sample's gradients by bin.
  void count(std::span<const std::uint32_t> sample);
  /// False if no side gains more than the box does as it is.
  bool best_side(BinRange& side) const;

  const BinnedRows& rows_;
  const Objective& objective_;
  std::vector<size_t> inputs_;
  RowList training_;
  Grid<float> gradients_;   ///< By row: the error, the link's slope, 1 and 0.
  Grid<float> histograms_;  ///< A row for each input, with those four for each bin.
  float prior_ = 0;
  std::vector<BinRange> sides_;
  RowList inside_;
  float step_ = 0;
  double work_ = 0;
};

}  // namespace granulearn::iim
