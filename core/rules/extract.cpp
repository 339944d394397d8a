#include "rules/extract.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "rules/bounds.hpp"
#include "rules/sampler.hpp"
#include "rules/search.hpp"

namespace granulearn::rules {
namespace {

constexpr size_t kLongestList = 100;
constexpr size_t kFreshPoints = 1500;

/// Sets each rule's support and precision. Without `rows`, each case is one row.
void count_support(std::span<Rule> rules, const Grid<double>& cells, std::span<const double> labels,
                   std::span<const double> rows) {
  for (size_t i = 0; i < labels.size(); ++i) {
    Rule& rule = rules[first_match(rules, cells.row(i))];
    const double weight = rows.empty() ? 1 : rows[i];
    rule.support += weight;
    if (labels[i] == rule.label) rule.precision += weight;
  }
  for (Rule& rule : rules) {
    if (rule.support > 0) rule.precision /= rule.support;
    rule.support = std::round(rule.support);
  }
}

double agreement_on(const Cases& cases, std::span<const Rule> rules) {
  double agreed = 0;
  double all = 0;
  for (size_t i = 0; i < cases.rows.size(); ++i) {
    const int label = rules[first_match(rules, cases.cells.row(i))].label;
    all += cases.rows[i];
    if (std::cmp_equal(cases.answer(i), label)) agreed += cases.rows[i];
  }
  return all > 0 ? agreed / all : 1;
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
  name_sources(out.rules, sampler);
  if (labels.empty()) {
    // New points: the list was fitted to the first ones, which would flatter it.
    const Cases fresh = sampler.draw(kFreshPoints, 0);
    count_support(out.rules, fresh.cells, fresh.labels, fresh.rows);
    out.agreement = agreement_on(fresh, out.rules);
  } else {
    count_support(out.rules, data.cells, labels, {});
    out.agreement = agreement_on(given, out.rules);
  }
  return out;
}

}  // namespace granulearn::rules
