#include "iim/stream/tracker.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "iim/tuning.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// A filter's terms are the first few of: 1, the model's mean, and the inputs. Under the log link
/// the mean comes first, so that a filter of one term multiplies.
constexpr size_t kOwnTerms = 2;
using Terms = std::array<double, kOwnTerms + kMostTrackedInputs>;

size_t place_of_mean(const Iim& model) { return model.target.link == Link::kLog ? 0 : 1; }

}  // namespace

size_t Tracker::size_of(size_t kind) const {
  return std::min(kFilters[kind].terms, kOwnTerms + inputs_.size());
}

void Tracker::start(const Iim& model) {
  inputs_ = model.calibration.novelty.inputs;
  inputs_.resize(std::min(inputs_.size(), kMostTrackedInputs));
  // What did not matter may come to.
  for (size_t j = 0; j < model.features.size() && inputs_.size() < kMostTrackedInputs; ++j) {
    if (std::ranges::find(inputs_, j) == inputs_.end()) inputs_.push_back(j);
  }
  for (size_t kind = 0; kind < kFilters.size(); ++kind) {
    const size_t size = size_of(kind);
    filters_.push_back({std::vector<double>(size), Grid<double>(size, size)});
  }
}

void Tracker::Filter::update(std::span<const double> terms, double error, size_t kind) {
  const size_t size = weights.size();
  Terms gain{};
  double variance = 1;
  for (size_t a = 0; a < size; ++a) {
    error -= weights[a] * terms[a];
    for (size_t b = 0; b < size; ++b) gain[a] += covariance(a, b) * terms[b];
    variance += gain[a] * terms[a];
  }
  // One far error moves the filter, and spoils its record, no more than a large usual one does.
  const double most = record > 0 ? kLargestInnovation * record : HUGE_VAL;
  error = std::clamp(error, -most, most);
  record += (record > 0 ? 1 / kRecordRows : 1) * (std::abs(error) - record);

  // With g = P t and v = 1 + t'g: w += g e / v and P -= g g' / v. Before the next row, w fades to
  // keep w, and P to keep^2 P + wander I.
  const double keep = kFilters[kind].keep;
  variance = std::max(variance, 1.0);
  for (size_t a = 0; a < size; ++a) {
    weights[a] = keep * (weights[a] + (gain[a] * error / variance));
    for (size_t b = 0; b < size; ++b)
      covariance(a, b) = keep * keep * (covariance(a, b) - (gain[a] * gain[b] / variance));
    covariance(a, a) += kFilters[kind].wander * (a < kOwnTerms ? 1 : kInputWander);
  }
}

void Tracker::blend_into(Iim& model) const {
  double best = HUGE_VAL;
  for (const Filter& filter : filters_) best = std::min(best, filter.record);
  Terms weights{};
  double says = 0;
  for (const Filter& filter : filters_) {
    const double say = exponential(-kSayByRecord * (filter.record - best) / (best + 1e-30));
    says += say;
    for (size_t a = 0; a < filter.weights.size(); ++a) weights[a] += say * filter.weights[a];
  }
  for (double& weight : weights) weight = std::abs(weight / says) <= 1e9 ? weight / says : 0;

  Adjustment& adjustment = model.adjustment;
  adjustment.gain = weights[place_of_mean(model)];
  adjustment.shift.constant = weights[1 - place_of_mean(model)];
  adjustment.shift.terms.resize(inputs_.size());
  for (size_t j = 0; j < inputs_.size(); ++j) {
    adjustment.shift.terms[j] = {.first = static_cast<std::uint32_t>(inputs_[j]),
                                 .weight = weights[kOwnTerms + j]};
  }
}

Outcome Tracker::learn(Iim& model, Row row, double target) {
  if (filters_.empty()) start(model);
  const Target& units = model.target;
  const Scores score = model.scores(row);
  const std::span<const float> x = model.last_features();
  const double mean = units.standard(units.held(mean_at(units.link, score.sum())));
  const double unadjusted_error = target - units.value_of(mean);
  const double error = target - model.components_at(score, x).sum();

  const Reach reach = model.reach(row, score.sum(), 0.9);
  const auto misses = [&](double miss, double stretch) {
    return std::abs(miss) > stretch * units.scale * (miss < 0 ? reach.below : reach.above);
  };
  const Outcome outcome{std::abs(error), std::abs(unadjusted_error), misses(unadjusted_error, 1)};
  // A slip of the pen is no news about the world. If such rows go on, they are a change.
  if (std::abs(unadjusted_error) > kOutlierDistance * (units.high - units.low)) return outcome;

  // Intervals widen at each miss and narrow a ninth as much at each hit, so that 10% miss.
  if (double& stretch = model.adjustment.stretch; std::isfinite(reach.above)) {
    stretch *= exponential(kStretchRate * (misses(error, stretch) ? 0.9 : -0.1));
    stretch = std::clamp(stretch, 0.01, 1e12);
  }

  Terms terms{1, 1};
  terms[place_of_mean(model)] = mean;
  for (size_t j = 0; j < inputs_.size(); ++j) terms[kOwnTerms + j] = x[inputs_[j]];
  for (size_t kind = 0; kind < filters_.size(); ++kind)
    filters_[kind].update(terms, unadjusted_error / units.scale, kind);
  blend_into(model);

  // New categories and words need not wait for a refit.
  if (!model.additive.empty()) {
    const double most = kLargestInnovation * filters_[0].record;
    const double gradient = std::clamp(error / units.scale, -most, most);
    const double slope = std::max({slope_at(units.link, mean), kLeastSlope,
                                   units.link == Link::kIdentity ? 0 : std::abs(gradient)});
    model.additive.learn(row, {&gradient, 1}, slope, kAdditiveRate, workspace_);
  }
  return outcome;
}

bool Tracker::fits(const Iim& model) const {
  if (filters_.empty()) return true;
  bool sound = filters_.size() == kFilters.size() && inputs_.size() <= kMostTrackedInputs;
  for (const size_t input : inputs_) sound = sound && input < model.features.size();
  for (size_t kind = 0; sound && kind < filters_.size(); ++kind) {
    const auto& [weights, covariance, record] = filters_[kind];
    sound = weights.size() == size_of(kind) && covariance.rows() == weights.size() &&
            covariance.columns() == weights.size() && record >= 0 && std::isfinite(record);
  }
  return sound;
}

}  // namespace granulearn::iim
