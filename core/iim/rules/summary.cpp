#include <cmath>

#include "iim/rules/rule_set.hpp"

namespace granulearn::iim {

void summarise_rules(RuleSet& set, const Grid<float>& x, std::span<const size_t> rows) {
  rows = rows.first(std::min(rows.size(), 256 + (12 * set.size())));
  const size_t width = set.inputs.size();
  Firing firing;
  fire(set, x, rows, firing);
  std::vector<float> moments(2 * width);
  for (size_t r = 0; r < set.size(); ++r) {
    // Moments are taken about the premise's centre, which stands if the rule fires for no row.
    constexpr float kNegligible = 1e-4F;
    RuleSet::Summary& summary = set.summaries[r];
    summary.middle.resize(width);
    summary.spread.resize(width);
    for (size_t j = 0; j < width; ++j) summary.middle[j] = set.at(RuleSet::kCentre, j, r);
    std::ranges::fill(moments, 0.0F);
    float mass = 0;

    for (size_t i = 0; i < rows.size(); ++i) {
      const float strength = firing.weights[(i * set.padded_size()) + r] * firing.shares[i];
      if (strength < kNegligible) continue;
      mass += strength;

      const float* const inputs = firing.inputs.data() + (i * width);
      for (size_t j = 0; j < width; ++j) {
        const float t = inputs[j] - summary.middle[j];
        moments[j] += strength * t;
        moments[width + j] += strength * t * t;
      }
    }
    summary.share = mass / static_cast<float>(rows.size());
    mass = std::max(mass, kNegligible);
    for (size_t j = 0; j < width; ++j) {
      const float shift = moments[j] / mass;
      summary.middle[j] += shift;
      summary.spread[j] = std::sqrt(std::max((moments[width + j] / mass) - (shift * shift), 0.0F));
    }
  }
}

}  // namespace granulearn::iim
