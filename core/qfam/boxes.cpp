#include "qfam/boxes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "qfam/lanes.hpp"

namespace granulearn::qfam {
namespace {

constexpr size_t kLanes = 8;

struct Scan {
  std::vector<std::int16_t> point;  ///< Each coordinate once for every lane.
  std::vector<std::uint16_t> spans;
  std::vector<std::uint16_t> keys;
  double step = 1;   ///< What one unit of `spans` stands for.
  double slack = 0;  ///< How far rounding can have raised one of them.
};

thread_local Scan scanned;

/// Calls `visit` with each box that passes `test`, which takes the first of a vector of boxes.
void each_passing(size_t count, auto&& test, auto&& visit) {
  for (size_t first = 0; first < count; first += Boxes::kBlock) {
    const auto passes = [&](size_t v) { return test(first + (v * kLanes)); };
    unsigned bits = lane_bits(passes(0), passes(1)) | (lane_bits(passes(2), passes(3)) << 16U);
    for (; bits != 0; bits &= bits - 1) {
      const size_t index = first + static_cast<size_t>(std::countr_zero(bits));
      if (index < count) visit(index);
    }
  }
}

using BlockLanes = std::array<Words, Boxes::kBlock / kLanes>;

/// The `n`th least of a block of values, found by counting those below each.
std::uint16_t nth_least(const BlockLanes& values, size_t n) {
  // Signed lanes compare in one instruction.
  std::array<std::int16_t, Boxes::kBlock> flipped{};
  for (size_t v = 0; v < values.size(); ++v) store(&flipped[v * kLanes], values[v] ^ 0x8000);
  std::array<Shorts, Boxes::kBlock / kLanes> lesser{};
  for (const std::int16_t value : flipped) {
    for (size_t v = 0; v < values.size(); ++v)
      lesser[v] -= value < load<Shorts>(&flipped[v * kLanes]);
  }
  Words best{};
  for (size_t v = 0; v < values.size(); ++v) {
    best =
        greatest(best, values[v] & std::bit_cast<Words>(lesser[v] < static_cast<std::int16_t>(n)));
  }
  std::uint16_t result = 0;
  for (size_t lane = 0; lane < kLanes; ++lane) result = greatest(result, best[lane]);
  return result;
}

}  // namespace

/// So that the coarse lengths of all axes add up to less than 2^16.
int Boxes::coarse_shift() const { return 9 + static_cast<int>(std::bit_width(axes_)); }

double Boxes::step() const {
  return fine_ ? static_cast<double>(1ULL << static_cast<unsigned>(coarse_shift())) : 1;
}

std::int16_t Boxes::coarse(std::int32_t coordinate, int shift) const {
  // Clamping only shortens spans, so they remain lower bounds.
  if (fine_) coordinate = shift > 24 ? 0 : std::clamp(coordinate, 0, kWhole) >> shift;
  return static_cast<std::int16_t>(coordinate);
}

void Boxes::set(size_t box, size_t axis, std::int32_t low, std::int32_t high) {
  const int shift = coarse_shift();
  blocks_[slot(box, axis, 0)] = coarse(low, shift);
  blocks_[slot(box, axis, 1)] = coarse(high, shift);
  if (!fine_) return;
  corners_[(box * 2 * axes_) + axis] = low;
  corners_[((box * 2 + 1) * axes_) + axis] = high;
}

void Boxes::resized(size_t box, double size) {
  sizes_[box] = size;
  half_sizes_[box] = static_cast<std::uint16_t>(std::min(size / step() / 2, 32767.0));
}

void Boxes::add(Point low, Point high) {
  const size_t box = count();
  if (box % kBlock == 0) {
    blocks_.resize(blocks_.size() + (axes_ * 2 * kBlock));
    half_sizes_.resize(box + kBlock);
  }
  if (fine_) corners_.resize(corners_.size() + (2 * axes_));
  sizes_.push_back(0);
  double size = 0;
  for (size_t axis = 0; axis < axes_; ++axis) {
    set(box, axis, low[axis], high[axis]);
    size += high[axis] - low[axis];
  }
  resized(box, size);
}

void Boxes::grow(size_t box, Point point, double rate) {
  double size = sizes_[box];
  for (size_t axis = 0; axis < axes_; ++axis) {
    const std::int32_t from = low(box, axis);
    const std::int32_t to = high(box, axis);
    const std::int32_t gap = std::max(from - point[axis], point[axis] - to);
    if (gap <= 0) continue;
    const auto step = static_cast<std::int32_t>(std::floor((rate * gap) + 0.5));
    const bool down = point[axis] < from;
    set(box, axis, down ? from - step : from, down ? to : to + step);
    size += step;
  }
  resized(box, size);
}

void Boxes::keep(std::span<const std::uint8_t> stays) {
  Boxes kept(axes_, fine_);
  std::vector<std::int32_t> ends(2 * axes_);
  for (size_t box = 0; box < count(); ++box) {
    if (stays[box] == 0) continue;
    for (size_t axis = 0; axis < axes_; ++axis) {
      ends[axis] = low(box, axis);
      ends[axes_ + axis] = high(box, axis);
    }
    kept.add(Point(ends).first(axes_), Point(ends).last(axes_));
  }
  *this = std::move(kept);
}

void Boxes::scan(Point point) const {
  Scan& scan = scanned;
  const int shift = coarse_shift();
  scan.step = step();
  scan.slack = fine_ ? static_cast<double>(axes_) : 0;
  if (scan.point.size() < axes_ * kLanes) scan.point.resize(axes_ * kLanes);
  if (scan.spans.size() < half_sizes_.size()) scan.spans.resize(2 * half_sizes_.size());
  std::int16_t* const first = scan.point.data();
  std::int16_t* const last = first + (axes_ * kLanes);
  for (size_t axis = 0; axis < axes_; ++axis) {
    store(first + (axis * kLanes), Shorts{} + coarse(point[axis], shift));
  }
  const std::int16_t* ends = blocks_.data();
  std::uint16_t* const spans = scan.spans.data();
  for (size_t box = 0, boxes = count(); box < boxes; box += kBlock) {
    BlockLanes sums{};
    for (const std::int16_t* at = first; at != last; at += kLanes, ends += 2 * kBlock) {
      const auto x = load<Shorts>(at);
      for (size_t v = 0; v < sums.size(); ++v) {
        sums[v] += std::bit_cast<Words>(greatest(x, load<Shorts>(ends + kBlock + (v * kLanes)))) -
                   std::bit_cast<Words>(least(x, load<Shorts>(ends + (v * kLanes))));
      }
    }
    store(spans + box, sums);
  }
}

double Boxes::least_span(size_t box) const {
  return std::max(sizes_[box], (scanned.spans[box] - scanned.slack) * scanned.step);
}

double Boxes::span(size_t box, Point point) const {
  if (!fine_) return scanned.spans[box];
  const std::int32_t* ends = corners_.data() + (box * 2 * axes_);
  std::uint64_t sum = 0;
  for (size_t axis = 0; axis < axes_; ++axis) {
    sum += static_cast<std::uint32_t>(std::max(point[axis], ends[axes_ + axis]) -
                                      std::min(point[axis], ends[axis]));
  }
  return static_cast<double>(sum);
}

void Boxes::within(Point point, double limit, double reach, std::vector<Near>& found) const {
  found.clear();
  const auto coarsened = [](double length, double margin) {
    const double steps = (length / scanned.step) + scanned.slack + margin;
    return Words{} + static_cast<std::uint16_t>(std::clamp(steps, 0.0, double{UINT16_MAX}));
  };
  const Words longest = coarsened(limit, 0);
  const Words farthest = coarsened(reach, 2);  // Twice a half size can be that much too little.
  const std::uint16_t* const spans = scanned.spans.data();
  const std::uint16_t* const halves = half_sizes_.data();
  const auto may_pass = [&](size_t at) {
    const auto spanned = load<Words>(spans + at);
    const Words sizes = load<Words>(halves + at) << 1;
    return (spanned <= longest) & (greatest(spanned, sizes) - sizes <= farthest);
  };
  each_passing(count(), may_pass, [&](size_t box) {
    const double exact = span(box, point);
    if (exact <= limit) found.push_back({static_cast<std::uint32_t>(box), exact});
  });
}

void Boxes::nearest(size_t wanted, std::vector<Near>& found) const {
  Scan& scan = scanned;
  const size_t boxes = count();
  const size_t padded = half_sizes_.size();
  if (scan.keys.size() < padded) scan.keys.resize(2 * padded);
  std::uint16_t* const keys = scan.keys.data();
  std::uint16_t* const spans = scan.spans.data();
  const std::uint16_t* const halves = half_sizes_.data();
  // The least key in each lane of the blocks. The best `wanted` of those bound the search.
  BlockLanes lanes{};
  lanes.fill(~Words{});
  std::fill(spans + boxes, spans + padded, UINT16_MAX);
  for (size_t box = 0; box < padded; box += kBlock) {
    for (size_t v = 0; v < lanes.size(); ++v) {
      const size_t at = box + (v * kLanes);
      const Words key = load<Words>(spans + at) - load<Words>(halves + at);
      store(keys + at, key);
      lanes[v] = least(lanes[v], key);
    }
  }
  const std::uint16_t bound = nth_least(lanes, wanted);
  size_t ties = 0;
  found.clear();
  const auto is_near = [&](size_t at) { return load<Words>(keys + at) <= bound; };
  each_passing(boxes, is_near, [&](size_t box) {
    if (keys[box] == bound && ++ties > wanted) return;
    found.push_back({static_cast<std::uint32_t>(box), static_cast<double>(spans[box])});
  });
}

void Boxes::persist(Archive& archive) {
  size_t boxes = count();
  std::vector<std::int32_t> wide;
  std::vector<std::int16_t> narrow;
  if (fine_) wide = corners_;
  for (size_t i = 0; !fine_ && i < boxes * 2 * axes_; ++i) {
    narrow.push_back(blocks_[slot(i / axes_ / 2, i % axes_, i / axes_ % 2)]);
  }
  archive(axes_, fine_, boxes, wide, narrow);
  if (!archive.reading()) return;
  if (!fine_) wide.assign(narrow.begin(), narrow.end());
  archive.require(axes_ > 0 && wide.size() % (2ULL * axes_) == 0 &&
                  wide.size() / (2ULL * axes_) == boxes);
  *this = Boxes(axes_, fine_);
  for (size_t box = 0; box < boxes; ++box) {
    const Point ends = Point(wide).subspan(box * 2 * axes_, 2 * axes_);
    for (size_t axis = 0; axis < axes_; ++axis) {
      archive.require(-(1 << 30) < ends[axis] && ends[axis] <= ends[axes_ + axis] &&
                      ends[axes_ + axis] < (1 << 30));
    }
    add(ends.first(axes_), ends.last(axes_));
  }
}

}  // namespace granulearn::qfam
