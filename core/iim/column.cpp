#include "iim/column.hpp"

#include "base/text.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

constexpr size_t kSampleRows = 1024;
/// A value is wild when it is this many times as far from the median as 98% of the others are.
constexpr double kWildness = 50;
constexpr double kAbsurdity = 1e4;
constexpr size_t kGroup = 3;
/// How far beyond the training range a cell still counts, as a share of that range.
constexpr double kMargin = 0.25;

/// Up to `kSampleRows` of the cells that are not missing, too large or `except`.
std::vector<double> sample_of(const ColumnView& cells, double except) {
  std::vector<double> sample;
  for (size_t i = 0; i < cells.size() && sample.size() < kSampleRows; ++i) {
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

}  // namespace

Profile::Profile(const ColumnView& cells, bool is_target)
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
      while (distances.back() > kAbsurdity * usual) distances.pop_back();
      usual = std::max(usual, distances[distances.size() - kGroup]);
    }
    reach_ = std::min(reach_, kWildness * usual);
  }
  std::erase_if(sample_, [&](double value) { return std::abs(value - median_) > reach_; });
}

void Profile::standardise(Feature& feature) const {
  std::vector<double> readings = sample_;
  for (double& value : readings) value = feature.read(value);
  const double range = feature.is_quantity() ? feature.read(most_) - feature.read(least_) : 2;
  feature.centre = mean(readings);
  // The floor keeps standard values modest when the sample has missed the rare ones.
  feature.scale = std::max(deviation(readings, feature.centre, range), range / 32);
}

Feature Profile::value(size_t column, bool by_range) const {
  const double range = most_ - least_;
  Feature feature{.column = column,
                  .fill = median_,
                  .low = least_ - (kMargin * range),
                  .high = most_ + (kMargin * range),
                  .least = least_,
                  .most = most_,
                  .centre = median_};
  if (!varies()) return feature;
  standardise(feature);
  // Proportional to the paper's scaling to [0, 1]; evenly spread values get a deviation of 1.
  if (by_range) feature.scale = range / std::sqrt(12.0);
  return feature;
}

std::optional<Feature> Profile::logarithm(size_t column) const {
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
  const double gap = std::max({least_ - balanced, (median_ - least_) / 16, above / 256});
  Feature feature = value(column, false);
  feature.kind = Feature::Kind::kLog;
  const double unit = std::pow(10.0, std::floor(std::log10(gap)));
  feature.parameter = round_to_digits(std::floor((least_ - gap) / unit) * unit, 15);
  feature.low = least_ - ((least_ - feature.parameter) * kMargin);
  if (!(feature.low > feature.parameter)) return std::nullopt;
  standardise(feature);
  return feature;
}

void Profile::add_cycles(size_t column, Features& features) const {
  for (const double period : {kDay, 7 * kDay, 365.2425 * kDay}) {
    if (most_ - least_ < 1.5 * period) continue;
    for (const Feature::Kind kind : {Feature::Kind::kSine, Feature::Kind::kCosine}) {
      Feature feature{.column = column, .kind = kind, .parameter = period, .fill = median_};
      standardise(feature);
      // Dates that are all at midnight, or all on a Monday, do not move around the cycle.
      if (feature.scale > 0.2) features.push_back(feature);
    }
  }
}

Feature flag(size_t column, Feature::Kind kind, double parameter) {
  // Scaling by the deviation would make a rare flag count for more than a common one.
  return {.column = column, .kind = kind, .parameter = parameter, .scale = 0.5};
}

}  // namespace granulearn::iim
