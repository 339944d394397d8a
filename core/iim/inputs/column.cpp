#include "iim/inputs/column.hpp"

#include "base/text.hpp"
#include "iim/tuning.hpp"
#include "numeric/decimal_exponent.hpp"
#include "numeric/statistics.hpp"
#include "prep/calendar.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// Up to `kProfileRows` of the cells that are not missing, too large or `except`.
std::vector<double> sample_of(const ColumnView& cells, double except) {
  std::vector<double> sample;
  for (size_t i = 0; i < cells.size() && sample.size() < kProfileRows; ++i) {
    const double cell = cells[i];
    if (std::abs(cell) <= kLargest && cell != except) sample.push_back(cell);
  }
  return sample;
}

/// The standard deviation, without overflow for any `unit` of about its size.
double deviation(std::span<const double> values, double centre, double unit) {
  double sum = 0;
  for (const double value : values) sum += ((value - centre) / unit) * ((value - centre) / unit);
  return unit * std::sqrt(sum / static_cast<double>(values.size()));
}

double power_of_ten_below(double value) {
  return parse_plain(concat({"1e", decimal_exponent(value)}));
}

}  // namespace

ColumnProfile::ColumnProfile(const ColumnView& cells, bool is_target)
    : sample_(sorted(sample_of(cells, kMissing))) {
  if (sample_.empty()) return;
  least_ = most_ = median_ = sample_[(sample_.size() - 1) / 2];
  // Distances of 0 are left out, so that a column of mostly zeros keeps its other values.
  std::vector<double> distances = sample_of(cells, median_);
  for (double& value : distances) value = std::abs(value - median_);
  distances = sorted(std::move(distances));
  constexpr size_t kFewestToJudge = 5;
  reach_ = 2 * kLargest;
  if (distances.size() >= kFewestToJudge) {
    const size_t spared = 1 + (distances.size() / 50);
    double usual = distances[distances.size() - 1 - spared];
    if (is_target) {
      while (distances.back() > kAbsurdDistance * usual) distances.pop_back();
      usual = std::max(usual, distances[distances.size() - kFewestRows]);
    }
    reach_ = std::min(reach_, kOutlierDistance * usual);
  }
  std::erase_if(sample_, [&](double value) { return std::abs(value - median_) > reach_; });
}

void ColumnProfile::standardise(Feature& feature) const {
  std::vector<double> readings = sample_;
  for (double& value : readings) value = feature.read(value);
  const double range = feature.is_quantity() ? feature.read(most_) - feature.read(least_) : 2;
  feature.centre = mean(readings);
  // The floor keeps standard values modest when the sample has missed the rare ones.
  feature.scale = std::max(deviation(readings, feature.centre, range), range / 32);
}

Feature ColumnProfile::value(size_t column, bool by_range, bool is_date) const {
  const double range = most_ - least_;
  // The least, the median and the greatest value are each one row's, so the model keeps them only
  // to a round step.
  const auto rounded = [&](double value, double width, double (*to_whole)(double)) {
    if (!(width > kSmallest)) return value;
    const double step = is_date && width > 4 * kDay ? kDay : power_of_ten_below(width / 10);
    return round_to_digits(to_whole(value / step) * step, 15);
  };
  const double bulk = varies() ? quantile(sample_, 0.75) - quantile(sample_, 0.25) : 0;
  const double least =
      std::min(least_, rounded(least_, std::min(range, 4 * (median_ - least_)), std::floor));
  const double most = std::max(most_, rounded(most_, range, std::ceil));
  const double margin = (by_range ? kPaperRangeMargin : kRangeMargin) * (most - least);
  Feature feature{.column = column,
                  .fill = rounded(median_, bulk, std::round),
                  .low = least - margin,
                  .high = most + margin,
                  .least = least,
                  .most = most,
                  .centre = median_};
  if (!varies()) return feature;
  standardise(feature);
  // Proportional to the paper's scaling to [0, 1]; evenly spread values get a deviation of 1.
  if (by_range) feature.scale = range / std::sqrt(12.0);
  return feature;
}

std::optional<Feature> ColumnProfile::logarithm(size_t column) const {
  const double below = median_ - quantile(sample_, 0.02);
  const double above = quantile(sample_, 0.98) - median_;
  // A few distinct values, such as grades, have no tail to straighten.
  constexpr size_t kFewestSteps = 7;
  size_t steps = 0;
  for (size_t i = 1; i < sample_.size(); ++i) steps += sample_[i] > sample_[i - 1] ? 1 : 0;
  if (steps < kFewestSteps || above <= 2 * below || above <= 1e-9 * std::abs(median_)) {
    return std::nullopt;
  }
  // With this origin, the two quantiles' logarithms are equally far from the median's.
  const double balanced = median_ - (above / (above - below) * below);
  Feature feature = value(column, false);
  const double least = feature.least;
  const double gap = std::max({least - balanced, (median_ - least) / 16, above / 256});
  feature.kind = Feature::Kind::kLog;
  const double unit = power_of_ten_below(gap);
  feature.parameter = round_to_digits(std::floor((least - gap) / unit) * unit, 15);
  feature.low = least - ((least - feature.parameter) * kRangeMargin);
  if (!(feature.low > feature.parameter)) return std::nullopt;
  standardise(feature);
  return feature;
}

void ColumnProfile::add_cycles(size_t column, Features& features) const {
  const double fill = value(column, false, true).fill;
  for (const Cycle cycle : cycles_in(sample_, kTurnsOfCycle)) {
    for (const Feature::Kind kind : {Feature::Kind::kSine, Feature::Kind::kCosine}) {
      Feature feature{.column = column, .kind = kind, .parameter = period_of(cycle), .fill = fill};
      standardise(feature);
      // Two times that mirror each other move only one of the two.
      if (feature.scale > 0.2) features.push_back(feature);
    }
  }
}

Feature flag(size_t column, Feature::Kind kind, double parameter) {
  // Scaling by the deviation would make a rare flag count for more than a common one.
  return {.column = column, .kind = kind, .parameter = parameter, .scale = 0.5};
}

}  // namespace granulearn::iim
