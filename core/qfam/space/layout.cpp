#include "qfam/space/layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/random.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"
#include "prep/calendar.hpp"
#include "prep/target_encoding.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// Medians, knots and screening come from this many of a column's values at most.
constexpr size_t kSampledValues = 4096;
/// The most categories that get an axis each without fitted axes.
constexpr size_t kPaperOneHot = 64;
/// Only so many of the commonest classes are considered for axes of class rates.
constexpr size_t kRateClasses = 16;

/// Notes a column's cells, and gives a sample of its numbers, in rising order.
std::vector<double> survey(std::span<const double> cells, InputKind kind, Column& column,
                           size_t most, Random random) {
  std::vector<double> values;
  std::vector<double> counts;
  size_t seen = 0;
  for (const double value : cells) {
    if (std::isnan(value)) continue;
    column.note(kind, value);
    if (column.is_category()) {
      if (counts.size() < column.learned.size()) counts.resize(column.learned.size());
      if (column.knows(value)) counts[static_cast<size_t>(value)] += 1;
    } else if (++seen <= most) {
      values.push_back(value);
    } else if (const size_t slot = random.below(seen); slot < most) {
      values[slot] = value;
    }
  }
  if (kind == InputKind::kText || std::isnan(column.fill)) return {};
  if (values.empty()) values.push_back(column.fill);
  values = sorted(std::move(values));
  column.fill = values[values.size() / 2] + 0.0;  // Never -0.
  if (sum(counts) > 0) column.fill = static_cast<double>(first_greatest(counts));
  return values;
}

void add_axis(Layout& layout, Axis axis, double weight, Rate rate = {}) {
  layout.space.axes.push_back(std::move(axis));
  layout.weights.push_back(weight);
  layout.rates.push_back(std::move(rate));
}

/// Plain min-max.
Axis straight_scale(size_t input, const Column& column) {
  if (column.low == column.high) return {.input = input, .knots = {column.low}, .places = {0}};
  return {.input = input, .knots = {column.low, column.high}, .places = {0, 1}};
}

/// The mean of the min-max value and the rank. Outliers are left beyond the knots, where the scale
/// is logarithmic, so that they take no room from the other values.
Axis blended_scale(size_t input, const Column& column, const std::vector<double>& rising) {
  std::vector<double> distinct = rising;
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  const double low = distinct[(distinct.size() + 6) / 10];
  const double high = distinct[(distinct.size() - 1) * 9 / 10];
  const double fence = 3 * (high - low);
  if (fence > 0) {
    std::erase_if(distinct, [&](double x) { return x < low - fence || x > high + fence; });
  }
  // Knots follow the rows, and also the distinct values, for columns that are mostly one value.
  std::vector<double> knots;
  for (size_t k = 0; k <= tuning::kKnots; ++k) {
    knots.push_back(distinct[k * (distinct.size() - 1) / tuning::kKnots]);
    const double value = rising[k * (rising.size() - 1) / tuning::kKnots];
    knots.push_back(std::clamp(value, distinct.front(), distinct.back()));
  }
  knots = sorted(std::move(knots));
  knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
  const auto rank = [&](double value) {
    const auto [from, to] = std::equal_range(rising.begin(), rising.end(), value);
    return static_cast<double>((from - rising.begin()) + (to - rising.begin()));
  };
  Axis axis{.input = input, .knots = knots, .places = {0}};
  const double ranks = rank(knots.back()) - rank(knots.front());
  const double range = half_gap(knots.front(), knots.back());
  for (size_t k = 1; k < knots.size(); ++k) {
    const double by_rank = (rank(knots[k]) - rank(knots.front())) / ranks;
    const double by_value = range > 0 ? half_gap(knots.front(), knots[k]) / range : by_rank;
    axis.places.push_back((by_rank + by_value) / 2);
  }
  // A knot is one row's cell, so a short number near it takes its place.
  for (size_t k = 0; k < knots.size(); ++k) {
    const auto room = [&](size_t piece) {
      if (knots.size() == 1) return std::abs(knots[0]) / 8;
      piece = std::clamp<size_t>(piece, 1, knots.size() - 1);
      return half_gap(knots[piece - 1], knots[piece]) / 4;
    };
    axis.knots[k] = column.simplest(knots[k] - room(k), knots[k] + room(k + 1));
  }
  return axis;
}

Axis levels_axis(size_t input, const Column& column, double other) {
  Axis axis{.input = input, .kind = Axis::Kind::kLevels, .other = other};
  for (const std::uint8_t learned : column.learned)
    axis.places.push_back(learned != 0 ? 0 : kMissing);
  return axis;
}

