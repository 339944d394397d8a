#include "explain/stand_ins.hpp"

#include <algorithm>
#include <cmath>

#include "model/regressor.hpp"
#include "numeric/bins.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

constexpr size_t kStandIns = 768;
constexpr size_t kMostSides = 400'000;

SyntheticRows blank_rows(const Schema& schema, size_t count) {
  return {.inputs = {.kinds = {schema.kinds().begin(), schema.kinds().end()},
                     .cells = {count, schema.feature_count(), kMissing}}};
}

/// A place in `ends`, the running sum of some chances.
size_t choose(std::span<const double> ends, Random& random) {
  return std::min(bin_of(ends, random.uniform() * ends.back()), ends.size() - 1);
}

/// Bell-shaped around the middle of a rule's rows in the inputs of its set, and of all rows in the
/// rest.
SyntheticRows draw_from_rules(const Regressor& model, Random& random) {
  using Kind = iim::Feature::Kind;
  const iim::Iim& learned = model.learner();
  SyntheticRows out = blank_rows(model.schema(), kStandIns);
  out.targets.resize(kStandIns);
  out.weights.assign(kStandIns, 1);
  const iim::RuleSet none;
  const iim::RuleSet& set = learned.sets.empty() ? none : learned.sets[0];
  std::vector<double> ends;
  ends.reserve(set.summaries.size());
  for (const auto& label : set.summaries)
    ends.push_back((ends.empty() ? 0 : ends.back()) + label.share);
  for (size_t i = 0; i < kStandIns; ++i) {
    const auto* rule = ends.empty() ? nullptr : &set.summaries[choose(ends, random)];
    std::vector<double> lots(out.inputs.kinds.size());
    for (double& lot : lots) lot = random.uniform();
    for (size_t f = 0; f < learned.features.size(); ++f) {
      const iim::Feature& feature = learned.features[f];
      const size_t k = std::ranges::find(set.inputs, f) - set.inputs.begin();
      const bool told = rule != nullptr && k < set.inputs.size();
      const double middle = feature.reading_at(told ? rule->middle[k] : 0);
      const double bell = 2 * (random.uniform() + random.uniform() + random.uniform()) - 3;
      const double reading = middle + (feature.scale * (told ? rule->spread[k] : 1) * bell);
      const size_t levels = model.schema().level_count(feature.column);
      double& cell = out.inputs.cells(i, feature.column);
      double& lot = lots[feature.column];
      // A column's flags share one lot, so that at most one of them is drawn.
      const bool undrawn = lot >= 0;
      if (feature.is_flag()) lot -= middle;
      if (feature.is_quantity()) {
        cell = feature.kind == Kind::kLog ? exponential(reading) + feature.parameter : reading;
        cell = std::min(std::max(cell, feature.least), feature.most);
      } else if (undrawn && lot < 0) {
        cell = feature.kind == Kind::kLevel ? feature.parameter : kMissing;
      } else if (levels > 0 && undrawn) {
        cell = levels == 2 ? 1 - feature.parameter : static_cast<double>(random.below(levels));
      }
      if (levels > 0 && !(cell >= 0 && cell < static_cast<double>(levels))) cell = kMissing;
    }
    out.targets[i] = model.predict_one(out.inputs.row(i));
  }
  return out;
}

}  // namespace

std::vector<size_t> sampled_nodes(const Classifier& model) {
  const size_t count = model.learner().node_count();
  const size_t stride = 1 + (count / (1 + (kMostSides / model.schema().feature_count())));
  std::vector<size_t> nodes;
  for (size_t i = 0; i < count; i += stride) nodes.push_back(i);
  return nodes;
}

double cell_in(const qfam::Side& side, InputKind kind, Random& random) {
  if (side.is_ignored() || side.all_missing || kind == InputKind::kText ||
      (side.some_missing && random.below(2) == 0)) {
    return kMissing;
  }
  if (kind == InputKind::kCategory) {
    return side.levels.empty() ? kUnseen : side.levels[random.below(side.levels.size())];
  }
  // The ends are values that rows had, which keeps a column as skewed or as discrete as it is.
  return random.below(2) == 0 ? side.low : side.high;
}

SyntheticRows draw_from_boxes(const Classifier& model, std::span<const double> rows, size_t count,
                              Random& random) {
  const qfam::Qfam& learner = model.learner();
  const std::span<const InputKind> kinds = model.schema().kinds();
  std::vector<std::vector<qfam::Node>> boxes(rows.size());
  std::vector<std::vector<double>> ends(rows.size());
  if (!(sum(rows) > 0)) return {};
  for (const size_t i : sampled_nodes(model)) {
    qfam::Node box = learner.node(i);
    if (!(rows[box.label] > 0)) continue;
    std::vector<double>& sums = ends[box.label];
    sums.push_back((sums.empty() ? 0 : sums.back()) + std::clamp(box.rewards, 1.0, 1e15));
    boxes[box.label].push_back(std::move(box));
  }
  double roots = 0;
  for (const double some : rows) roots += std::sqrt(some);
  std::vector<double> labels;
  std::vector<double> weights;
  for (size_t label = 0; label < rows.size(); ++label) {
    if (boxes[label].empty()) continue;
    const double some = std::ceil(static_cast<double>(count) * std::sqrt(rows[label]) / roots);
    labels.resize(labels.size() + static_cast<size_t>(some), static_cast<double>(label));
    weights.resize(labels.size(), rows[label] / some);
  }
  SyntheticRows out = blank_rows(model.schema(), labels.size());
  for (size_t i = 0; i < labels.size(); ++i) {
    const auto label = static_cast<size_t>(labels[i]);
    const qfam::Node& box = boxes[label][choose(ends[label], random)];
    for (size_t j = 0; j < box.sides.size(); ++j) {
      // Another network may know the input that this one ignores.
      const qfam::Node& source =
          box.sides[j].is_ignored() ? boxes[label][choose(ends[label], random)] : box;
      out.inputs.cells(i, j) = cell_in(source.sides[j], kinds[j], random);
    }
  }
  out.targets = std::move(labels);
  out.weights = std::move(weights);
  return out;
}

Population population_of(const Model& model) {
  const Population& own = model.population();
  const auto* classifier = dynamic_cast<const Classifier*>(&model);
  if (classifier != nullptr) classifier->require_nodes();
  if (model.population_is_complete() && !own.groups.empty()) return own;

  Random random(0);
  SyntheticRows stand_ins;
  if (classifier == nullptr) {
    stand_ins = draw_from_rules(static_cast<const Regressor&>(model), random);
  } else {
    stand_ins = draw_from_boxes(*classifier, classifier->learner().class_rows(), kStandIns, random);
  }
  const SyntheticRows later = own.draw(kStandIns, true, random);
  std::vector<WeightedRow> sample;
  stand_ins.append_to(sample);
  later.append_to(sample);
  return Population::of(model.schema().kinds(), sample, classifier != nullptr);
}

}  // namespace granulearn
