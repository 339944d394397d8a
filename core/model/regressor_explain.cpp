// One prediction, taken apart into the global model's part and each rule's.
#include <cmath>

#include "model/regressor.hpp"
#include "model/regressor_text.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

constexpr size_t kRulesInText = 3;

/// In the target's units. A link, a bound or a stream's adjustment stretches the local score on its
/// way to the prediction, and every rule's part of it alike.
std::vector<double> contributions_of(std::span<const iim::Vote> votes, double score, double local) {
  std::vector<double> parts;
  std::vector<double> sizes;
  for (const iim::Vote& vote : votes) {
    parts.push_back(score == 0 ? 0 : vote.score * (local / score));
    sizes.push_back(std::abs(parts.back()));
  }
  // The score was summed in single precision.
  if (!parts.empty()) parts[first_greatest(sizes)] += local - sum(parts);
  return parts;
}

/// What the row meets of the premise of a rule, which is counted as in `iim::Vote`.
std::string premise_met(const iim::Iim& model, const Wording& words, size_t rule, Row row) {
  for (const iim::RuleSet& set : model.sets) {
    if (rule < set.size()) return words.premise(set, rule, row);
    rule -= set.size();
  }
  return words.premise(model.boxes.list()[rule], row);
}

}  // namespace

Value Regressor::explain(Row row) const {
  const iim::Iim& model = learner();
  const Wording words(schema_, model);
  std::vector<double> filled(row.size(), kMissing);
  std::vector<size_t> out_of_range;
  for (const iim::Feature& feature : model.features) {
    // If one flag serves two categories, a gap reads as the other. With two flags, it is neither.
    if (feature.kind == iim::Feature::Kind::kLevel && schema_.level_count(feature.column) == 2) {
      filled[feature.column] =
          std::isnan(filled[feature.column]) ? 1 - feature.parameter : kMissing;
    }
    if (!feature.is_quantity()) continue;
    filled[feature.column] = feature.fill;
    const double cell = row[feature.column];
    if (cell < feature.least || cell > feature.most) out_of_range.push_back(feature.column);
  }
  if (model.trend.exists()) filled[model.trend.column] = model.trend.last;
  if (model.trend.horizon(row) > 0) out_of_range.push_back(model.trend.column);
  Value flags = cell_flags(row.cells, filled, out_of_range);

  const iim::Components parts = model.components(row);
  const std::vector<iim::Vote> votes = model.votes(row);
  const std::vector<double> added = contributions_of(votes, model.scores(row).local, parts.local);
  const double global = words.target(parts.global);
  std::string text = votes.empty()
                         ? "It comes from the global model alone."
                         : concat({"The global model gives ", global, " and the rules add ",
                                   words.target(words.target(parts.sum()) - global), "."});

  std::vector<double> sizes = added;
  for (double& size : sizes) size = std::abs(size);
  Value::List rules;
  for (const size_t k : descending_order_of(sizes)) {
    const iim::Vote& vote = votes[k];
    if (vote.strength == 0 && added[k] == 0) continue;
    const std::string context = model.contexts.name(vote.context);
    if (rules.size() < kRulesInText && added[k] != 0) {
      const std::string premise = premise_met(model, words, vote.rule, row);
      text += concat({" Rule ", vote.rule + 1, " (", context, premise.empty() ? "" : ", where ",
                      premise, ") adds ", round_to_digits(added[k], 3), "."});
    }
    rules.push_back(object({{"rule", vote.rule},
                            {"context", context},
                            {"strength", vote.strength},
                            {"contribution", added[k]}}));
  }
  return object({{"prediction", parts.sum()},
                 {"global", parts.global},
                 {"rules", std::move(rules)},
                 {"flags", std::move(flags)},
                 {"text", std::move(text)}});
}

}  // namespace granulearn