/// Axes that keep every category apart from every other: one each, or one for each binary digit
/// of their numbers when they are more than `most`.
void add_identity_axes(Layout& layout, size_t input, size_t most, double weight) {
  const Column& column = layout.space.columns[input];
  std::vector<size_t> codes;
  for (size_t code = 0; code < column.learned.size(); ++code) {
    if (column.learned[code] != 0) codes.push_back(code);
  }
  const bool one_hot = codes.size() <= most;
  const size_t axes =
      one_hot ? codes.size() : static_cast<size_t>(std::bit_width(codes.size() - 1));
  for (size_t a = 0; a < std::max<size_t>(axes, 1); ++a) {
    Axis axis = levels_axis(input, column, one_hot ? 0 : 0.5);
    for (size_t k = 0; k < codes.size(); ++k) {
      axis.places[codes[k]] = (one_hot ? k == a : ((k >> a) & 1U) != 0) ? 1 : 0;
    }
    add_axis(layout, std::move(axis), one_hot ? weight : weight / 2);
  }
}

/// Target encoding: axes that put categories with like class rates near each other, for the classes
/// whose rates differ most.
void add_rate_axes(Layout& layout, const TrainingSet& set, size_t input,
                   std::span<const double> codes) {
  std::vector<size_t> labels = descending_order_of(set.class_rows);
  labels.resize(labels.size() == 2 ? 1 : std::min(labels.size(), kRateClasses));
  std::vector<TargetEncoding> encodings;
  std::vector<float> is_own(set.rows());
  for (const size_t label : labels) {
    for (size_t i = 0; i < set.rows(); ++i) is_own[i] = set.label(i) == label ? 1 : 0;
    encodings.emplace_back(codes, is_own, tuning::kRatePrior);
  }
  const auto covariance = [&](size_t a, size_t b) {
    const TargetEncoding& first = encodings[a];
    const TargetEncoding& second = encodings[b];
    double total = 0;
    for (size_t code = 0; code < first.levels(); ++code) {
      total += first.counts()[code] * (first.score(code) - first.overall()) *
               (second.score(code) - second.overall());
    }
    return total;
  };
  std::vector<double> variances(labels.size());
  for (size_t k = 0; k < labels.size(); ++k) variances[k] = covariance(k, k);
  std::vector<size_t> chosen;
  for (const size_t k : descending_order_of(variances)) {
    // Beside a chosen class, one adds nothing if its rates vary a twentieth as much, or if their
    // squared correlation is above 3/4.
    const auto is_echo = [&](size_t earlier) {
      const double shared = covariance(earlier, k);
      return variances[k] < variances[earlier] / 20 ||
             shared * shared > 0.75 * variances[earlier] * variances[k];
    };
    if (chosen.size() < tuning::kRateAxes && std::ranges::none_of(chosen, is_echo)) {
      chosen.push_back(k);
    }
  }
  for (const size_t k : chosen) {
    const TargetEncoding& encoding = encodings[k];
    Rate rate{.label = static_cast<int>(labels[k])};
    double low = encoding.overall();
    double high = low;
    for (size_t code = 0; code < encoding.levels(); ++code) {
      low = std::min(low, encoding.score(code));
      high = std::max(high, encoding.score(code));
    }
    if (high - low < 1e-6) continue;
    // In 256ths, thousands of places compress to about a byte each.
    const auto place = [&](double score) {
      return std::round(256 * (score - low) / (high - low)) / 256;
    };
    Axis axis = levels_axis(input, layout.space.columns[input], place(encoding.overall()));
    for (size_t code = 0; code < encoding.levels(); ++code) {
      axis.places[code] += place(encoding.score(code));
      for (const double own : {0.0, 1.0}) {
        const double shift = encoding.score_without(code, 1, own) - encoding.score(code);
        rate.shifts.push_back(static_cast<float>(std::clamp(shift / (high - low), -1.0, 1.0)));
      }
    }
    add_axis(layout, std::move(axis), 1 / static_cast<double>(chosen.size()), std::move(rate));
  }
}

void add_fitted_axes(Layout& layout, const TrainingSet& set, const Plan& plan, size_t input,
                     std::span<const double> cells, const std::vector<double>& rising) {
  Column& column = layout.space.columns[input];
  const auto levels = static_cast<size_t>(std::ranges::count(column.learned, 1));
  if (!column.is_category()) {
    add_axis(layout, blended_scale(input, column, rising), 1);
    column.round_range();
    column.fill = std::clamp(column.simplest(quantile(rising, 0.48), quantile(rising, 0.52)),
                             column.low, column.high);
    if (column.kind == InputKind::kDate && plan.calendar) {
      for (const Cycle cycle : cycles_in(rising)) {
        Axis wave{.input = input, .kind = Axis::Kind::kCycle};
        wave.part = 2 * static_cast<std::uint8_t>(cycle);
        add_axis(layout, wave, tuning::kCycleWeight);
        ++wave.part;
        add_axis(layout, wave, tuning::kCycleWeight);
      }
    }
  } else if (levels <= 2) {
    add_identity_axes(layout, input, 1, 2 * tuning::kTwoLevelWeight);
  } else {
    add_rate_axes(layout, set, input, cells);
    if (levels <= tuning::kMostIdentities) {
      add_identity_axes(layout, input, tuning::kOneHot, tuning::kIdentityWeight);
    }
  }
  const auto blanks = std::ranges::count_if(cells, [](double cell) { return std::isnan(cell); });
  if (static_cast<size_t>(blanks) > set.rows() / 200) {
    add_axis(layout, {.input = input, .kind = Axis::Kind::kBlank}, tuning::kBlankWeight);
  }
}

