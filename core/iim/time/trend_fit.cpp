#include "iim/time/trend_fit.hpp"

#include <array>
#include <cmath>

#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"
#include "prep/calendar.hpp"
#include "prep/time_order.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// The rows of a stretch of time. Their errors call for the level `errors / slopes`.
struct Knot {
  double date = 0;
  double errors = 0;
  double slopes = 0;
};

/// Each knot with its neighbours added, at `decay` to the power of their distance.
std::vector<Knot> smoothed(std::span<const Knot> knots, double decay) {
  std::vector<Knot> out(knots.begin(), knots.end());
  for (const bool forward : {true, false}) {
    Knot carried;
    for (size_t i = 0; i < knots.size(); ++i) {
      const size_t k = forward ? i : knots.size() - 1 - i;
      out[k].errors += carried.errors;
      out[k].slopes += carried.slopes;
      carried.errors = decay * (carried.errors + knots[k].errors);
      carried.slopes = decay * (carried.slopes + knots[k].slopes);
    }
  }
  return out;
}

double level_of(const Knot& knot, Link link) {
  const double level = knot.errors / (knot.slopes + 1e-30);
  return link == Link::kIdentity ? level : std::clamp(level, -kLargestLinkStep, kLargestLinkStep);
}

/// The level to expect over the next `kBacktestShare` of the span: a share of a fading mean of the
/// knots, where the share and the fading are those that did best from earlier dates.
double forecast_level(std::span<const Knot> knots, Link link) {
  const auto ahead = static_cast<size_t>(kBacktestShare * static_cast<double>(knots.size())) + 1;
  double best = 0;
  double forecast = 0;
  for (const double memory : {1.0 / 64, 1.0 / 16, 1.0 / 4}) {
    const double decay = 1 - (1 / (1 + (memory * static_cast<double>(knots.size()))));
    Knot past;
    double agreement = 0;
    double squares = 1e-30;
    for (size_t k = 0; k < knots.size(); ++k) {
      past = {0, (decay * past.errors) + knots[k].errors, (decay * past.slopes) + knots[k].slopes};
      const double level = level_of(past, link);
      for (size_t later = k + 1; k >= ahead && later < std::min(knots.size(), k + 1 + ahead);
           ++later) {
        agreement += level * knots[later].errors;
        squares += level * level * knots[later].slopes;
      }
    }
    const double share = std::clamp(agreement / squares, 0.0, 1.0);
    const double gain = share * ((2 * agreement) - (share * squares));
    if (gain <= best) continue;
    best = gain;
    forecast = share * level_of(past, link);
  }
  return forecast;
}

/// Also gives each row's knot.
std::vector<Knot> knots_of(const Objective& objective, std::span<const double> dates,
                           std::vector<size_t>& knot_of) {
  const std::vector<size_t> order = order_of(dates);
  std::vector<double> rising;
  rising.reserve(order.size());
  for (const size_t row : order) rising.push_back(dates[row]);
  std::vector<size_t> ends = bin_starts(rising, kMostKnots, kFewestRows);
  ends.push_back(order.size());
  knot_of.resize(order.size());
  std::vector<Knot> knots;
  size_t start = 0;
  for (const size_t end : ends) {
    Knot knot;
    for (size_t i = start; i < end; ++i) {
      const double mean = mean_at(objective.link, objective.scores[order[i]]);
      knot.date += rising[i] / static_cast<double>(end - start);
      knot.errors += objective.y[order[i]] - mean;
      knot.slopes += slope_at(objective.link, mean);
      knot_of[order[i]] = knots.size();
    }
    knots.push_back(knot);
    start = end;
  }
  return knots;
}

