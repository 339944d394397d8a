#include "explain/rules/extract.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "explain/rules/bounds.hpp"
#include "explain/rules/search.hpp"
#include "explain/stand_ins.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::rules {
namespace {

constexpr size_t kLongestList = 100;
/// A share that is estimated from so many is off by about a point.
constexpr size_t kFreshPoints = 2000;
/// Two rows are at most 2% of a class that has so many.
constexpr double kCommonRows = 100;

/// The place of the rule that answers for each row.
std::vector<size_t> places_of(const Extract& list, const Inputs& inputs) {
  const Grid<double> cells = with_words(inputs, list.words);
  std::vector<size_t> places(cells.rows());
  for (size_t i = 0; i < places.size(); ++i) places[i] = first_match(list.rules, cells.row(i));
  return places;
}

/// Sets each rule's support and precision: counted on `real` rows, or else expected of `drawn`
/// ones.
void count_support(Extract& list, const Examples& real, const Cases& drawn) {
  for (Rule& rule : list.rules) rule.support = rule.precision = 0;
  const bool counted = !real.targets.empty();
  const std::vector<size_t> places = places_of(list, counted ? real.inputs : drawn.inputs);
  for (size_t i = 0; i < places.size(); ++i) {
    Rule& rule = list.rules[places[i]];
    rule.support += counted ? 1 : drawn.rows[i];
    rule.precision += counted ? static_cast<double>(real.targets[i] == rule.label)
                              : drawn.rows[i] * drawn.probabilities(i, rule.label);
  }
  for (Rule& rule : list.rules) {
    const double exact = std::exchange(rule.support, std::round(rule.support));
    rule.precision = rule.support > 0 ? rule.precision / exact : 0;
  }
}

/// How many rows would get another label without the rule at this place.
size_t rows_decided(std::span<const Rule> rules, size_t place, const Grid<double>& cells) {
  const std::span<const Rule> later = rules.subspan(place + 1);
  size_t decided = 0;
  for (size_t i = 0; i < cells.rows(); ++i) {
    if (first_match(rules, cells.row(i)) != place) continue;
    if (later[first_match(later, cells.row(i))].label != rules[place].label) ++decided;
  }
  return decided;
}

/// Drops the rules that get no row right, those that decide only a row or two of a common class,
/// and then those at the end that only repeat the default. Rows cannot speak against a rule for a
/// class that none of them has.
void drop_idle(Extract& list, const Examples& data) {
  std::vector<Rule>& rules = list.rules;
  const Grid<double> cells =
      data.targets.empty() ? Grid<double>() : with_words(data.inputs, list.words);
  for (size_t place = rules.size() - 1; place-- > 0;) {
    const int label = rules[place].label;
    const bool repeats = place + 2 == rules.size() && label == rules.back().label;
    const auto rows = static_cast<double>(std::ranges::count(data.targets, label));
    const bool wrong = (data.targets.empty() || rows > 0) && rules[place].precision == 0;
    if (repeats || wrong ||
        (rows >= kCommonRows && rows_decided(rules, place, cells) < kFewestRows)) {
      rules.erase(rules.begin() + place);
    }
  }
}

double agreement_on(const Cases& cases, const Extract& list) {
  const std::vector<size_t> places = places_of(list, cases.inputs);
  double agreed = 0;
  for (size_t i = 0; i < places.size(); ++i) {
    if (std::cmp_equal(cases.answers[i], list.rules[places[i]].label)) agreed += cases.rows[i];
  }
  return agreed / sum(cases.rows);
}

/// Of the evidence's words, keeps those that a rule asks about.
void keep_used_words(Extract& list, const Evidence& evidence) {
  const size_t features = evidence.kinds.size() - evidence.words.size();
  for (size_t w = 0; w < evidence.words.size(); ++w) {
    bool used = false;
    for (Rule& rule : list.rules) {
      for (Condition& condition : rule.conditions) {
        if (condition.input != features + w) continue;
        condition.input = features + list.words.size();
        used = true;
      }
    }
    if (used) list.words.push_back(evidence.words[w]);
  }
}

/// A box backs the first rule of its label that a point of it meets, in all that the box has a side
/// for. A rule that has no such box is backed by the one that misses the fewest conditions.
void name_boxes(std::span<Rule> rules, const Classifier& model, Random& random) {
  const std::span<const InputKind> kinds = model.schema().kinds();
  const std::vector<size_t> nodes = sampled_nodes(model);
  std::vector<double> values;
  std::vector<size_t> places;
  std::vector<std::pair<size_t, size_t>> nearest(rules.size(), {SIZE_MAX, 0});  // Misses, node.
  for (const size_t node : nodes) {
    const qfam::Node box = model.learner().node(node);
    values.push_back(box.value);
    places.push_back(rules.size());
    for (size_t place = rules.size(); place-- > 0;) {
      if (rules[place].label != box.label) continue;
      size_t misses = 0;
      for (const Condition& condition : rules[place].conditions) {
        const size_t j = condition.input;
        if (j >= box.sides.size() || box.sides[j].is_ignored()) continue;
        misses += condition.holds(cell_in(box.sides[j], kinds[j], random)) ? 0 : 1;
      }
      if (misses == 0) places.back() = place;
      nearest[place] = std::min(nearest[place], {misses, node});
    }
  }
  for (const size_t k : descending_order_of(values)) {
    if (places[k] < rules.size()) rules[places[k]].nodes.push_back(nodes[k]);
  }
  for (size_t place = 0; place < rules.size(); ++place) {
    const auto [misses, node] = nearest[place];
    if (rules[place].nodes.empty() && misses != SIZE_MAX) rules[place].nodes = {node};
  }
}

}  // namespace

Extract extract(const Classifier& model, const Examples& data, const Examples& test,
                Options options) {
  options.max_rules = std::min(options.max_rules, kLongestList);
  Random random(model.learner().options().seed);
  const bool has_data = !data.targets.empty();
  Cases compared = has_data ? take_cases(model, data, random) : Cases();
  const Evidence evidence = gather(model, compared, options, random);

  Extract list{.rules = search(evidence, options.max_rules, random)};
  round_bounds(list.rules, evidence);
  keep_used_words(list, evidence);

  // Without data the list is measured on new points: those that it was fitted to would flatter it.
  if (!has_data) compared = draw_cases(model, kFreshPoints, random);
  count_support(list, data, compared);
  // A small sample may well miss a rule that the model's own rows bear out.
  if (2 * sum(compared.rows) >= sum(model.learner().class_rows())) {
    drop_idle(list, data);
  }
  name_boxes(list.rules, model, random);
  for (const size_t label : evidence.rare) {
    const auto has_label = [&](const Rule& rule) { return std::cmp_equal(rule.label, label); };
    if (std::ranges::any_of(list.rules, has_label)) list.rare.push_back(label);
  }

  if (has_data) list.basis = Extract::Basis::kData;
  if (!test.targets.empty()) {
    list.basis = Extract::Basis::kTest;
    compared = take_cases(model, test, random);
  }
  count_support(list, test.targets.empty() ? data : test, compared);
  list.agreement = agreement_on(compared, list);
  list.compared = compared.rows.size();
  return list;
}

}  // namespace granulearn::rules
