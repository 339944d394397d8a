// The inner loops of `Boxes`.
#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>

#include "numeric/lanes.hpp"
#include "qfam/artmap/boxes.hpp"

namespace granulearn::qfam {
namespace {

using namespace lanes;

constexpr size_t kLanes = 8;
using Block = std::array<UShorts, Boxes::kBlock / kLanes>;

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

/// The `n`th least of a block of values, found by counting those below each.
std::uint16_t nth_least(const Block& values, size_t n) {
  // Signed lanes compare in one instruction.
  std::array<std::int16_t, Boxes::kBlock> flipped{};
  for (size_t v = 0; v < values.size(); ++v) store(&flipped[v * kLanes], values[v] ^ 0x8000);
  std::array<Shorts, Boxes::kBlock / kLanes> lesser{};
  for (const std::int16_t value : flipped) {
    for (size_t v = 0; v < values.size(); ++v)
      lesser[v] -= value < load<Shorts>(&flipped[v * kLanes]);
  }
  UShorts best{};
  for (size_t v = 0; v < values.size(); ++v) {
    const auto is_early = std::bit_cast<UShorts>(lesser[v] < static_cast<std::int16_t>(n));
    best = greatest(best, values[v] & is_early);
  }
  std::uint16_t result = 0;
  for (size_t lane = 0; lane < kLanes; ++lane) result = greatest(result, best[lane]);
  return result;
}

}  // namespace

void Boxes::set(size_t box, size_t axis, std::int32_t low, std::int32_t high) {
  blocks_[slot(box, axis, 0)] = coarse(low);
  blocks_[slot(box, axis, 1)] = coarse(high);
  if (!fine_) return;
  corners_[(box * 2 * axes_) + axis] = low;
  corners_[((box * 2 + 1) * axes_) + axis] = high;
}

void Boxes::set_size(size_t box, double size) {
  sizes_[box] = size;
  half_sizes_[box] = static_cast<std::uint16_t>(least(size / step() / 2, 32767.0));
}

void Boxes::grow(size_t box, Point point, double rate) {
  double size = sizes_[box];
  for (size_t axis = 0; axis < axes_; ++axis) {
    const std::int32_t from = low(box, axis);
    const std::int32_t to = high(box, axis);
    const std::int32_t gap = std::max(from - point[axis], point[axis] - to);
    if (gap <= 0) continue;
    const auto move = static_cast<std::int32_t>(std::floor((rate * gap) + 0.5));
    const bool down = point[axis] < from;
    set(box, axis, down ? from - move : from, down ? to : to + move);
    size += move;
  }
  set_size(box, size);
}

void Boxes::scan(Point low, Point high, Search& search) const {
  assert(low.size() == axes_ && high.size() == axes_);
  if (search.corners.size() < axes_ * 2 * kLanes) search.corners.resize(axes_ * 2 * kLanes);
  if (search.spans.size() < half_sizes_.size()) search.spans.resize(2 * half_sizes_.size());
  std::int16_t* const first = search.corners.data();
  std::int16_t* const last = first + (axes_ * 2 * kLanes);
  for (size_t axis = 0; axis < axes_; ++axis) {
    store(first + (2 * axis * kLanes), Shorts{} + coarse(low[axis]));
    store(first + ((2 * axis + 1) * kLanes), Shorts{} + coarse(high[axis]));
  }
  const std::int16_t* ends = blocks_.data();
  std::uint16_t* const spans = search.spans.data();
  for (size_t box = 0, boxes = count(); box < boxes; box += kBlock) {
    Block sums{};
    for (const std::int16_t* at = first; at != last; at += 2 * kLanes, ends += 2 * kBlock) {
      const auto from = load<Shorts>(at);
      const auto to = load<Shorts>(at + kLanes);
      for (size_t v = 0; v < sums.size(); ++v) {
        const std::int16_t* const own = ends + (v * kLanes);
        sums[v] += std::bit_cast<UShorts>(greatest(to, load<Shorts>(own + kBlock))) -
                   std::bit_cast<UShorts>(least(from, load<Shorts>(own)));
      }
    }
    store(spans + box, sums);
  }
}

double Boxes::least_span(size_t box, const Search& search) const {
  return greatest(sizes_[box], (search.spans[box] - slack()) * step());
}

double Boxes::span(size_t box, const Search& search) const {
  if (!fine_) return search.spans[box];
  const std::int32_t* const ends = corners_.data() + (box * 2 * axes_);
  const std::int32_t* const point = search.point.data();
  std::uint64_t sum = 0;
  for (size_t axis = 0; axis < axes_; ++axis) {
    sum += static_cast<std::uint32_t>(std::max(point[axis], ends[axes_ + axis]) -
                                      std::min(point[axis], ends[axis]));
  }
  return static_cast<double>(sum);
}

void Boxes::within(double limit, double reach, Search& search) const {
  search.found.clear();
  const auto in_steps = [&](double length, double margin) {
    const double steps = (length / step()) + slack() + margin;
    return UShorts{} + static_cast<std::uint16_t>(std::clamp(steps, 0.0, double{UINT16_MAX}));
  };
  const UShorts longest = in_steps(limit, 0);
  const UShorts farthest = in_steps(reach, 2);  // Twice a half size can be that much too little.
  const std::uint16_t* const spans = search.spans.data();
  const std::uint16_t* const halves = half_sizes_.data();
  const auto may_pass = [&](size_t at) {
    const auto spanned = load<UShorts>(spans + at);
    const UShorts sizes = load<UShorts>(halves + at) << 1;
    return (spanned <= longest) & (greatest(spanned, sizes) - sizes <= farthest);
  };
  each_passing(count(), may_pass, [&](size_t box) {
    const double exact = span(box, search);
    if (exact <= limit) search.found.push_back({static_cast<std::uint32_t>(box), exact});
  });
}

void Boxes::nearest(size_t wanted, Search& search) const {
  assert(!fine_ && wanted > 0 && wanted < kBlock);
  std::uint16_t* const spans = search.spans.data();
  const std::uint16_t* const halves = half_sizes_.data();
  const auto keys = [&](size_t at) {
    return load<UShorts>(spans + at) - load<UShorts>(halves + at);
  };
  // The least key in each of the 32 lanes belongs to a different box, so `wanted` boxes are within
  // the `wanted`th least of those, and usually only a few more.
  for (size_t box = count(); box < half_sizes_.size(); ++box) spans[box] = halves[box] - 1;
  Block minima{};
  minima.fill(~UShorts{});
  for (size_t box = 0, boxes = count(); box < boxes; box += kBlock) {
    for (size_t v = 0; v < minima.size(); ++v)
      minima[v] = least(minima[v], keys(box + (v * kLanes)));
  }
  const std::uint16_t bound = nth_least(minima, wanted);
  // The key, with the box in the low bits to break ties. Insertion keeps them in order.
  std::array<std::uint64_t, kBlock> best;
  size_t held = 0;
  const auto is_near = [&](size_t at) { return keys(at) <= bound; };
  each_passing(count(), is_near, [&](size_t box) {
    const auto key = static_cast<std::uint16_t>(spans[box] - halves[box]);
    const std::uint64_t entry = (std::uint64_t{key} << 32U) | box;
    size_t at = held;
    for (; at > 0 && entry < best[at - 1]; --at) best[at] = best[at - 1];
    best[at] = entry;
    held = least(held + 1, wanted);
  });
  search.found.resize(held);
  for (size_t k = 0; k < held; ++k) {
    const auto box = static_cast<std::uint32_t>(best[k]);
    search.found[k] = {box, static_cast<double>(spans[box])};
  }
}

}  // namespace granulearn::qfam
