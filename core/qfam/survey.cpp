#include "qfam/survey.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::qfam {
namespace {

/// Medians and knots come from this many of a column's values at most.
constexpr size_t kSampledValues = 4096;

/// The most categories that get an axis each.
constexpr size_t kPaperOneHot = 64;
constexpr size_t kAutoOneHot = 8;

constexpr size_t kKnots = 12;
constexpr size_t kRateAxes = 4;
/// A category's class rates start from the whole table's, counted as this many rows.
constexpr double kRatePrior = 8;

/// A further class gets no axis if its rates vary less than this share of a chosen one's, or if
/// their squared correlation is above the next.
constexpr double kFaintRates = 0.05;
constexpr double kEcho = 0.75;

/// The weights that axes start from, where a number's is 1.
constexpr double kTwoLevelWeight = 0.7;
constexpr double kIdentityWeight = 0.15;
constexpr double kBlankWeight = 0.25;

/// What one pass over a column finds.
struct Tally {
  std::vector<double> values;  ///< A sample.
  std::vector<double> counts;  ///< By code.
  size_t blanks = 0;
};

Tally tally(const Lesson& lesson, size_t input, Column& column, Random random) {
  Tally found;
  size_t seen = 0;
  for (size_t i = 0; i < lesson.rows(); ++i) {
    const double value = lesson.inputs.cells(i, input);
    if (std::isnan(value)) continue;
    column.note(lesson.inputs.kinds[input], value);
    ++seen;
    if (column.is_category()) {
      found.counts.resize(column.learned.size());
      if (column.knows(value)) found.counts[static_cast<size_t>(value)] += 1;
    } else if (seen <= kSampledValues) {
      found.values.push_back(value);
    } else if (const size_t slot = random.below(seen); slot < kSampledValues) {
      found.values[slot] = value;
    }
  }
  found.blanks = lesson.rows() - seen;
  found.counts.resize(column.learned.size());
  if (found.values.empty()) found.values.push_back(column.fill);
  const auto middle = found.values.begin() + (std::ssize(found.values) / 2);
  std::nth_element(found.values.begin(), middle, found.values.end());
  column.fill = *middle + 0.0;  // Libraries can differ in which of 0 and -0 they put there.
  const auto commonest = std::ranges::max_element(found.counts);
  if (commonest != found.counts.end() && *commonest > 0) {
    column.fill = static_cast<double>(commonest - found.counts.begin());
  }
  return found;
}

void add_axis(Survey& survey, Axis axis, double weight, Rate rate = {}) {
  survey.space.axes.push_back(std::move(axis));
  survey.weights.push_back(weight);
  survey.spreads.push_back(1);
  survey.rates.push_back(std::move(rate));
}

/// Plain min-max.
Axis straight_scale(size_t input, const Column& column) {
  if (column.low == column.high) return {.input = input, .knots = {column.low}, .places = {0}};
  return {.input = input, .knots = {column.low, column.high}, .places = {0, 1}};
}

/// The mean of the min-max value and the rank. Outliers are left beyond the knots, where the scale
/// is logarithmic, so that they take no room from the other values.
Axis blended_scale(size_t input, const std::vector<double>& rising) {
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
  for (size_t k = 0; k <= kKnots; ++k) {
    knots.push_back(distinct[k * (distinct.size() - 1) / kKnots]);
    const double value = rising[k * (rising.size() - 1) / kKnots];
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
void add_identity_axes(Survey& survey, size_t input, size_t most, double weight) {
  const Column& column = survey.space.columns[input];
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
    add_axis(survey, std::move(axis), one_hot ? weight : weight / 2);
  }
}

/// Axes that put categories with like class rates near each other, for the classes whose rates
/// differ most.
void add_rate_axes(Survey& survey, const Lesson& lesson, size_t input, const Tally& found) {
  const Column& column = survey.space.columns[input];
  Grid<double> rates(lesson.classes, found.counts.size());
  std::vector<double> priors(lesson.classes);
  for (size_t i = 0; i < lesson.rows(); ++i) {
    const auto label = static_cast<size_t>(lesson.labels[i]);
    const double value = lesson.inputs.cells(i, input);
    priors[label] += 1 / static_cast<double>(lesson.rows());
    if (column.knows(value)) rates(label, static_cast<size_t>(value)) += 1;
  }
  std::vector<double> sameness(lesson.classes);
  for (size_t label = 0; label < lesson.classes; ++label) {
    for (size_t code = 0; code < found.counts.size(); ++code) {
      double& rate = rates(label, code);
      rate = (rate + (kRatePrior * priors[label])) / (found.counts[code] + kRatePrior);
      sameness[label] -= found.counts[code] * (rate - priors[label]) * (rate - priors[label]);
    }
  }
  // A class whose rates rise and fall with those of one already chosen would add nothing.
  std::vector<size_t> labels;
  const auto product = [&](size_t a, size_t b) {
    double sum = 0;
    for (size_t code = 0; code < found.counts.size(); ++code) {
      sum += found.counts[code] * (rates(a, code) - priors[a]) * (rates(b, code) - priors[b]);
    }
    return sum;
  };
  for (const size_t label : order_of(sameness)) {
    const auto is_echo = [&](size_t chosen) {
      const double shared = product(chosen, label);
      return sameness[label] > kFaintRates * sameness[chosen] ||
             shared * shared > kEcho * sameness[chosen] * sameness[label];
    };
    if (labels.size() < kRateAxes && std::ranges::none_of(labels, is_echo)) labels.push_back(label);
  }
  for (const size_t label : labels) {
    const std::span<const double> own = rates.row(label);
    const double low = std::min(priors[label], std::ranges::min(own));
    const double range = std::max(priors[label], std::ranges::max(own)) - low;
    if (range < 1e-6) continue;
    Axis axis = levels_axis(input, column, (priors[label] - low) / range);
    Rate rate{.label = static_cast<int>(label), .rates = {own.begin(), own.end()}};
    for (size_t code = 0; code < own.size(); ++code) {
      axis.places[code] += (own[code] - low) / range;
      rate.pulls.push_back(1 / ((found.counts[code] + kRatePrior - 1) * range));
    }
    add_axis(survey, std::move(axis), 1 / static_cast<double>(labels.size()), std::move(rate));
  }
}

void add_auto_axes(Survey& survey, const Lesson& lesson, size_t input, const Tally& found) {
  const Column& column = survey.space.columns[input];
  if (!column.is_category()) {
    add_axis(survey, blended_scale(input, sorted(found.values)), 1);
  } else if (std::ranges::count(column.learned, 1) <= 2) {
    add_identity_axes(survey, input, 1, 2 * kTwoLevelWeight);
  } else {
    add_rate_axes(survey, lesson, input, found);
    add_identity_axes(survey, input, kAutoOneHot, kIdentityWeight);
  }
  if (found.blanks > lesson.rows() / 200) {
    add_axis(survey, {.input = input, .kind = Axis::Kind::kBlank}, kBlankWeight);
  }
}

}  // namespace

double Survey::unlearned_shift(size_t axis, std::span<const double> row, int label) const {
  const Rate& rate = rates[axis];
  const size_t input = space.axes[axis].input;
  if (rate.label < 0 || !space.columns[input].knows(row[input])) return 0;
  const auto code = static_cast<size_t>(row[input]);
  return (rate.rates[code] - (label == rate.label ? 1 : 0)) * rate.pulls[code];
}

Task<Survey> survey(Lesson lesson, LearnerOptions options) {
  const bool paper = options.preset == Preset::kPaper;
  const size_t inputs = lesson.inputs.kinds.size();
  Survey result{.space = {.columns = std::vector<Column>(inputs), .linear = paper}};
  for (size_t input = 0; input < inputs; ++input) {
    co_await Progress{share_of(input, inputs)};
    Column& column = result.space.columns[input];
    if (!lesson.columns.empty()) column = lesson.columns[input];
    const Tally found = tally(lesson, input, column, Random(options.seed, input));
    if (std::isnan(column.fill)) continue;
    if (!paper) {
      add_auto_axes(result, lesson, input, found);
    } else if (column.is_category()) {
      add_identity_axes(result, input, kPaperOneHot, 1);
    } else {
      add_axis(result, straight_scale(input, column), 1);
    }
  }
  // With nothing to go by, all rows fall on one point.
  if (result.weights.empty()) add_axis(result, {.kind = Axis::Kind::kBlank}, 1);
  co_return result;
}

}  // namespace granulearn::qfam
