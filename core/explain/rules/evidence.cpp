#include "explain/rules/evidence.hpp"

#include <algorithm>
#include <cmath>

namespace granulearn::rules {
namespace {

constexpr double kPointsPerRow = 10;
constexpr double kFewestPoints = 2000;
constexpr double kMostPoints = 5000;
/// Points that stray from their boxes show what the model does between them.
constexpr double kStray = 0.2;
/// Beside real rows, the drawn points count as this many for each row learned, up to a limit.
constexpr double kDrawnPerRow = 3;
constexpr double kDrawnRows = 1000;

/// How much of what a real row earns goes to its own label; the rest goes to the model's answer.
constexpr double kLabelShare = 0.8;

/// A condition must set right this many rows, and this share of all rows over `max_rules`.
constexpr double kPriceInRows = 0.5;
constexpr double kPriceInShare = 0.006;

/// How much a row of each class counts, with a mean of 1 over the rows learned.
std::vector<double> label_weights(const Sampler& sampler) {
  const qfam::Qfam& model = sampler.model();
  const qfam::ClassWeights& asked = model.class_weights();
  const std::span<const double> rows = model.class_rows();
  std::vector<double> weights = asked.weights;
  weights.resize(rows.size(), 1);
  double sum = 0;
  for (size_t label = 0; label < rows.size(); ++label) {
    if (asked.balanced) weights[label] /= std::max(rows[label], 1.0);
    sum += weights[label] * rows[label];
  }
  const double mean = sum / sampler.learned_rows();
  for (double& weight : weights) weight /= mean;
  return weights;
}

/// Writes `cases` into the evidence from point `first` on.
void enter(const Cases& cases, std::span<const double> weights, double scale, double label_share,
           size_t first, Evidence& evidence) {
  for (size_t i = 0; i < cases.rows.size(); ++i) {
    std::ranges::copy(cases.cells.row(i), evidence.cells.row(first + i).begin());
    if (cases.labels[i] == kUnseen) continue;
    const auto own = static_cast<size_t>(cases.labels[i]);
    const double stake = scale * cases.rows[i] * weights[own];
    evidence.earnings(first + i, cases.answers[i]) = static_cast<float>(stake * (1 - label_share));
    evidence.earnings(first + i, own) += static_cast<float>(stake * label_share);
  }
}

}  // namespace

Evidence gather(Sampler& sampler, const Cases& given, size_t max_rules) {
  const qfam::Qfam& model = sampler.model();
  Evidence evidence;
  evidence.kinds = sampler.kinds();
  for (size_t j = 0; j < evidence.kinds.size(); ++j) {
    if (sampler.is_bounded(j)) evidence.inputs.push_back(j);
  }

  const double learned_rows = sampler.learned_rows();
  const double wanted = std::min(learned_rows * kPointsPerRow, kMostPoints);
  const double points = std::max(wanted - static_cast<double>(given.rows.size()), kFewestPoints);
  const Cases drawn = sampler.draw(static_cast<size_t>(points), kStray);
  for (size_t i = 0; i < drawn.boxes.size(); ++i) {
    const qfam::Node& box = sampler.boxes()[drawn.boxes[i]];
    evidence.seeds.push_back({i, sampler.node_index(drawn.boxes[i]), box.label, box.value});
  }

  const double given_rows = given.total_rows();
  const double drawn_rows = std::min(kDrawnPerRow * learned_rows, kDrawnRows);
  const double price = std::max(kPriceInRows / std::max(learned_rows, given_rows),
                                kPriceInShare / static_cast<double>(max_rules));
  const double scale = 1 / (price * (drawn_rows + given_rows));
  const size_t count = drawn.rows.size() + given.rows.size();
  evidence.cells = {count, evidence.kinds.size()};
  evidence.earnings = {count, model.class_count()};
  const std::vector<double> weights = label_weights(sampler);
  enter(drawn, weights, scale * drawn_rows / learned_rows, 0, 0, evidence);
  enter(given, weights, scale, kLabelShare, drawn.rows.size(), evidence);
  return evidence;
}

}  // namespace granulearn::rules
