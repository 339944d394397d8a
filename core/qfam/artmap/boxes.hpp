// The prototype weights of one network, as boxes with integer corners.
//
// With complement coding (Eq. 1) a weight is a box, |w| = D - size and |A ^ w| = D - span, where D
// is the sum of the axes' lengths, `size` the sum of the box's sides, and `span` the size that it
// would have with the row in it. Integer sums are the same in any order and on any platform.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.hpp"

namespace granulearn::qfam {

using Point = std::span<const std::int32_t>;

/// The length of an axis whose corners are fine.
inline constexpr std::int32_t kWhole = 1 << 24;

/// The state of one search among boxes. Reuse it, and it stops allocating.
struct Search {
  struct Near {
    std::uint32_t box;
    double span;
  };

  std::vector<std::int32_t> point;
  std::vector<std::int16_t> corners;  ///< What is searched for, each end once for every lane.
  std::vector<std::uint16_t> spans;   ///< By box, in whole blocks.
  std::vector<Near> found;
  /// For so many more rows, many boxes are expected to pass. This changes time, never a result.
  int crowded_rows = 0;
};

/// A scan sums 16-bit corners, eight boxes to a vector. Either those are the corners themselves,
/// whose spans must then stay below 2^16, or the corners are `fine` and a scan gives lower bounds.
class Boxes {
 public:
  /// So many boxes are scanned side by side.
  static constexpr size_t kBlock = 32;

  Boxes() = default;
  Boxes(size_t axes, bool fine) : axes_(axes), fine_(fine) {}

  [[nodiscard]] size_t axes() const { return axes_; }
  [[nodiscard]] bool fine() const { return fine_; }
  [[nodiscard]] size_t count() const { return sizes_.size(); }
  [[nodiscard]] double size(size_t box) const { return sizes_[box]; }
  [[nodiscard]] std::int32_t low(size_t box, size_t axis) const { return corner(box, axis, 0); }
  [[nodiscard]] std::int32_t high(size_t box, size_t axis) const { return corner(box, axis, 1); }
  /// Its low corner and then its high one.
  [[nodiscard]] std::vector<std::int32_t> ends(size_t box) const;

  /// Replaces a box, or adds one if `box` is `count()`.
  void put(size_t box, Point low, Point high);
  /// Eq. 8: moves each side that the point is beyond by `rate` of the way.
  void grow(size_t box, Point point, double rate);
  /// Drops the boxes whose flag is 0.
  void keep(std::span<const std::uint8_t> stays);

  /// Finds the size that each box would have with the given one in it, or a lower bound of that.
  void scan(Point low, Point high, Search& search) const;

  // These follow a scan for `search.point`.

  /// At most the box's span.
  [[nodiscard]] double least_span(size_t box, const Search& search) const;
  [[nodiscard]] double span(size_t box, const Search& search) const;
  /// Finds the boxes whose span is at most `limit`, in order. Those that are more than `reach` from
  /// the point may be left out.
  void within(double limit, double reach, Search& search) const;
  /// Finds the `wanted` boxes of least `span - floor(size / 2)`, the least first and the older of
  /// two equals. That is about the distance to a box's centre. Not for fine corners.
  void nearest(size_t wanted, Search& search) const;

  void persist(Archive& archive);

 private:
  [[nodiscard, gnu::always_inline]] size_t slot(size_t box, size_t axis, size_t end) const {
    return (((box / kBlock * axes_ + axis) * 2 + end) * kBlock) + (box % kBlock);
  }
  [[nodiscard]] std::int32_t corner(size_t box, size_t axis, size_t end) const {
    return fine_ ? corners_[((box * 2 + end) * axes_) + axis] : blocks_[slot(box, axis, end)];
  }
  /// A 16-bit corner stands for 2^shift, so that the lengths of all axes add up to less than 2^16.
  [[nodiscard]] int shift() const {
    return fine_ ? 9 + static_cast<int>(std::bit_width(axes_)) : 0;
  }
  [[nodiscard]] double step() const { return static_cast<double>(1ULL << shift()); }
  /// How many steps rounding can have added to a scanned span.
  [[nodiscard]] double slack() const { return fine_ ? static_cast<double>(axes_) : 0; }
  [[nodiscard]] std::int16_t coarse(std::int32_t coordinate) const {
    // Clamping only shortens spans, so they remain lower bounds.
    if (!fine_) return static_cast<std::int16_t>(coordinate);
    const std::int64_t within = coordinate < 0 ? 0 : (coordinate > kWhole ? kWhole : coordinate);
    return static_cast<std::int16_t>(within >> shift());
  }
  void set(size_t box, size_t axis, std::int32_t low, std::int32_t high);
  void set_size(size_t box, double size);

  size_t axes_ = 0;
  bool fine_ = false;
  std::vector<std::int16_t> blocks_;   ///< By block, axis, end and box.
  std::vector<std::int32_t> corners_;  ///< By box, end and axis; only if fine.
  std::vector<double> sizes_;
  std::vector<std::uint16_t> half_sizes_;  ///< In steps, and in whole blocks.
};

/// Passes whole numbers, in one byte each if they are from -64 to 63 (zigzag LEB128).
void persist_packed(Archive& archive, std::vector<std::int64_t>& numbers);

}  // namespace granulearn::qfam