/// Kernel smoothing, with the bandwidth that has the least leave-one-out error; no level at all
/// competes too. `levels` gets each row's leave-one-out level.
Polyline smooth_level(const Objective& objective, std::span<const double> dates,
                      std::span<const Knot> knots, std::span<const size_t> knot_of,
                      std::vector<float>& levels) {
  Polyline best;
  levels.assign(dates.size(), 0);
  double least = 0;
  for (const double decay : {0.98, 0.95, 0.9, 0.8, 0.6, 0.3, 0.0}) {
    const std::vector<Knot> sums = smoothed(knots, decay);
    Polyline line;
    for (const Knot& knot : sums) line.add(knot.date, level_of(knot, objective.link));
    std::vector<float> without(dates.size());
    double loss = 0;
    for (size_t row = 0; row < dates.size(); ++row) {
      const double mean = mean_at(objective.link, objective.scores[row]);
      const double slope = slope_at(objective.link, mean);
      const Knot& all = sums[knot_of[row]];
      const double level = line(dates[row]);
      const double error = objective.y[row] - mean;
      // A weighted mean without a row moves away from it by its miss times h / (H - h).
      const double left_out =
          level - ((error - (slope * level)) / std::max(all.slopes - slope, 0.01 * all.slopes));
      without[row] = static_cast<float>(level_of({0, left_out, 1}, objective.link));
      loss += without[row] * ((slope * without[row]) - (2 * error));
    }
    if (!(loss < least)) continue;
    least = loss;
    best = std::move(line);
    levels = std::move(without);
  }
  return best;
}

/// Whether a column, over `rows` in order of time, rises only in equal steps: many, or at New Year.
/// A flag that is raised once, or a price that rose twice, is an event and no clock.
bool is_clock(const Inputs& inputs, std::span<const size_t> rows, size_t time_column,
              size_t column) {
  const auto year = [](double date) { return std::floor(date / period_of(Cycle::kYear)); };
  size_t steps = 0;
  double size = 0;
  bool yearly = true;
  for (size_t k = 1; k < rows.size(); ++k) {
    const double step = inputs.cells(rows[k], column) - inputs.cells(rows[k - 1], column);
    if (step == 0) continue;
    const double before = inputs.cells(rows[k - 1], time_column);
    const double after = inputs.cells(rows[k], time_column);
    if (!(step > 0) || after == before || (steps > 0 && step != size)) return false;
    ++steps;
    size = step;
    yearly = yearly && year(after + (2 * kDay)) > year(before - (2 * kDay));
  }
  return steps > 0 && (yearly || steps >= kFewestClockSteps) && steps * kFewestRows <= rows.size();
}

}  // namespace

std::optional<size_t> series_column(const Inputs& inputs, std::span<const double> targets) {
  if (inputs.rows() < kFewestSeriesRows) return {};
  if (const std::optional<size_t> found = find_time_column(inputs, targets, false)) return found;
  for (size_t j = 0; j < inputs.kinds.size(); ++j) {
    if (inputs.kinds[j] != InputKind::kDate) continue;
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 1; i < inputs.rows(); ++i) {
      rises += inputs.cells(i, j) > inputs.cells(i - 1, j) ? 1 : 0;
      falls += inputs.cells(i, j) < inputs.cells(i - 1, j) ? 1 : 0;
    }
    if (std::min(rises, falls) == 0 && rises + falls + 1 >= kFewestSeriesRows) return j;
  }
  return {};
}

std::optional<Inputs> without_clocks(const Inputs& inputs, size_t time_column) {
  std::vector<double> dates;
  std::vector<size_t> rows;
  for (size_t i = 0; i < inputs.rows(); ++i) {
    if (std::isnan(inputs.cells(i, time_column))) continue;
    dates.push_back(inputs.cells(i, time_column));
    rows.push_back(i);
  }
  std::vector<size_t> order = order_of(dates);
  for (size_t& place : order) place = rows[place];
  std::optional<Inputs> out;
  for (size_t j = 0; j < inputs.kinds.size(); ++j) {
    if (j == time_column || inputs.kinds[j] != InputKind::kNumber) continue;
    if (!is_clock(inputs, order, time_column, j)) continue;
    if (!out) out = inputs;
    for (size_t i = 0; i < inputs.rows(); ++i) out->cells(i, j) = kMissing;
  }
  return out;
}

