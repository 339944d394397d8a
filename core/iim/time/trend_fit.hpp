// The trend of a time series: a slope that is fitted beside the polynomial, and a level that
// follows what the whole model leaves. Each is carried forward as far as it was worth carrying
// forward from earlier dates (rolling-origin evaluation).
//
// L. J. Tashman (2000), "Out-of-sample tests of forecasting accuracy: an analysis and review",
// International Journal of Forecasting 16(4).
#pragma once

#include <optional>

#include "base/task.hpp"
#include "iim/objective.hpp"
#include "iim/polynomial/selection.hpp"
#include "iim/time/trend.hpp"

namespace granulearn::iim {

/// The date column that makes the rows a time series: one whose neighbours have like targets, or
/// else one that the rows are sorted by.
[[nodiscard]] std::optional<size_t> series_column(const Inputs& inputs,
                                                  std::span<const double> targets);

/// `inputs` without the columns that only mark the passing of time in a few steps, such as a year,
/// or nothing if there are none. Paired with a month, such a column says no more than the date
/// does, and the next pair is always one that no row has had.
[[nodiscard]] std::optional<Inputs> without_clocks(const Inputs& inputs, size_t time_column);

/// In units of the score, for each standard unit of time.
struct Slope {
  double past = 0;
  double future = 0;
};

/// The last feature of `objective` is the time, and `fit` has been chosen with it. The first `rows`
/// are used.
Task<Slope> fit_slope(const Objective& objective, size_t rows, PolynomialFit fit);

/// Whether any feature changes slowly with the date, as the weather or the season does. The level
/// would take such a feature's effect for its own, and could not carry it forward.
[[nodiscard]] bool has_slow_feature(const Grid<float>& x, const Features& features,
                                    std::span<const double> dates);

struct TrendFit {
  Trend trend;
  /// By row: the level at its date, had the row not been there.
  std::vector<float> levels;
  /// What the rows suggest for `Intervals::drift`, without a test on later rows.
  double drift = 0;
};

/// The scores of `objective` are those of the whole model, slope included. `date` reads the time.
[[nodiscard]] TrendFit fit_trend(const Objective& objective, std::span<const double> dates,
                                 const Feature& date, Slope slope);

}  // namespace granulearn::iim
