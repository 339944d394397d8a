#include "qfam/space/sides.hpp"

#include <algorithm>

namespace granulearn::qfam {
namespace {

/// A coordinate stands for an interval of values. Between fine corners the simplest number in it is
/// most often the very value that was learned. A coarse one gives a number just outside it, so that
/// the side holds every row of the box and shows none.
double value_of(const Space& space, const Gain& gain, std::int32_t coordinate, bool upper) {
  const Axis& axis = space.axes[gain.axis];
  const Column& column = space.columns[axis.input];
  const auto edge = [&](double side) {
    const double value = space.value_at(axis, (coordinate + side) / gain.length, side > 0);
    return std::clamp(value, column.low, column.high);
  };
  const bool fine = gain.length == kWhole;
  const double low = edge(fine ? -0.5 : (upper ? 0.5 : -1));
  const double high = std::max(low, edge(fine ? 0.5 : (upper ? 1 : -0.5)));
  if (upper ? high == column.high : low == column.low) return upper ? high : low;
  return fine ? simplest_between(low, high) : column.simplest(low, high);
}

}  // namespace

bool Side::holds(const Column& column, double value) const {
  if (is_ignored()) return true;
  if (!column.is_category()) return value >= low && value <= high;
  return std::ranges::find(levels, value) != levels.end();
}

std::vector<Side> sides_of(const Space& space, const Network& network, size_t node) {
  std::vector<Side> sides(space.columns.size(), {.low = -HUGE_VAL, .high = HUGE_VAL});
  if (sides.empty()) return sides;
  for (size_t input = 0; input < sides.size(); ++input) {
    const std::vector<std::uint8_t>& learned = space.columns[input].learned;
    for (size_t code = 0; code < learned.size(); ++code) {
      if (learned[code] != 0) sides[input].levels.push_back(static_cast<int>(code));
    }
  }
  std::vector<double> row(sides.size());
  for (size_t a = 0; a < network.gains().size(); ++a) {
    const Gain& gain = network.gains()[a];
    const Axis& axis = space.axes[gain.axis];
    const std::int32_t low = network.boxes().low(node, a);
    const std::int32_t high = network.boxes().high(node, a);
    Side& side = sides[axis.input];
    if (axis.kind == Axis::Kind::kCycle || axis.kind == Axis::Kind::kScore) continue;
    if (axis.kind == Axis::Kind::kBlank) {
      side.some_missing = high > 0;
      side.all_missing = low > 0;
      continue;
    }
    if (axis.kind == Axis::Kind::kScale) {
      side.low = value_of(space, gain, low, false);
      side.high = value_of(space, gain, high, true);
      continue;
    }
    side.low = side.high = 0;
    std::erase_if(side.levels, [&](int code) {
      row[axis.input] = code;
      const std::int32_t at = gain.coordinate(fixed(space.place(axis, row, {})));
      return at < low || at > high;
    });
  }
  return sides;
}

}  // namespace granulearn::qfam