Task<Slope> fit_slope(const Objective& objective, size_t rows, PolynomialFit fit) {
  const Grid<float>& x = *objective.x;
  const auto time = static_cast<std::uint32_t>(x.columns() - 1);
  Polynomial flat = std::move(fit.polynomial);
  std::erase_if(flat.terms, [&](const Term& t) { return t.first == time || t.second == time; });
  Polynomial sloped = flat;
  sloped.terms.push_back({time});
  std::vector<double> times(rows);
  for (size_t i = 0; i < rows; ++i) times[i] = x(i, time);
  const std::vector<size_t> order = order_of(times);
  const auto part = [&](double from, double to) {
    const auto first = static_cast<size_t>(from * static_cast<double>(rows));
    const auto last = static_cast<size_t>(std::min(to, 1.0) * static_cast<double>(rows));
    return std::span(order).subspan(first, last - first);
  };

  // The candidates carry on none, half or all of the slope; the last has no slope in the past.
  constexpr std::array<double, 3> kCarried = {0, 0.5, 1};
  std::vector<double> gains(kCarried.size() + 1);
  for (const double origin : {0.5, 0.625, 0.75, 0.875}) {
    const std::span<const size_t> past = part(0, origin);
    if (past.empty()) continue;
    flat = co_await refit(objective, past, flat.terms, fit.ridge).during(0, 0);
    sloped = co_await refit(objective, past, sloped.terms, fit.ridge).during(origin, origin);
    for (const size_t row : part(origin, origin + kBacktestShare)) {
      const double rise = sloped.terms.back().weight * (times[row] - times[past.back()]);
      for (size_t k = 0; k < kCarried.size(); ++k) {
        gains[k] -= objective.loss(
            row, static_cast<float>(sloped(x.row(row)) - ((1 - kCarried[k]) * rise)));
      }
      gains.back() -= objective.loss(row, static_cast<float>(flat(x.row(row))));
    }
  }
  const size_t best = first_greatest(gains);
  if (best == kCarried.size()) co_return Slope{};
  sloped = co_await refit(objective, order, sloped.terms, fit.ridge).during(1, 1);
  co_return Slope{sloped.terms.back().weight, kCarried[best] * sloped.terms.back().weight};
}

bool has_slow_feature(const Grid<float>& x, const Features& features,
                      std::span<const double> dates) {
  std::vector<double> values(std::min(dates.size(), kProfileRows));
  for (size_t j = 0; j < features.size(); ++j) {
    const Feature& feature = features[j];
    const bool is_cycle =
        feature.kind == Feature::Kind::kSine || feature.kind == Feature::Kind::kCosine;
    if (is_cycle && feature.parameter <= period_of(Cycle::kWeek)) continue;
    for (size_t i = 0; i < values.size(); ++i) values[i] = x(i, j);
    if (serial_dependence(dates.first(values.size()), values, false) > 0) return true;
  }
  return false;
}

TrendFit fit_trend(const Objective& objective, std::span<const double> dates, const Feature& date,
                   Slope slope) {
  TrendFit out{.trend = {.column = date.column, .first = date.least, .last = date.most}};
  std::vector<size_t> knot_of;
  const std::vector<Knot> knots = knots_of(objective, dates, knot_of);
  const Polyline level = smooth_level(objective, dates, knots, knot_of, out.levels);

  const auto& [column, unused, first, last] = out.trend;
  const double span = last - first;
  const auto line = [&](double at) {
    const double held = std::clamp(at, first, last);
    return ((slope.past * (held - date.centre)) + (slope.future * (at - held))) / date.scale;
  };
  Polyline& curve = out.trend.curve;
  for (const double at : {first - (kLongestForecast * span), first})
    curve.add(at, line(at) + level(first));
  for (const double at : level.xs) curve.add(at, line(at) + level(at));
  curve.add(last, line(last) + level(last));
  const double forecast = level.xs.empty() ? 0 : forecast_level(knots, objective.link);
  for (const double at : {last + (kLevelFade * span), last + (kLongestForecast * span)})
    curve.add(at, line(at) + forecast);

  double squares = 0;
  for (const double y : level.ys) squares += y * y / static_cast<double>(level.ys.size());
  const double dropped = std::abs(slope.past - slope.future) * kBacktestShare * span / date.scale;
  out.drift = std::sqrt(squares + (dropped * dropped));
  return out;
}

}  // namespace granulearn::iim
