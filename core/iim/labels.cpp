#include "iim/labels.hpp"

#include <cmath>

namespace granulearn::iim {

void label_rules(RuleSet& set, const Grid<float>& x, std::span<const size_t> rows) {
  rows = rows.first(std::min(rows.size(), 256 + (12 * set.size())));
  const size_t width = set.inputs.size();
  Firing firing;
  fire(set, x, rows, firing);
  std::vector<float> moments(2 * width);
  for (size_t r = 0; r < set.size(); ++r) {
    // Moments are taken about the premise's centre, which stands if the rule fires for no row.
    constexpr float kNegligible = 1e-4F;
    RuleSet::Label& label = set.labels[r];
    label.middle.resize(width);
    label.spread.resize(width);
    for (size_t j = 0; j < width; ++j) label.middle[j] = set.at(RuleSet::kCentre, j, r);
    std::ranges::fill(moments, 0.0F);
    float mass = 0;

    for (size_t i = 0; i < rows.size(); ++i) {
      const float strength = firing.weights[(i * set.padded_size()) + r] * firing.shares[i];
      if (strength < kNegligible) continue;
      mass += strength;

      const float* const inputs = firing.inputs.data() + (i * width);
      for (size_t j = 0; j < width; ++j) {
        const float t = inputs[j] - label.middle[j];
        moments[j] += strength * t;
        moments[width + j] += strength * t * t;
      }
    }
    label.share = mass / static_cast<float>(rows.size());
    mass = std::max(mass, kNegligible);
    for (size_t j = 0; j < width; ++j) {
      const float shift = moments[j] / mass;
      label.middle[j] += shift;
      label.spread[j] = std::sqrt(std::max((moments[width + j] / mass) - (shift * shift), 0.0F));
    }
  }
}

}  // namespace granulearn::iim
