#include "qfam/carry.hpp"

#include <algorithm>

#include "qfam/sides.hpp"

namespace granulearn::qfam {
namespace {

/// A box's sides, with a value drawn from the input's usual ones where the network ignores it. Any
/// one value in all boxes would make the input seem to tell old rows from new.
struct Outline {
  std::vector<Side> sides;
  std::vector<std::array<Place, 2>> blanks;  ///< By input: the ends on its axis for missing cells.
};

Outline outline_of(const Space& space, const Network& network, size_t node, Random& random) {
  Outline outline{sides_of(space, network, node), {space.columns.size(), {kWhole, kWhole}}};
  for (const Axis& axis : space.axes) {
    if (axis.kind == Axis::Kind::kBlank) continue;
    outline.blanks[axis.input] = {0, 0};
    Side& side = outline.sides[axis.input];
    if (!side.is_ignored()) continue;
    side.low = side.high = axis.knots.empty() ? 0 : axis.knots[random.below(axis.knots.size())];
    if (!side.levels.empty()) side.levels = {side.levels[random.below(side.levels.size())]};
  }
  for (size_t a = 0; a < network.gains().size(); ++a) {
    const Axis& axis = space.axes[network.gains()[a].axis];
    if (axis.kind != Axis::Kind::kBlank || space.columns.empty()) continue;
    outline.blanks[axis.input] = {network.boxes().low(node, a) > 0 ? kWhole : 0,
                                  network.boxes().high(node, a) > 0 ? kWhole : 0};
  }
  return outline;
}

std::array<Place, 2> ends_on(const Space& space, const Axis& axis, const Outline& outline) {
  if (space.columns.empty()) return {0, 0};
  if (axis.kind == Axis::Kind::kBlank) return outline.blanks[axis.input];
  const Side& side = outline.sides[axis.input];
  const auto at = [&](double value) { return fixed(space.place(axis, value)); };
  // The input had no value yet when the box was learned.
  if (side.is_ignored()) return {at(kMissing), at(kMissing)};
  if (axis.kind == Axis::Kind::kScale) return {at(side.low), std::max(at(side.low), at(side.high))};
  if (side.levels.empty()) return {at(kUnseen), at(kUnseen)};
  std::array<Place, 2> ends = {INT32_MAX, INT32_MIN};
  for (const int code : side.levels)
    ends = {std::min(ends[0], at(code)), std::max(ends[1], at(code))};
  return ends;
}

}  // namespace

std::vector<double> row_inside(const Space& space, const Network& network, size_t node,
                               Random& random) {
  const Outline outline = outline_of(space, network, node, random);
  std::vector<double> row;
  for (size_t input = 0; input < space.columns.size(); ++input) {
    const Side& side = outline.sides[input];
    if (outline.blanks[input][0] > 0) {
      row.push_back(kMissing);
    } else if (space.columns[input].is_category()) {
      row.push_back(side.levels.empty() ? kUnseen : side.levels[random.below(side.levels.size())]);
    } else {
      row.push_back((side.low / 2) + (side.high / 2));
    }
  }
  return row;
}

void carry_boxes(const Committee& from, Committee& to, Random& random) {
  for (size_t m = 0; m < to.members.size(); ++m) {
    const Network& old = from.members[m];
    const std::vector<Gain> gains = to.members[m].gains();
    Network& carried = to.members[m] = Network(gains, old.boxes().fine());
    std::vector<std::int32_t> low(gains.size());
    std::vector<std::int32_t> high(gains.size());
    for (size_t node = 0; node < old.count(); ++node) {
      const Outline outline = outline_of(from.space, old, node, random);
      for (size_t a = 0; a < gains.size(); ++a) {
        const auto ends = ends_on(to.space, to.space.axes[gains[a].axis], outline);
        low[a] = gains[a].coordinate(ends[0]);
        high[a] = gains[a].coordinate(ends[1]);
      }
      carried.add(low, high, old.ratings()[node]);
    }
  }
}

}  // namespace granulearn::qfam
