#include "numeric/statistics.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/random.hpp"

namespace granulearn {
namespace {

/// Up to so many keys, insertion is faster than counting 256 digits.
constexpr size_t kMostInserted = 48;

/// A whole number that orders as `key` does, with -0 equal to 0 and NaN last. Negation keeps the
/// trailing zeros of a short number, so that the sort can skip those bytes.
std::uint64_t rank_of(double key) {
  constexpr std::uint64_t kZero = std::uint64_t{1} << 63U;
  if (std::isnan(key)) return std::uint64_t{0xFFF8} << 48U;
  const auto size = std::bit_cast<std::uint64_t>(std::abs(key));
  return key < 0 ? kZero - size : kZero + size;
}

}  // namespace

double sum(std::span<const double> values) {
  double all = 0;
  for (const double value : values) all += value;
  return all;
}

double mean(std::span<const double> values) {
  return values.empty() ? 0 : sum(values) / static_cast<double>(values.size());
}

std::vector<double> sorted(std::vector<double> values) {
  std::vector<double> rising(values.size());
  double* end = rising.data();
  for (const size_t i : order_of(values)) {
    if (!std::isnan(values[i])) *end++ = values[i];
  }
  rising.resize(end - rising.data());
  return rising;
}

// A radix sort, from the last byte of the keys to the first. It has no branch that depends on their
// order, which makes it several times faster than std::sort, and it is smaller in the download.
std::vector<size_t> order_of(std::span<const double> keys) {
  const size_t count = keys.size();
  std::vector<size_t> order = indices(count);
  std::vector<std::uint64_t> ranks(count);
  std::uint64_t varying = 0;
  for (size_t i = 0; i < count; ++i) {
    ranks[i] = rank_of(keys[i]);
    varying |= ranks[i] ^ ranks[0];
  }
  if (count <= kMostInserted) {
    for (size_t i = 1; i < count; ++i) {
      size_t at = i;
      for (; at > 0 && ranks[i] < ranks[order[at - 1]]; --at) order[at] = order[at - 1];
      order[at] = i;
    }
    return order;
  }
  std::vector<size_t> next(count);
  for (unsigned shift = 0; shift < 64; shift += 8) {
    if (static_cast<std::uint8_t>(varying >> shift) == 0) continue;
    const auto digit = [&](size_t i) { return static_cast<std::uint8_t>(ranks[i] >> shift); };
    std::array<size_t, 256> places{};
    for (size_t i = 0; i < count; ++i) ++places[digit(i)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), size_t{0});
    for (const size_t i : order) next[places[digit(i)]++] = i;
    order.swap(next);
  }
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
