#include "qfam/artmap/boxes.hpp"

#include <algorithm>
#include <cassert>

#include "base/leb128.hpp"

namespace granulearn::qfam {

std::vector<std::int32_t> Boxes::ends(size_t box) const {
  std::vector<std::int32_t> both(2 * axes_);
  for (size_t i = 0; i < both.size(); ++i) both[i] = corner(box, i % axes_, i / axes_);
  return both;
}

void Boxes::put(size_t box, Point low, Point high) {
  assert(box <= count() && low.size() == axes_ && high.size() == axes_);
  if (box == count()) {
    if (box % kBlock == 0) {
      blocks_.resize(blocks_.size() + (axes_ * 2 * kBlock));
      half_sizes_.resize(box + kBlock);
    }
    if (fine_) corners_.resize(corners_.size() + (2 * axes_));
    sizes_.push_back(0);
  }
  double size = 0;
  for (size_t axis = 0; axis < axes_; ++axis) {
    assert(low[axis] <= high[axis]);
    set(box, axis, low[axis], high[axis]);
    size += high[axis] - low[axis];
  }
  set_size(box, size);
}

void Boxes::keep(std::span<const std::uint8_t> stays) {
  assert(stays.size() == count());
  size_t kept = 0;
  for (size_t box = 0; box < stays.size(); ++box) {
    if (stays[box] == 0) continue;
    for (size_t axis = 0; axis < axes_; ++axis) set(kept, axis, low(box, axis), high(box, axis));
    set_size(kept++, sizes_[box]);
  }
  const size_t padded = (kept + kBlock - 1) / kBlock * kBlock;
  blocks_.resize(padded * 2 * axes_);
  half_sizes_.resize(padded);
  if (fine_) corners_.resize(kept * 2 * axes_);
  sizes_.resize(kept);
}

void persist_packed(Archive& archive, std::vector<std::int64_t>& numbers) {
  Bytes bytes;
  for (const std::int64_t number : numbers) {
    put_leb128(bytes, (static_cast<std::uint64_t>(number) << 1U) ^ (number < 0 ? UINT64_MAX : 0));
  }
  archive(bytes);
  if (!archive.reading()) return;
  numbers.clear();
  for (size_t at = 0; at < bytes.size();) {
    const std::uint64_t bits = take_leb128(archive, bytes, at);
    numbers.push_back(static_cast<std::int64_t>((bits >> 1U) ^ (0 - (bits & 1U))));
  }
}

void Boxes::persist(Archive& archive) {
  // Axis by axis, the low ends and then the widths: like numbers side by side compress best.
  std::vector<std::int64_t> numbers;
  for (size_t axis = 0; axis < axes_; ++axis) {
    for (size_t box = 0; box < count(); ++box) numbers.push_back(low(box, axis));
    for (size_t box = 0; box < count(); ++box) numbers.push_back(high(box, axis) - low(box, axis));
  }
  archive(axes_, fine_);
  persist_packed(archive, numbers);
  if (!archive.reading()) return;
  archive.require(numbers.empty() || (axes_ > 0 && numbers.size() % (2ULL * axes_) == 0));
  *this = Boxes(axes_, fine_);
  if (numbers.empty()) return;
  const size_t boxes = numbers.size() / (2 * axes_);
  const std::int64_t limit = fine_ ? 1 << 30 : 1 << 15;
  std::vector<std::int32_t> both(2 * axes_);
  for (size_t box = 0; box < boxes; ++box) {
    for (size_t axis = 0; axis < axes_; ++axis) {
      const std::int64_t from = numbers[(2 * axis * boxes) + box];
      const std::int64_t to = from + numbers[((2 * axis + 1) * boxes) + box];
      archive.require(-limit < from && from <= to && to < limit);
      both[axis] = static_cast<std::int32_t>(from);
      both[axes_ + axis] = static_cast<std::int32_t>(to);
    }
    put(box, Point(both).first(axes_), Point(both).last(axes_));
  }
}

}  // namespace granulearn::qfam
