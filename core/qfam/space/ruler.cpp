#include "qfam/space/ruler.hpp"

#include <algorithm>
#include <utility>

#include "numeric/exp_log.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// Rows this far apart already ignore each other. More would gain nothing, and leave the other
/// axes too little of a network's resolution. A gap may reach the first, or its part of the second.
constexpr float kLongestGap = 5;
constexpr float kLongestAxis = 30;

}  // namespace

Ruler::Ruler(Axis& axis, double first_weight)
    : stretches(std::max<size_t>(axis.knots.size(), 2) - 1),
      axis_(&axis),
      marks_(stretches.size() + 1),
      longest_gap_(std::max(kLongestGap, kLongestAxis / static_cast<float>(stretches.size()))) {
  for (size_t m = 0; m < stretches.size(); ++m) {
    const double gap = marks_.size() > 2 ? axis.places[m + 1] - axis.places[m] : 1;
    marks_[m].first_gap = static_cast<float>(gap * first_weight);
  }
}

Ruler::Spot Ruler::spot(double place) const {
  const double within = std::clamp(place, 0.0, 1.0);
  Spot spot{0, static_cast<float>(within), static_cast<float>(place - within)};
  if (marks_.size() == 2) return spot;
  const std::vector<double>& places = axis_->places;
  for (size_t m = 1; m + 1 < places.size(); ++m) spot.mark += places[m] <= within ? 1 : 0;
  const double gap = places[spot.mark + 1] - places[spot.mark];
  spot.share = gap > 0 ? static_cast<float>((within - places[spot.mark]) / gap) : 0;
  return spot;
}

void Ruler::lay(float scale) {
  for (size_t m = 0; m < stretches.size(); ++m) {
    const double gap = marks_[m].first_gap * exponential(scale + weight.value + stretches[m].value);
    marks_[m + 1].at = marks_[m].at + static_cast<float>(std::min<double>(gap, longest_gap_));
  }
}

void Ruler::backpropagate() {
  float further = 0;  // A gap moves every mark after it.
  for (size_t m = stretches.size(); m-- > 0;) {
    further += std::exchange(marks_[m + 1].gradient, 0);
    const float gap = marks_[m + 1].at - marks_[m].at;
    // A gap at its limit may shrink again, but gains nothing from growing.
    stretches[m].gradient = further < 0 && gap > 0.99F * longest_gap_ ? 0 : further * gap;
    weight.gradient += stretches[m].gradient;
  }
}

void Ruler::step(const Adam& adam, float rate, float share) {
  const size_t gaps = stretches.size();
  for (size_t m = 0; m < gaps; ++m) {
    const float own = stretches[m].value;
    float pull = tuning::kStretchPrior * own;
    if (m > 0) pull += tuning::kBendPrior * (own - stretches[m - 1].value);
    if (m + 1 < gaps) pull += tuning::kBendPrior * (own - stretches[m + 1].value);
    stretches[m].gradient += share * pull;
  }
  for (size_t m = 0; gaps > 1 && m < gaps; ++m) stretches[m].step(adam, 0.7F * rate);
  // This pull is bounded, so that a useless axis can still shrink to nothing.
  weight.gradient += share * tuning::kWeightPrior * std::clamp(weight.value, -1.0F, 1.0F);
  weight.step(adam, rate);
}

void Ruler::apply() const {
  for (size_t k = 1; k < axis_->knots.size(); ++k)
    axis_->places[k] = marks_[k].at / double{length()};
}

}  // namespace granulearn::qfam
