#include "iim/rules/seeding.hpp"

#include <cmath>

#include "iim/rules/contexts.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {

Task<RuleSet> seed_rules(const Objective& objective, const Subspace& subspace, Seeding how,
                         Random& random) {
  const size_t rows = std::min(objective.training.size(), how.rows);
  const size_t width = subspace.inputs.size();
  const size_t start = random.below(objective.training.size());
  Grid<float> points(rows, width);
  std::vector<double> errors(rows);
  for (size_t i = 0; i < rows; ++i) {
    const size_t row = objective.training[(start + i) % objective.training.size()];
    errors[i] = objective.error(row);
    for (size_t j = 0; j < width; ++j)
      points(i, j) = (*objective.x)(row, subspace.inputs[j]) * subspace.weights[j];
  }

  const Contexts contexts(errors, how.contexts);
  const size_t clusters = how.clustering.clusters;
  RuleSet set(how.kind, subspace.inputs, how.contexts * clusters);
  set.fuzzifier = static_cast<float>(how.clustering.fuzzifier);
  std::vector<double> radii;
  std::vector<float> memberships(rows);
  for (size_t t = 0; t < how.contexts; ++t) {
    for (size_t i = 0; i < rows; ++i)
      memberships[i] = static_cast<float>(contexts.membership(t, errors[i]));
    const Clusters found = co_await cluster_context(points, memberships, how.clustering, random)
                               .during(share_of(t, how.contexts), share_of(t + 1, how.contexts));
    for (size_t i = 0; i < clusters; ++i) {
      const size_t rule = radii.size();
      set.summaries[rule].context = t;
      double square = 0;
      for (size_t j = 0; j < width; ++j) {
        set.at(RuleSet::kCentre, j, rule) = found.centres(i, j) / subspace.weights[j];
        square += found.spreads(i, j) * found.spreads(i, j);
      }
      radii.push_back(std::sqrt(square));
    }
  }

  // A cluster of one distinct row has no radius of its own.
  const double typical = std::max(mean(radii), 0.1);
  for (size_t rule = 0; rule < set.size(); ++rule) {
    const double radius = how.one_width ? typical : std::max(radii[rule], typical / 8);
    for (size_t j = 0; j < width; ++j) {
      set.at(RuleSet::kSharpness, j, rule) =
          how.kind == Local::kLinguistic
              ? subspace.weights[j]
              : static_cast<float>(subspace.weights[j] * how.sharpness / radius);
    }
  }
  co_return set;
}

}  // namespace granulearn::iim
