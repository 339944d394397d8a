#include "explain/rules/cases.hpp"

#include <algorithm>
#include <cmath>

#include "explain/explainer.hpp"
#include "explain/stand_ins.hpp"
#include "numeric/statistics.hpp"
#include "prep/stratified_sample.hpp"

namespace granulearn::rules {
namespace {

// These bound the time and the memory of a call, however large or wide the model is.
constexpr size_t kMostCells = 1'000'000;
constexpr double kMostComparisons = 2.5e9;  ///< Of a cell with a box's side.
constexpr size_t kMostRows = 6000;
constexpr size_t kFewest = 500;

/// For every so many rows drawn, one comes from the boxes of the classes that have no group.
constexpr size_t kRowsPerStandIn = 20;

size_t affordable(const Classifier& model, size_t cases) {
  const size_t width = model.schema().feature_count();
  const double sides = static_cast<double>(model.learner().node_count() + 1) * width;
  const auto by_time = static_cast<size_t>(std::min<double>(kMostComparisons / sides, kMostRows));
  const size_t by_memory = kMostCells / (width + model.schema().classes().size());
  return std::min(cases, std::max(std::min(by_time, by_memory), kFewest));
}

void add_answers(const Classifier& model, Cases& cases) {
  Predictions predictions = model.predict(cases.inputs);
  cases.answers.assign(predictions.values.begin(), predictions.values.end());
  cases.probabilities = std::move(predictions.probabilities);
  const std::vector<double> weights = class_weights(model);
  for (size_t i = 0; i < cases.answers.size(); ++i) {
    const std::span<double> shares = cases.probabilities.row(i);
    for (size_t c = 0; c < shares.size(); ++c) shares[c] /= weights[c];
    const double all = sum(shares);
    for (double& share : shares) share /= all;
  }
}

}  // namespace

std::vector<double> class_weights(const Classifier& model) {
  const qfam::ClassWeights& asked = model.learner().class_weights();
  const std::span<const double> rows = model.learner().class_rows();
  std::vector<double> weights = asked.weights;
  weights.resize(rows.size(), 1);
  for (size_t c = 0; asked.balanced && c < rows.size(); ++c) weights[c] /= std::max(rows[c], 1.0);
  return weights;
}

Cases draw_cases(const Classifier& model, size_t count, Random& random) {
  const Population& population = Explainer::of(model).population();
  count = affordable(model, count);
  SyntheticRows drawn = population.draw(count, true, random);
  const std::span<const double> learned = model.learner().class_rows();
  std::vector<double> lacking(learned.begin(), learned.end());
  for (const Population::Group& group : population.groups) {
    lacking[static_cast<size_t>(group.target)] = 0;
  }
  const SyntheticRows extra = draw_from_boxes(model, lacking, count / kRowsPerStandIn, random);

  const size_t first = drawn.weights.size();
  std::vector<size_t> sources = indices(first);
  while (sources.size() < first + extra.weights.size()) sources.push_back(random.below(first));
  Cases cases{.inputs = drawn.inputs.take(sources), .rows = std::move(drawn.weights)};
  for (size_t i = 0; i < extra.weights.size(); ++i) {
    cases.rows.push_back(extra.weights[i]);
    // What a box says nothing of stays as some other row has it.
    for (size_t j = 0; j < cases.inputs.kinds.size(); ++j) {
      const double cell = extra.inputs.cells(i, j);
      if (!std::isnan(cell)) cases.inputs.cells(first + i, j) = cell;
    }
  }
  add_answers(model, cases);
  return cases;
}

Cases take_cases(const Classifier& model, const Examples& examples, Random& random) {
  const std::vector<double>& labels = examples.targets;
  const std::vector<size_t> chosen =
      stratified_sample(labels, true, affordable(model, kMostRows), Random(random.next()));
  std::vector<double> all(model.schema().classes().size() + 1);
  std::vector<double> taken(all.size());
  for (const double label : labels) all[stratum_of(label, true)] += 1;
  for (const size_t i : chosen) taken[stratum_of(labels[i], true)] += 1;
  Cases cases{.inputs = examples.inputs.take(chosen)};
  for (const size_t i : chosen) {
    cases.labels.push_back(labels[i]);
    cases.rows.push_back(all[stratum_of(labels[i], true)] / taken[stratum_of(labels[i], true)]);
  }
  add_answers(model, cases);
  return cases;
}

}  // namespace granulearn::rules
