#include "iim/growth/box_growth.hpp"

#include <algorithm>
#include <cassert>

#include "iim/growth/box_search.hpp"
#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

std::vector<Side> sides_of(std::span<const BinRange> ranges, const BinnedRows& rows) {
  std::vector<Side> sides;
  for (const BinRange& range : ranges) {
    auto side =
        std::ranges::find_if(sides, [&](const Side& s) { return s.input >= range.feature; });
    if (side == sides.end() || side->input != range.feature)
      side = sides.insert(side, {.input = range.feature});
    const std::span<const double> edges = rows.edges(range.feature);
    if (range.first > 0)
      side->low = std::max(side->low, static_cast<float>(edges[range.first - 1]));
    if (range.last < edges.size())
      side->high = std::min(side->high, static_cast<float>(edges[range.last]));
    assert(side->low < side->high);
  }
  return sides;
}

}  // namespace

void merge_into(std::vector<Box>& boxes, Box box) {
  const auto same = std::ranges::find(boxes, box.sides, &Box::sides);
  if (same == boxes.end()) {
    boxes.push_back(std::move(box));
  } else {
    same->conclusion += box.conclusion;
  }
}

void mend_strongest(std::vector<Box>& boxes, size_t rows, Objective& objective) {
  std::vector<double> sizes(boxes.size());
  for (size_t k = 0; k < sizes.size(); ++k) sizes[k] = std::abs(boxes[k].conclusion);
  const std::vector<size_t> order = descending_order_of(sizes);
  for (size_t k = 0; k < std::min(order.size(), kMendedBoxes); ++k) {
    Box& box = boxes[order[k]];
    std::vector<size_t> inside;
    double errors = 0;
    double squares = 0;
    double slopes = 0;
    for (size_t row = 0; row < rows; ++row) {
      if (!box.holds(objective.x->row(row))) continue;
      inside.push_back(row);
      const double error = objective.error(row);
      errors += error;
      squares += error * error;
      slopes += slope_at(objective.link, objective.y[row] - error);
    }
    if (inside.size() < kFewestBoxRows || !(slopes > 0)) continue;
    const double scatter = squares - (errors * errors / static_cast<double>(inside.size()));
    if (errors * errors <= kClearT * kClearT * scatter) continue;
    const auto step =
        static_cast<float>(std::clamp(errors / slopes, -kLargestLinkStep, kLargestLinkStep));
    box.conclusion += step;
    for (const size_t row : inside) objective.scores[row] += step;
  }
}

Task<GrownBoxes> grow_boxes(Objective& objective, const BinnedRows& rows,
                            std::vector<size_t> inputs, BoxBudget budget, Random& random) {
  Objective moving = objective;
  BoxSearch search(rows, moving, std::move(inputs));
  const RowList validation(objective.validation.begin(), objective.validation.end());
  const auto largest =
      static_cast<float>(objective.link == Link::kIdentity ? 1e6 : kLargestBoxStep);

  std::vector<Box> found;
  double loss = 0;  // Of the validation rows, less what it was at the start.
  double least = 0;
  size_t kept = 0;
  size_t misses = 0;
  const auto is_gaining = [&] { return found.size() + misses < kBoxPatience + kept + (kept / 2); };
  while (found.size() < budget.boxes && search.work() < budget.work && is_gaining()) {
    const std::vector<BinRange>& sides = search.peel(random);
    const float step = budget.rate * std::clamp(search.newton_step(), -largest, largest);
    co_await Progress{search.work() / budget.work};
    if (sides.empty() || step == 0) {
      ++misses;
      continue;
    }
    for (const size_t row : search.inside()) moving.scores[row] += step;
    search.refresh();
    RowList judged = validation;
    for (const BinRange& side : sides) search.keep_inside(side, judged);
    for (const size_t row : judged) {
      loss += moving.loss(row, step) - moving.loss(row);
      moving.scores[row] += step;
    }
    found.push_back({sides_of(sides, rows), step,
                     static_cast<float>(share_of(search.inside().size(), moving.training.size()))});
    if (loss < least) {
      least = loss;
      kept = found.size();
    }
  }

  GrownBoxes out{.exhausted = kept > 0 && is_gaining()};
  for (size_t k = 0; k < kept; ++k) merge_into(out.boxes, std::move(found[k]));
  const Boxes boxes(out.boxes);
  for (size_t row = 0; row < objective.scores.size(); ++row) {
    objective.scores[row] += static_cast<float>(boxes(objective.x->row(row)));
    if (row % kRowsPerPause == 0) co_await Progress{1};
  }
  co_return out;
}

}  // namespace granulearn::iim
