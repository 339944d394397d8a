// A fit from start to end: features, polynomial, folds, trend and intervals.
#include "iim/fit.hpp"

#include <cassert>
#include <cmath>

#include "iim/cross_fit.hpp"
#include "iim/growth/box_growth.hpp"
#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

struct Source {
  const Inputs& inputs;
  std::span<const double> targets;
  std::optional<size_t> time_column;
};

/// Gives the first `count` rows of `objective` the scores of the finished model.
Task<> rescore(const Iim& model, const Inputs& inputs, const Encoding& encoding, size_t count,
               Objective& objective) {
  for (size_t i = 0; i < count; ++i) {
    objective.scores[i] += static_cast<float>(model.scores(inputs.row(encoding.order[i])).sum());
    if (i % (kRowsPerPause / 4) == 0) co_await Progress{share_of(i, count)};
  }
}

/// The shift of all scores at which the predictions for the first `count` rows add up to their
/// targets. Bounds, a link and the mean of several folds' scores each move the total a little.
double balancing_shift(const Target& target, const Objective& objective, size_t count) {
  double shift = 0;
  for (size_t round = 0; round < 2; ++round) {
    double errors = 0;
    double slopes = 1e-30;
    for (size_t i = 0; i < count; ++i) {
      const double mean = mean_at(target.link, objective.scores[i] + shift);
      errors += objective.y[i] - target.standard(target.value_of(mean));
      slopes += slope_at(target.link, mean);
    }
    shift += std::clamp(errors / slopes, -kLargestLinkStep, kLargestLinkStep);
  }
  return shift;
}

Task<> calibrate(const GlobalFit& global, CrossFit& folds, const Plan& plan, size_t distinct,
                 Iim& model) {
  const Target& target = model.target;
  const auto error_at = [&](size_t row, double score) {
    return global.y[row] - target.standard(target.value_of(mean_at(target.link, score)));
  };
  Report& report = model.report;
  double squares = 0;
  double global_squares = 0;
  for (size_t k = 0; k < folds.held.size(); ++k) {
    HeldRow& held = folds.held[k];
    held.error = error_at(held.row, held.score);
    if (!held.calibrates) continue;
    const double global_error = error_at(held.row, folds.globals[k]);
    squares += held.error * held.error;
    global_squares += global_error * global_error;
    ++report.calibration_rows;
  }
  report.error = target.scale * std::sqrt(squares / static_cast<double>(report.calibration_rows));
  report.global_error =
      target.scale * std::sqrt(global_squares / static_cast<double>(report.calibration_rows));

  Intervals& intervals = model.calibration;
  const std::vector<size_t> inputs = descending_order_of(folds.relevance);
  if (plan.spread)
    intervals.spread = co_await fit_spread(global.x, folds.held, inputs).during(0, 0.7);
  intervals.quantiles = fit_quantiles(global.x, folds.held, intervals.spread);
  Random random(plan.options.seed, 2);
  intervals.novelty =
      co_await fit_novelty(global.x, distinct, folds.relevance, random).during(0.7, 1);
}

Task<Iim> fit_rows(const Source& table, std::vector<size_t> chosen, const Plan& plan,
                   Notes& notes) {
  const Inputs& inputs = table.inputs;
  const Encoding encoding = co_await plan_encoding(inputs, table.targets, std::move(chosen),
                                                   table.time_column, plan, notes)
                                .during(0, 0.05);
  GlobalFit global;
  co_await fit_global(inputs, encoding, plan, table.time_column.has_value(), global)
      .during(0.05, 0.15);
  const size_t rows = global.x.rows();
  std::vector<double> dates(global.date ? rows : 0);
  for (size_t i = 0; global.date && i < rows; ++i)
    dates[i] = global.date->read(inputs.cells(encoding.order[i], global.date->column));

  const bool has_trend = global.date && global.date->most - global.date->least >= 1;
  Objective whole = global.objective();
  if (has_trend && !has_slow_feature(global.x, global.features, dates)) {
    // A wandering level is noise to the stages that follow, so they are spared it.
    Objective first = whole;
    co_await add_scores(global.fit.polynomial, first).during(0.15, 0.15);
    global.levels = fit_trend(first, dates, *global.date, global.slope).levels;
  }

  Iim model;
  model.options = plan.options;
  model.features = global.features;
  model.target = global.target;
  model.polynomial = global.fit.polynomial;
  model.report.rows = encoding.size();
  CrossFit folds =
      co_await cross_fit(inputs, encoding, global, dates, plan, model).during(0.15, 0.92);

  if (has_trend) {
    co_await rescore(model, inputs, encoding, rows, whole).during(0.92, 0.96);
    TrendFit fit = fit_trend(whole, dates, *global.date, global.slope);
    model.trend = std::move(fit.trend);
    model.calibration.drift = fit.drift;
    for (size_t k = 0; k < folds.held.size(); ++k) {
      const size_t row = folds.held[k].row;
      const double change = fit.levels[row] - (global.levels.empty() ? 0 : global.levels[row]);
      folds.held[k].score += change;
      folds.globals[k] += change;
    }
  } else if (model.target.link != Link::kIdentity) {
    const size_t count = std::min(rows, kBalancedRows);
    co_await rescore(model, inputs, encoding, count, whole).during(0.92, 0.96);
    if (model.report.folds > 1) {
      std::vector<Box> boxes = model.boxes.list();
      mend_strongest(boxes, count, whole);
      model.boxes = Boxes(std::move(boxes));
    }
    model.polynomial.constant += balancing_shift(model.target, whole, count);
  }
  co_await calibrate(global, folds, plan, std::min(encoding.distinct, rows), model).during(0.96, 1);
  co_return model;
}

