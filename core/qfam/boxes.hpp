// The prototype weights of one network, as boxes with integer corners.
//
// With complement coding (Eq. 1) a weight is a box, |w| = D - size and |A ^ w| = D - span, where D
// is the sum of the axes' lengths, `size` the sum of the box's sides, and `span` the size that it
// would have with the row in it. Integer sums are the same in any order and on any platform.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "qfam/space.hpp"

namespace granulearn::qfam {

using Point = std::span<const std::int32_t>;

/// A scan sums 16-bit corners, eight boxes to a vector. Either those are the corners themselves,
/// whose spans must then stay below 2^16, or the corners are `fine` and a scan gives lower bounds.
class Boxes {
 public:
  /// So many boxes are scanned side by side.
  static constexpr size_t kBlock = 32;

  struct Near {
    std::uint32_t box;
    double span;
  };

  Boxes() = default;
  Boxes(size_t axes, bool fine) : axes_(axes), fine_(fine) {}

  [[nodiscard]] size_t axes() const { return axes_; }
  [[nodiscard]] bool fine() const { return fine_; }
  [[nodiscard]] size_t count() const { return sizes_.size(); }
  [[nodiscard]] double size(size_t box) const { return sizes_[box]; }
  [[nodiscard]] std::int32_t low(size_t box, size_t axis) const { return corner(box, axis, 0); }
  [[nodiscard]] std::int32_t high(size_t box, size_t axis) const { return corner(box, axis, 1); }

  void add(Point low, Point high);
  /// Eq. 8: moves each side that the point is beyond by `rate` of the way.
  void grow(size_t box, Point point, double rate);
  /// Drops the boxes whose flag is 0.
  void keep(std::span<const std::uint8_t> stays);

  /// Finds the span of every box, or a lower bound of it, for the calls below. The result lasts
  /// until this thread's next scan.
  void scan(Point point) const;
  /// At most the box's span.
  [[nodiscard]] double least_span(size_t box) const;
  [[nodiscard]] double span(size_t box, Point point) const;
  /// The boxes whose span is at most `limit`, in order. Those that are more than `reach` from the
  /// point may be left out.
  void within(Point point, double limit, double reach, std::vector<Near>& found) const;
  /// The boxes of least `span - size / 2`, in order: `wanted` of them, which is below `kBlock`, and
  /// often the next few too, as an exact count would cost another selection. Not for fine corners.
  void nearest(size_t wanted, std::vector<Near>& found) const;

  void persist(Archive& archive);

 private:
  [[nodiscard]] size_t slot(size_t box, size_t axis, size_t end) const {
    return (((box / kBlock * axes_ + axis) * 2 + end) * kBlock) + (box % kBlock);
  }
  [[nodiscard]] std::int32_t corner(size_t box, size_t axis, size_t end) const {
    return fine_ ? corners_[((box * 2 + end) * axes_) + axis] : blocks_[slot(box, axis, end)];
  }
  [[nodiscard]] int coarse_shift() const;
  /// The length that one unit of a 16-bit corner stands for.
  [[nodiscard]] double step() const;
  [[nodiscard]] std::int16_t coarse(std::int32_t coordinate, int shift) const;
  void set(size_t box, size_t axis, std::int32_t low, std::int32_t high);
  void resized(size_t box, double size);

  size_t axes_ = 0;
  bool fine_ = false;
  std::vector<std::int16_t> blocks_;   ///< By block, axis, end and box.
  std::vector<std::int32_t> corners_;  ///< By box, end and axis; only if fine.
  std::vector<double> sizes_;
  std::vector<std::uint16_t> half_sizes_;  ///< In steps, and in whole blocks.
};

}  // namespace granulearn::qfam
