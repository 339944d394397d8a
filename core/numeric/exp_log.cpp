#include "numeric/exp_log.hpp"

#include <numbers>

namespace granulearn {

using lanes::greatest;
using lanes::least;

double exponential(double x) {
  // e^x = 2^n e^r with |r| <= ln(2) / 2, and e^r by its Pade approximant of order 5.
  constexpr double kRounder = 0x1.8p52;
  x = least(greatest(x, -700.0), 700.0);
  const double rounded = (x * std::numbers::log2e) + kRounder;
  const double r = x - ((rounded - kRounder) * std::numbers::ln2);
  const double s = r * r;
  const double even = 30240 + (s * (3360 + (s * 30)));
  const double odd = r * (15120 + (s * (420 + s)));
  const std::uint64_t twos = (std::bit_cast<std::uint64_t>(rounded) + 1023) << 52U;
  return (even + odd) / (even - odd) * std::bit_cast<double>(twos);
}

double logarithm(double x) {
  // x = 2^n m with m from sqrt(1/2) to sqrt(2), and ln(m) = 2 artanh((m - 1) / (m + 1)) by its
  // series.
  constexpr auto kRootHalf = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const std::int64_t n = static_cast<std::int64_t>(bits - kRootHalf) >> 52U;
  const auto m = std::bit_cast<double>(bits - (static_cast<std::uint64_t>(n) << 52U));
  const double z = (m - 1) / (m + 1);
  const double s = z * z;
  const double low = 2 + (s * (2.0 / 3 + (s * (2.0 / 5 + (s * (2.0 / 7))))));
  const double high = 2.0 / 9 + (s * (2.0 / 11 + (s * (2.0 / 13 + (s * (2.0 / 15))))));
  return (static_cast<double>(n) * std::numbers::ln2) + (z * (low + ((s * s) * (s * s) * high)));
}

void softmax(std::span<double> values) {
  double top = -HUGE_VAL;
  for (const double value : values) top = greatest(top, value);
  double all = 0;
  for (double& value : values) all += value = exponential(value - top);
  for (double& value : values) value /= all;
}

}  // namespace granulearn
