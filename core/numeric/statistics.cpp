#include "numeric/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace granulearn {

double sum(std::span<const double> values) {
  double all = 0;
  for (const double value : values) all += value;
  return all;
}

double mean(std::span<const double> values) {
  return values.empty() ? 0 : sum(values) / static_cast<double>(values.size());
}

std::vector<double> sorted(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::sort(values.begin(), values.end());
  return values;
}

std::vector<size_t> order_of(std::span<const double> keys) {
  std::vector<size_t> order = indices(keys.size());
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    if (keys[a] < keys[b] || keys[b] < keys[a]) return keys[a] < keys[b];
    // NaN goes last, which keeps the order strict.
    return std::isnan(keys[a]) == std::isnan(keys[b]) ? a < b : std::isnan(keys[b]);
  });
  return order;
}

std::vector<size_t> descending_order_of(std::span<const double> keys) {
  std::vector<double> negated(keys.begin(), keys.end());
  for (double& key : negated) key = -key;
  return order_of(negated);
}

size_t first_greatest(std::span<const double> values) {
  return static_cast<size_t>(std::ranges::max_element(values) - values.begin());
}

double median(std::vector<double> values) {
  values = sorted(std::move(values));
  return values.empty() ? NAN : quantile(values, 0.5);
}

double quantile(std::span<const double> rising, double share) {
  const double position = share * static_cast<double>(rising.size() - 1);
  const auto below = static_cast<size_t>(position);
  const size_t above = std::min(below + 1, rising.size() - 1);
  return std::lerp(rising[below], rising[above], position - static_cast<double>(below));
}

}  // namespace granulearn
