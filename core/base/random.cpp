#include "base/random.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace granulearn {

double Random::exponential() { return -std::log(1 - uniform()); }

double Random::normal() {  // Box-Muller
  const double radius = std::sqrt(2 * exponential());
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

std::vector<size_t> Random::sample(size_t total, size_t count) {
  std::vector<size_t> items = indices(total);
  count = std::min(count, total);
  for (size_t i = 0; i < count; ++i) std::swap(items[i], items[i + below(total - i)]);
  items.resize(count);
  return items;
}

std::vector<size_t> indices(size_t count) {
  std::vector<size_t> items(count);
  std::iota(items.begin(), items.end(), size_t{0});
  return items;
}

}  // namespace granulearn
