// The hour, the weekday and the season of a date.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace granulearn {

enum class Cycle : std::uint8_t { kDay, kWeek, kYear };

/// In milliseconds. The year is the Gregorian mean of 365.2425 days.
[[nodiscard]] double period_of(Cycle cycle);

/// How far through its cycle a date is, from 0 to below 1, in UTC. The day starts at midnight, the
/// week on Monday and the year, to within a day, on 1 January. NaN for a missing date.
[[nodiscard]] double phase_of(Cycle cycle, double date);

/// The cycles that rows with these dates can teach: those that they go round at least `turns` times
/// and within which they move, as dates that are all at midnight do not within the day. `rising` is
/// a sorted sample.
[[nodiscard]] std::vector<Cycle> cycles_in(std::span<const double> rising, double turns = 1.5);

}  // namespace granulearn