/// Sets the spread of an axis, and gives how many standard deviations its class means differ by
/// beyond what chance would give (a one-way analysis of variance).
double measure(Layout& layout, const TrainingSet& set, size_t axis, std::span<const size_t> rows) {
  std::vector<double> sums(set.classes());
  std::vector<double> counts(set.classes());
  double squares = 0;
  for (const size_t row : rows) {
    const double place = layout.place(set, axis, row) + layout.unlearned_shift(set, axis, row);
    sums[set.label(row)] += place;
    counts[set.label(row)] += 1;
    squares += place * place;
  }
  const auto count = static_cast<double>(rows.size());
  const double centre = sum(sums) * sum(sums) / count;
  const double variance = std::max(squares - centre, 0.0) / count;
  layout.spreads.push_back(std::sqrt(variance));
  double between = -centre;
  for (size_t label = 0; label < sums.size(); ++label) {
    if (counts[label] > 0) between += sums[label] * sums[label] / counts[label];
  }
  // Chance gives a chi-square, whose root has a deviation of about 1 / sqrt(2).
  const double chi = std::sqrt(std::max(between, 0.0) / (variance + 1e-12));
  return std::numbers::sqrt2 * (chi - std::sqrt(static_cast<double>(set.classes() - 1)));
}

/// Keeps the axes of a wide table that tell the classes apart by themselves. Of n useless ones the
/// best scores about sqrt(2 ln n). Those below that would look useful on the very rows that chose
/// them, so only a few are kept.
void screen(Layout& layout, std::span<const double> scores) {
  constexpr size_t kFewest = 4;
  const double chance = std::sqrt(2 * logarithm(static_cast<double>(scores.size())));
  std::vector<std::uint8_t> stays(scores.size());
  for (size_t rank = 0; const size_t axis : descending_order_of(scores)) {
    stays[axis] = rank < kFewest || (rank < tuning::kMostAxes && scores[axis] > chance) ? 1 : 0;
    ++rank;
  }
  Layout kept{.space = {.columns = std::move(layout.space.columns)}};
  for (size_t a = 0; a < stays.size(); ++a) {
    if (stays[a] == 0) continue;
    add_axis(kept, std::move(layout.space.axes[a]), layout.weights[a], std::move(layout.rates[a]));
    kept.spreads.push_back(layout.spreads[a]);
  }
  layout = std::move(kept);
}

}  // namespace

double Layout::unlearned_shift(const TrainingSet& set, size_t axis, size_t row) const {
  const Rate& rate = rates[axis];
  if (rate.label < 0) return 0;
  const double code = set.inputs.cells(row, space.axes[axis].input);
  if (!(code >= 0)) return 0;
  return rate.shifts[(2 * static_cast<size_t>(code)) + (set.labels[row] == rate.label ? 1 : 0)];
}

Task<Layout> lay_out(const TrainingSet& set, const Plan& plan, std::uint32_t seed) {
  const size_t inputs = set.inputs.kinds.size();
  Layout layout{
      .space = {.columns = {set.columns.begin(), set.columns.end()}, .linear = !plan.fitted_axes}};
  layout.space.columns.resize(inputs);
  std::vector<double> cells(set.rows());
  for (size_t input = 0; input < inputs; ++input) {
    co_await Progress{0.8 * share_of(input, inputs)};
    Column& column = layout.space.columns[input];
    for (size_t i = 0; i < set.rows(); ++i) cells[i] = set.inputs.cells(i, input);
    const std::vector<double> rising =
        survey(cells, set.inputs.kinds[input], column,
               plan.fitted_axes ? kSampledValues / 2 : kSampledValues, Random(seed, input));
    if (rising.empty()) continue;
    if (plan.fitted_axes) {
      add_fitted_axes(layout, set, plan, input, cells, rising);
    } else if (column.is_category()) {
      add_identity_axes(layout, input, kPaperOneHot, 1);
    } else {
      add_axis(layout, straight_scale(input, column), 1);
    }
  }
  const size_t digits = set.sketches.rows() > 0 ? std::bit_width(set.classes() - 1) : 0;
  for (size_t part = 0; part < std::min(digits, kSketch); ++part) {
    add_axis(layout, {.kind = Axis::Kind::kScore, .part = static_cast<std::uint8_t>(part)}, 1);
  }
  // With nothing to go by, all rows fall on one point.
  if (layout.weights.empty()) add_axis(layout, {.kind = Axis::Kind::kBlank}, 1);
  if (!plan.fitted_axes) co_return layout;

  const bool is_wide = layout.weights.size() > tuning::kMostAxes;
  const std::vector<size_t> rows =
      Random(seed, 6ULL << 32U).sample(set.rows(), is_wide ? kSampledValues : 1024);
  std::vector<double> scores;
  for (size_t axis = 0; axis < layout.weights.size(); ++axis) {
    co_await Progress{0.8 + (0.2 * share_of(axis, layout.weights.size()))};
    scores.push_back(measure(layout, set, axis, rows));
  }
  if (is_wide) screen(layout, scores);
  co_return layout;
}

}  // namespace granulearn::qfam
