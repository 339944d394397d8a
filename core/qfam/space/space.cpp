#include "qfam/space/space.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>

#include "base/random.hpp"
#include "prep/calendar.hpp"

namespace granulearn::qfam {
namespace {

/// How far beyond 0 and 1 a place can be, and how far a linear scale goes on straight.
constexpr double kAutoReach = 2;
constexpr double kPaperReach = 60;
constexpr double kStraight = 32;

/// What an excess beyond the knots is measured in.
double half_range(const Axis& axis) {
  const double half = half_gap(axis.knots.front(), axis.knots.back());
  return half > 0 ? half : std::max(std::abs(axis.knots.front()) / 2, 0.5);
}

/// Maps any excess into [0, reach), through a piecewise linear log2(1 + excess), so that values of
/// different magnitudes stay apart.
double squeeze(double excess, double reach) {
  int exponent = 0;
  const double fraction = std::frexp(1 + std::min(excess, DBL_MAX), &exponent);
  const double doublings = exponent - 2 + (2 * fraction);
  return reach * doublings / (doublings + reach);
}

double unsqueeze(double squeezed, double reach) {
  const double doublings =
      squeezed < reach ? std::min(reach * squeezed / (reach - squeezed), 1023.0) : 1023;
  const double whole = std::floor(doublings);
  return std::ldexp(1 + doublings - whole, static_cast<int>(whole)) - 1;
}

double tail(double excess, bool linear) {
  if (!linear) return squeeze(excess, kAutoReach);
  if (excess <= kStraight) return excess;
  return kStraight + squeeze(excess - kStraight, kPaperReach - kStraight);
}

double untail(double beyond, bool linear) {
  if (!linear) return unsqueeze(beyond, kAutoReach);
  if (beyond <= kStraight) return beyond;
  return kStraight + unsqueeze(beyond - kStraight, kPaperReach - kStraight);
}

double scale_place(const Axis& axis, double value, bool linear) {
  const std::vector<double>& knots = axis.knots;
  if (value <= knots.front()) {
    if (value == knots.front()) return axis.places.front();
    return axis.places.front() - tail(half_gap(value, knots.front()) / half_range(axis), linear);
  }
  if (value >= knots.back()) {
    if (value == knots.back()) return axis.places.back();
    return axis.places.back() + tail(half_gap(knots.back(), value) / half_range(axis), linear);
  }
  size_t below = 0;
  for (size_t left = knots.size() - 1; left > 1; left -= left / 2) {
    below += knots[below + (left / 2)] <= value ? left / 2 : 0;
  }
  const double width = half_gap(knots[below], knots[below + 1]);
  const double share = width > 0 ? half_gap(knots[below], value) / width : 0;
  return axis.places[below] + (share * (axis.places[below + 1] - axis.places[below]));
}

}  // namespace

double Space::place(const Axis& axis, std::span<const double> row,
                    std::span<const float> sketch) const {
  if (axis.kind == Axis::Kind::kScore) return sketch[axis.part];
  double value = axis.input < row.size() ? row[axis.input] : kMissing;
  if (axis.kind == Axis::Kind::kBlank) return std::isnan(value) ? 1 : 0;
  const Column& column = columns[axis.input];
  if (axis.kind == Axis::Kind::kCycle) {
    if (std::isnan(value)) return 0.5;
    // Two triangle waves, a quarter turn apart, put the cycle on a square. The city-block distance
    // between two dates is then in proportion to their phases' for up to half a turn.
    const double phase = phase_of(static_cast<Cycle>(axis.part / 2), value) + (axis.part % 2 / 4.0);
    return std::abs((2 * (phase - std::floor(phase))) - 1);
  }
  if (std::isnan(value)) value = column.fill;
  if (axis.kind == Axis::Kind::kScale) return scale_place(axis, value, linear);
  if (!column.knows(value)) return axis.other;
  const auto code = static_cast<size_t>(value);
  if (code < axis.places.size() && !std::isnan(axis.places[code])) return axis.places[code];
  // A category that came after the axes were fitted gets a place of its own, clear of the others.
  const double draw = Random(code, static_cast<std::uint64_t>(&axis - axes.data())).uniform();
  return draw < 0.5 ? (3 * draw) - 2 : 3 * draw;
}

void Space::locate(std::span<const double> row, std::span<const float> sketch,
                   std::span<Place> places) const {
  for (size_t a = 0; a < axes.size(); ++a) places[a] = fixed(place(axes[a], row, sketch));
}

double Space::value_at(const Axis& axis, double place, bool greatest) const {
  const std::vector<double>& places = axis.places;
  const bool under = place < places.front();
  if (under || place > places.back()) {
    const double excess = untail(under ? places.front() - place : place - places.back(), linear);
    const double half = under ? (axis.knots.front() / 2) - (excess * half_range(axis))
                              : (axis.knots.back() / 2) + (excess * half_range(axis));
    return std::clamp(2 * half, -DBL_MAX, DBL_MAX);
  }
  size_t above = 0;
  while (places[above] < place) ++above;
  if (places[above] == place) {
    while (greatest && above + 1 < places.size() && places[above + 1] == place) ++above;
    return axis.knots[above];
  }
  const double share = (place - places[above - 1]) / (places[above] - places[above - 1]);
  return 2 * ((axis.knots[above - 1] / 2) +
              (share * half_gap(axis.knots[above - 1], axis.knots[above])));
}

}  // namespace granulearn::qfam
