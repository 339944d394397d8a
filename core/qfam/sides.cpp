#include "qfam/sides.hpp"

#include <algorithm>

namespace granulearn::qfam {
namespace {

/// A coordinate stands for a small interval of values. This gives the simplest number in it, which
/// is most often the very value that was learned.
double simplest_between(double low, double high) {
  if (low <= 0 && high >= 0) return 0;
  const double middle = (low / 2) + (high / 2);
  const double size = std::abs(middle);
  if (size < 1e-12 || size > 1e15) return middle;
  // Powers of ten up to 1e22 are exact, so each candidate is the double nearest to its decimal.
  double step = 1;
  while (step * 10 <= size) step *= 10;
  for (double parts = 1; parts < 1e21; (step > 1 ? step /= 10 : parts *= 10)) {
    const double candidate = std::round(middle * parts / step) * step / parts;
    if (candidate >= low && candidate <= high) return candidate;
  }
  return middle;
}

double value_of(const Space& space, const Gain& gain, std::int32_t coordinate, bool upper) {
  const Axis& axis = space.axes[gain.axis];
  const Column& column = space.columns[axis.input];
  const auto edge = [&](double side) {
    const double value = space.value_at(axis, (coordinate + side) / gain.length, side > 0);
    return std::clamp(value, column.low, column.high);
  };
  const double low = edge(-0.5);
  const double high = std::max(low, edge(0.5));
  if (upper ? high == column.high : low == column.low) return upper ? high : low;
  return simplest_between(low, high);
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
  for (size_t a = 0; a < network.gains().size(); ++a) {
    const Gain& gain = network.gains()[a];
    const Axis& axis = space.axes[gain.axis];
    const std::int32_t low = network.boxes().low(node, a);
    const std::int32_t high = network.boxes().high(node, a);
    Side& side = sides[axis.input];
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
      const std::int32_t at = gain.coordinate(fixed(space.place(axis, code)));
      return at < low || at > high;
    });
  }
  return sides;
}

}  // namespace granulearn::qfam
