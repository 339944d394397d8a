#include "iim/inputs/nature.hpp"

#include <algorithm>
#include <cmath>

#include "base/task.hpp"
#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// Whether rows pile up at `end`, as under a cap: far more are there than at the next values
/// inward, which tells a cap from the last step of a grid.
bool piles_up(std::span<const double> values, double end) {
  constexpr size_t kNeighbours = 3;
  const auto at_end = static_cast<size_t>(std::ranges::count(values, end));
  if (at_end < 2 * kFewestRows || share_of(at_end, values.size()) < kLeastPile) return false;
  size_t nearby = 0;
  double reached = 0;
  for (size_t k = 0; k < kNeighbours; ++k) {
    double gap = HUGE_VAL;
    size_t count = 0;
    for (const double value : values) {
      const double distance = std::abs(value - end);
      if (distance <= reached || distance > gap) continue;
      count = distance < gap ? 1 : count + 1;
      gap = distance;
    }
    nearby += count;
    reached = gap;
  }
  return at_end > nearby;
}

}  // namespace

Target plain_target(const Feature& column, double margin) {
  const double reach = margin * (column.most - column.least);
  return {.centre = column.centre,
          .scale = column.scale,
          .low = column.least - reach,
          .high = column.most + reach,
          .deviation = column.most > column.least ? column.scale : 0};
}

void find_bounds(std::span<const double> values, bool formula, Target& target) {
  const auto [least, most] = std::ranges::minmax(values);
  if (least == most) return;
  const bool whole = std::ranges::all_of(values, [](double y) { return y == std::floor(y); });
  // A few rows of one sign say little, unless they are counts or rest on zero.
  const bool enough = values.size() >= kRowsForBounds;
  if (least >= 0) target.floor = 0;
  if (most <= 0) target.ceiling = 0;
  target.whole = whole && least >= 0 && enough;

  // Grades, such as 1 to 5, are few whole numbers of which the top one is common.
  const double top = share_of(std::ranges::count(values, most), values.size());
  const bool grades = !formula && target.whole && most <= kHighestGrade && top >= kLeastTopGrade;
  if (grades || piles_up(values, least)) target.floor = least;
  if (grades || piles_up(values, most)) target.ceiling = most;
  // Shares and percentages come near their end, and none passes it.
  for (const double end : {100.0, 1.0}) {
    if (!formula && enough && least >= 0 && most <= end && most >= kNearEnd * end)
      target.ceiling = std::min(target.ceiling, end);
  }
}

Target linked_target(std::span<const double> values, Target target) {
  if (values.size() < kRowsForBounds || target.floor == -HUGE_VAL) return target;
  double above = 0;
  size_t near_ceiling = 0;
  const double width = target.ceiling - target.floor;
  for (const double y : values) {
    above += (y - target.floor) / static_cast<double>(values.size());
    if (target.ceiling - y < width / 10) ++near_ceiling;
  }
  if (std::isfinite(width) && share_of(near_ceiling, values.size()) >= kLeastNearCeiling) {
    target.link = Link::kLogit;
    target.centre = target.floor;
    target.scale = width;
  } else if (std::isinf(width) && target.floor >= 0 &&
             target.deviation >= kLeastVariation * above) {
    target.link = Link::kLog;
    target.centre = 0;
    target.scale = above + target.floor;
  }
  return target;
}

double stretch_of(const Target& target, std::span<const double> values) {
  double logs = 0;
  for (const double y : values) {
    const double from_floor = target.standard(y) + kLinkSoftening;
    const double to_ceiling = 1 + (2 * kLinkSoftening) - from_floor;
    logs +=
        logarithm(target.link == Link::kLog ? from_floor
                                            : from_floor * to_ceiling / (from_floor + to_ceiling));
  }
  return target.scale * exponential(logs / static_cast<double>(values.size()));
}

double starting_score(Link link, double standard) {
  if (link == Link::kIdentity) return standard;
  const double rest = link == Link::kLog ? 1 : 1 - standard + kLinkSoftening;
  return logarithm((standard + kLinkSoftening) / rest);
}

}  // namespace granulearn::iim
