#include "prep/calendar.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/inputs.hpp"

namespace granulearn {

double period_of(Cycle cycle) {
  static constexpr std::array<double, 3> kDays = {1, 7, 365.2425};
  return kDays[static_cast<size_t>(cycle)] * kDay;
}

double phase_of(Cycle cycle, double date) {
  // 1 January 1970 was a Thursday, three days into its week.
  const double since = cycle == Cycle::kWeek ? date + (3 * kDay) : date;
  const double period = period_of(cycle);
  return std::max(since - (std::floor(since / period) * period), 0.0) / period;
}

std::vector<Cycle> cycles_in(std::span<const double> rising, double turns) {
  // The least movement that counts, as a share of each cycle: more than the hour by which summer
  // time shifts a midnight, most of a day, and a fortnight.
  static constexpr std::array<double, 3> kLeastMove = {1.5 / 24, 0.9 / 7, 14.0 / 365};
  std::vector<Cycle> cycles;
  for (const Cycle cycle : {Cycle::kDay, Cycle::kWeek, Cycle::kYear}) {
    if (rising.empty() || rising.back() - rising.front() < turns * period_of(cycle)) break;
    const double first = phase_of(cycle, rising.front());
    const auto has_moved = [&](double date) {
      const double apart = std::abs(phase_of(cycle, date) - first);
      return std::min(apart, 1 - apart) > kLeastMove[static_cast<size_t>(cycle)];
    };
    if (std::ranges::any_of(rising, has_moved)) cycles.push_back(cycle);
  }
  return cycles;
}

}  // namespace granulearn
