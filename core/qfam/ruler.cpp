#include "qfam/ruler.hpp"

#include <algorithm>
#include <utility>

#include "qfam/lanes.hpp"

namespace granulearn::qfam {
namespace {

/// Rows this far apart already ignore each other. More would gain nothing, and leave the other
/// axes too little of a network's resolution. A gap may reach the first, or its part of the second.
constexpr float kLongestGap = 5;
constexpr float kLongestAxis = 30;

/// The priors: toward the starting weight, no stretch, and a stretch like the next gap's.
constexpr float kWeightPull = 6;
constexpr float kStretchPull = 10;
constexpr float kBendPull = 20;
constexpr float kStretchPace = 0.7F;

}  // namespace

Ruler::Ruler(Axis& axis, double weight)
    : axis_(&axis),
      marks_(std::max<size_t>(axis.knots.size(), 2)),
      longest_gap_(greatest(kLongestGap, kLongestAxis / static_cast<float>(marks_.size() - 1))) {
  for (size_t m = 0; m + 1 < marks_.size(); ++m) {
    const double gap = marks_.size() > 2 ? axis.places[m + 1] - axis.places[m] : 1;
    marks_[m].first_gap = static_cast<float>(gap * weight);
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

void Ruler::lay(float log_scale) {
  for (size_t m = 0; m + 1 < marks_.size(); ++m) {
    const Mark& mark = marks_[m];
    const float gap = mark.first_gap * exponential(log_scale + weight_.value + mark.stretch.value);
    marks_[m + 1].at = mark.at + least(gap, longest_gap_);
  }
}

float Ruler::step(float rate, float prior) {
  const size_t gaps = marks_.size() - 1;
  float further = 0;  // A gap moves every mark after it.
  float whole = 0;
  for (size_t m = gaps; m-- > 0;) {
    further += std::exchange(marks_[m + 1].slope, 0);
    const float gap = marks_[m + 1].at - marks_[m].at;
    const float slope = further < 0 && gap > 0.99F * longest_gap_ ? 0 : further * gap;
    whole += slope;
    Tuned& stretch = marks_[m].stretch;
    float pull = kStretchPull * stretch.value;
    if (m > 0) pull += kBendPull * (stretch.value - marks_[m - 1].stretch.value);
    if (m + 1 < gaps) pull += kBendPull * (stretch.value - marks_[m + 1].stretch.value);
    stretch.slope = slope + (prior * pull);
  }
  for (size_t m = 0; gaps > 1 && m < gaps; ++m) marks_[m].stretch.step(rate * kStretchPace);
  // The pull is bounded, so that a useless axis can still shrink to nothing.
  weight_.slope = whole + (prior * kWeightPull * std::clamp(weight_.value, -1.0F, 1.0F));
  weight_.step(rate);
  return whole;
}

void Ruler::apply() const {
  for (size_t k = 1; k < axis_->knots.size(); ++k)
    axis_->places[k] = marks_[k].at / double{length()};
}

}  // namespace granulearn::qfam
