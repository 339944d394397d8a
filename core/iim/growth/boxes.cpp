#include "iim/growth/boxes.hpp"

#include <algorithm>
#include <cassert>

#include "numeric/bins.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {

bool Box::holds(std::span<const float> x) const {
  return std::ranges::all_of(sides, [&](const Side& side) {
    return side.low < x[side.input] && x[side.input] <= side.high;
  });
}

Boxes::Boxes(std::vector<Box> boxes) : boxes_(std::move(boxes)) {
  assert(boxes_.size() <= kMost);
  build_index();
}

void Boxes::build_index() {
  indices_.clear();
  const auto index_of = [&](const Side& side) -> Index& {
    const auto found = std::ranges::find(indices_, side.input, &Index::input);
    return found != indices_.end() ? *found : indices_.emplace_back(Index{.input = side.input});
  };
  for (const Box& box : boxes_) {
    for (const Side& side : box.sides) {
      std::vector<double>& cuts = index_of(side).cuts;
      cuts.push_back(side.low);
      cuts.push_back(side.high);
    }
  }
  const size_t words = (boxes_.size() + kWordBits - 1) / kWordBits;
  for (Index& index : indices_) {
    index.cuts = sorted(std::move(index.cuts));
    index.cuts.erase(std::unique(index.cuts.begin(), index.cuts.end()), index.cuts.end());
    index.allowed = Grid<std::uint64_t>(index.cuts.size() + 1, words, UINT64_MAX);
  }
  for (size_t b = 0; b < boxes_.size(); ++b) {
    for (const Side& side : boxes_[b].sides) {
      Index& index = index_of(side);
      const size_t before = bin_of(index.cuts, side.low);
      const size_t last = bin_of(index.cuts, side.high);
      for (size_t range = 0; range < index.allowed.rows(); ++range) {
        if (range > before && range <= last) continue;
        index.allowed(range, b / kWordBits) &= ~(std::uint64_t{1} << (b % kWordBits));
      }
    }
  }
}

void Boxes::persist(Archive& archive) {
  archive(boxes_);
  if (!archive.reading()) return;
  archive.require(boxes_.size() <= kMost);
  for (const Box& box : boxes_) {
    archive.require(!box.sides.empty() && box.sides.size() <= kMostSides &&
                    std::abs(box.conclusion) <= 1e7F && box.share >= 0 && box.share <= 1);
    for (const Side& side : box.sides) archive.require(side.low < side.high);
  }
  build_index();
}

}  // namespace granulearn::iim