/// How a model of the earlier rows of a time series did on the later ones.
struct Backtest {
  double error = 0;  ///< The sum of the errors' sizes.
  double drift = 0;  ///< The least at which its 90% intervals held, in `Target::score_unit`s.
  double width = 0;  ///< The same for a typical row, in the target's units.
  Link link = Link::kIdentity;
};

Task<Backtest> backtest(const Source& table, size_t column, const Plan& plan) {
  std::vector<double> dates(table.inputs.rows());
  for (size_t i = 0; i < dates.size(); ++i) dates[i] = table.inputs.cells(i, column);
  const double origin = quantile(sorted(dates), 1 - kBacktestShare);
  std::vector<size_t> earlier;
  std::vector<size_t> later;
  for (size_t i = 0; i < dates.size(); ++i) (dates[i] > origin ? later : earlier).push_back(i);
  Random(plan.options.seed, 3).shuffle(later);
  later.resize(std::min(later.size(), kProfileRows / 2));

  Notes unused;
  Iim model = co_await fit_rows(table, std::move(earlier), plan, unused).during(0, 0.95);
  double low = 0;
  double high = model.target.link == Link::kIdentity ? 16 : 4;
  for (size_t round = 0; round < 12; ++round) {
    model.calibration.drift = (low + high) / 2;
    size_t misses = 0;
    for (const size_t row : later) {
      const auto [lower, upper] = model.interval(table.inputs.row(row), 0.9);
      misses += table.targets[row] < lower || table.targets[row] > upper ? 1 : 0;
    }
    (10 * misses > later.size() ? low : high) = model.calibration.drift;
    co_await Progress{0.95};
  }
  Backtest out{.drift = low * model.target.score_unit(),
               .width = low * model.target.typical_slope(),
               .link = model.target.link};
  for (const size_t row : later)
    out.error += std::abs(table.targets[row] - model.predict(table.inputs.row(row)));
  co_return out;
}

}  // namespace

Task<Iim> fit(const Inputs& inputs, std::span<const double> targets, Options options,
              Notes& notes) {
  assert(!targets.empty() && targets.size() == inputs.rows());
  Plan plan = plan_for(std::move(options), targets.size());
  const std::optional<size_t> time = plan.trend ? series_column(inputs, targets) : std::nullopt;
  const std::optional<Inputs> blanked = time ? without_clocks(inputs, *time) : std::nullopt;
  const Source table{blanked ? *blanked : inputs, targets, time};
  if (!time) co_return co_await fit_rows(table, indices(targets.size()), plan, notes);

  // Under a link a trend compounds, so the link must also do well on the later rows.
  Backtest test = co_await backtest(table, *time, plan).during(0, 0.3);
  const bool linked = test.link != Link::kIdentity;
  if (linked) {
    plan.link = false;
    const Backtest plain = co_await backtest(table, *time, plan).during(0.3, 0.6);
    plan.link = test.error < kLinkAllowance * plain.error;
    if (!plan.link) test = plain;
  }
  Iim model =
      co_await fit_rows(table, indices(targets.size()), plan, notes).during(linked ? 0.6 : 0.3, 1);
  // All the rows may call for a link that the earlier ones did not, or for none.
  const Target& target = model.target;
  const double drift = target.link == test.link ? test.drift / target.score_unit()
                                                : test.width / target.typical_slope();
  model.calibration.drift = std::max(model.calibration.drift, kDriftMargin * std::min(drift, 16.0));
  co_return model;
}

}  // namespace granulearn::iim
