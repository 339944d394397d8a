#include "explain/rules/extract.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "explain/rules/bounds.hpp"
#include "explain/rules/sampler.hpp"
#include "explain/rules/search.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::rules {
namespace {

constexpr size_t kLongestList = 100;
constexpr size_t kFreshPoints = 1500;

/// Sets each rule's support and precision. Without `rows`, each case is one row.
void count_support(std::span<Rule> rules, const Grid<double>& cells, std::span<const double> labels,
                   std::span<const double> rows) {
  for (Rule& rule : rules) rule.support = rule.precision = 0;
  for (size_t i = 0; i < labels.size(); ++i) {
    Rule& rule = rules[first_match(rules, cells.row(i))];
    const double weight = rows.empty() ? 1 : rows[i];
    rule.support += weight;
    if (labels[i] == rule.label) rule.precision += weight;
  }
  for (Rule& rule : rules) {
    const double exact = std::exchange(rule.support, std::round(rule.support));
    rule.precision = rule.support > 0 ? rule.precision / exact : 0;
  }
}

/// Drops the rules that get no row right, and then those at the end that only repeat the default.
void drop_idle(std::vector<Rule>& rules) {
  for (size_t place = rules.size() - 1; place-- > 0;) {
    const bool repeats = place + 2 == rules.size() && rules[place].label == rules.back().label;
    if (repeats || rules[place].precision == 0) rules.erase(rules.begin() + place);
  }
}

double agreement_on(const Cases& cases, std::span<const Rule> rules) {
  double agreed = 0;
  for (size_t i = 0; i < cases.rows.size(); ++i) {
    const int label = rules[first_match(rules, cases.cells.row(i))].label;
    if (cases.answers[i] == label) agreed += cases.rows[i];
  }
  return agreed / cases.total_rows();
}

/// A box is a source of the rule that answers for a point of it, if their labels are the same. A
/// rule without any keeps the box that it started from.
void name_sources(std::span<Rule> rules, Sampler& sampler) {
  std::vector<double> keys;
  for (const qfam::Node& box : sampler.boxes()) keys.push_back(-box.value);
  std::vector<std::vector<size_t>> sources(rules.size());
  std::vector<double> row(sampler.kinds().size());
  for (const size_t box : order_of(keys)) {
    for (size_t j = 0; j < row.size(); ++j) row[j] = sampler.draw_cell(box, j);
    const size_t place = first_match(rules, row);
    if (rules[place].label == sampler.boxes()[box].label) {
      sources[place].push_back(sampler.node_index(box));
    }
  }
  for (size_t place = 0; place < rules.size(); ++place) {
    if (!sources[place].empty()) rules[place].nodes = std::move(sources[place]);
  }
}

}  // namespace

Extract extract(const qfam::Qfam& model, const Inputs& data, std::span<const double> labels,
                const Options& options) {
  const size_t max_rules = std::min(options.max_rules, kLongestList);
  Random random(model.options().seed);
  Sampler sampler(model, data.kinds, random);
  const Cases given = sampler.take(data.cells, labels);
  const Evidence evidence = gather(sampler, given, max_rules);

  Extract out{.rules = search(evidence, max_rules, random), .compared = given.rows.size()};
  round_bounds(out.rules, evidence);

  // Without data the list is measured on new points: those that it was fitted to would flatter it.
  const Cases fresh = labels.empty() ? sampler.draw(kFreshPoints, 0) : Cases();
  const auto count = [&] {
    count_support(out.rules, labels.empty() ? fresh.cells : data.cells,
                  labels.empty() ? fresh.labels : labels, fresh.rows);
  };
  count();
  // A small sample may well miss a rule that the model's own rows bear out.
  if (labels.empty() || 2 * given.total_rows() >= sampler.learned_rows()) {
    drop_idle(out.rules);
    count();
  }
  out.agreement = agreement_on(labels.empty() ? fresh : given, out.rules);
  name_sources(out.rules, sampler);
  return out;
}

}  // namespace granulearn::rules
