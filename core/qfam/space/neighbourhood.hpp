// The loss of neighbourhood components analysis, with city-block distances: J. Goldberger, S.
// Roweis, G. Hinton and R. Salakhutdinov (2004), "Neighbourhood components analysis", NIPS 17.
//
// An anchor i picks another row j of its batch with the chance exp(-d_ij) / sum_k exp(-d_ik). With
// p the chance that it picks its own class, the loss is -log(p + floor).
#pragma once

#include <cstdint>
#include <vector>

#include "base/grid.hpp"

namespace granulearn::qfam {

class Neighbourhood {
 public:
  Neighbourhood(size_t rows, size_t axes);

  void set_label(size_t row, int label) { labels_[row] = label; }
  void set_point(size_t row, size_t axis, float position) {
    points_(row, axis) = position;
    blocks_(row / kAbreast, (axis * kAbreast) + (row % kAbreast)) = position;
  }

  /// Gives p, and adds the derivatives of the anchor's loss to `gradients`. The anchor is first
  /// moved by `offsets`, along with the rows that share its position on such an axis.
  float ask(size_t anchor, std::span<const float> offsets);

  Grid<float> gradients;  ///< By row and axis.
  /// By axis: the part of the latest `ask` that fell to its anchor, and so to the offsets.
  std::vector<float> anchor_gradients;

 private:
  /// So many neighbours are measured side by side.
  static constexpr size_t kAbreast = 16;

  void measure_from(size_t anchor, std::span<const float> offsets);
  float find_forces(size_t anchor);

  Grid<float> points_;  ///< By row and axis, in whole vectors.
  Grid<float> blocks_;  ///< The same, by `kAbreast` rows, axis and row.
  std::vector<int> labels_;
  std::vector<float> anchor_;
  /// The anchor's distance to each row, and then the loss's derivative by that distance.
  std::vector<float> forces_;
  std::vector<std::uint32_t> pulling_;  ///< The rows whose force is not faint.
};

}  // namespace granulearn::qfam
