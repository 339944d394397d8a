#include "prep/time_order.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// On this many rows, the standard error of kappa is 1 / sqrt(rows) = 0.011.
constexpr size_t kTimedRows = 8192;
/// The least kappa of a time series whose rows come in order. For a normal target it is an
/// autocorrelation of sin(pi kappa / 2) = 0.08.
constexpr double kLeastInOrder = 0.05;
/// The same, 0.45, for rows in any other order, whose date may be a mere property, as of birth.
constexpr double kLeastOutOfOrder = 0.3;

/// Whether nine steps in ten go the same way. Several series, one after another, still do.
bool is_in_order(std::span<const double> times) {
  size_t rises = 0;
  size_t falls = 0;
  for (size_t i = 1; i < times.size(); ++i) {
    rises += times[i] > times[i - 1] ? 1 : 0;
    falls += times[i] < times[i - 1] ? 1 : 0;
  }
  return 10 * std::min(rises, falls) <= rises + falls;
}

}  // namespace

double serial_dependence(std::span<const double> times, std::span<const double> targets,
                         bool are_classes) {
  assert(times.size() == targets.size());
  // The sample is shuffled, so rows of one time are not neighbours merely by their place in a file.
  std::vector<double> when;
  std::vector<double> labels;
  for (const size_t row : Random(1).sample(times.size(), kTimedRows)) {
    if (std::isnan(times[row]) || std::isnan(targets[row])) continue;
    when.push_back(times[row]);
    labels.push_back(targets[row]);
  }
  if (!are_classes) {
    // Above the median or not: no outlier can sway that.
    const double middle = median(labels);
    const bool at_top = std::ranges::none_of(labels, [&](double y) { return y > middle; });
    for (double& label : labels) label = (at_top ? label < middle : label > middle) ? 1 : 0;
  }

  const std::vector<size_t> order = order_of(when);
  std::vector<double> counts;
  double agreements = 0;
  double equal_pairs = 0;
  size_t moments = 1;
  for (size_t k = 0; k < order.size(); ++k) {
    const auto label = static_cast<size_t>(labels[order[k]]);
    counts.resize(std::max(counts.size(), label + 1));
    equal_pairs += counts[label]++;
    if (k == 0) continue;
    agreements += labels[order[k]] == labels[order[k - 1]] ? 1 : 0;
    moments += when[order[k]] != when[order[k - 1]] ? 1 : 0;
  }
  // A handful of dates are batches, and too few to test on the later ones.
  constexpr size_t kFewestMoments = 6;
  const auto rows = static_cast<double>(order.size());
  if (moments < kFewestMoments) return 0;
  const double chance = 2 * equal_pairs / (rows * (rows - 1));
  if (chance >= 1) return 0;

  const double kappa = ((agreements / (rows - 1)) - chance) / (1 - chance);
  const double least = is_in_order(times) ? kLeastInOrder : kLeastOutOfOrder;
  // Four standard errors: at three, about one table in 700 would pass by chance.
  return kappa >= std::max(least, 4 / std::sqrt(rows)) ? kappa : 0;
}

std::optional<size_t> find_time_column(const Inputs& inputs, std::span<const double> targets,
                                       bool are_classes) {
  std::optional<size_t> found;
  double most = 0;
  for (size_t j = 0; j < inputs.kinds.size(); ++j) {
    if (inputs.kinds[j] != InputKind::kDate) continue;
    std::vector<double> times(inputs.rows());
    for (size_t i = 0; i < times.size(); ++i) times[i] = inputs.cells(i, j);
    const double dependence = serial_dependence(times, targets, are_classes);
    if (dependence <= most) continue;
    most = dependence;
    found = j;
  }
  return found;
}

}  // namespace granulearn
