#include "explain/rules/evidence.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "numeric/statistics.hpp"

namespace granulearn::rules {
namespace {

// The numbers from here to the prices were chosen on 16 public tables, for the lists'
// accuracy on held-out rows.
constexpr double kPointsPerRow = 10;
constexpr double kFewestPoints = 2000;
constexpr double kMostPoints = 5000;
/// Beside real rows, the drawn points count as this many for each row learned, up to a limit.
constexpr double kDrawnPerRow = 3;
constexpr double kDrawnRows = 1000;
/// How much of what a real row earns goes to its own label; the rest goes to the model's answer.
constexpr double kLabelShare = 0.8;
/// A condition must set right this many rows, and this share of all rows over `max_rules`.
constexpr double kPriceInRows = 0.5;
constexpr double kPriceInShare = 0.006;

/// A class is rare with this part of an equal share of the rows, which is 10% of two classes, and
/// with enough rows to tell where they lie.
constexpr double kRareShare = 0.2;
constexpr double kFewestRare = 10;
/// It is lifted if the model's answers find less than this share of it.
constexpr double kLeastRecall = 0.25;
/// Only rows in which it is so many times as likely as usual can be risky.
constexpr double kLeastRisk = 2;
/// The points of every class that the model answers earn at least this share of all earnings, so
/// that a new class of a few rows is worth a rule.
constexpr double kLeastEarnings = 0.01;

/// The weight that makes the model find half of a class or more; 1 if it has no need, or no way, to
/// do so.
double lift_of(size_t label, const Cases& cases) {
  std::vector<double> masses;
  std::vector<double> odds;  // Against the answer.
  double found = 0;
  for (size_t i = 0; i < cases.rows.size(); ++i) {
    const std::span<const double> shares = cases.probabilities.row(i);
    masses.push_back(cases.rows[i] * shares[label]);
    odds.push_back(shares[label] / shares[cases.answers[i]]);
    if (cases.answers[i] == label) found += masses.back();
  }
  const double mass = sum(masses);
  if (!(found < kLeastRecall * mass)) return 1;
  const double least = kLeastRisk * mass / sum(cases.rows);
  double half_way = 1;
  found = 0;
  for (const size_t i : descending_order_of(odds)) {
    if (2 * found >= mass || cases.probabilities(i, label) < least) break;
    half_way = odds[i];
    found += masses[i];
  }
  // Rows at the very threshold earn nothing, so it lies well below those of the riskier half.
  return found < kLeastRecall * mass ? 1 : std::min(2 / half_way, 1 / least);
}

/// Writes the earnings of `cases` from point `first` on, and makes their answers those that the
/// class `weights` call for.
void enter(Cases& cases, std::span<const double> weights, double scale, size_t first,
           Grid<float>& earnings) {
  std::vector<double> worth(weights.size());
  for (size_t i = 0; i < cases.rows.size(); ++i) {
    for (size_t c = 0; c < worth.size(); ++c) worth[c] = weights[c] * cases.probabilities(i, c);
    cases.answers[i] = first_greatest(worth);
    const std::span<float> earned = earnings.row(first + i);
    const double stake = scale * cases.rows[i];
    // An answer that leads the next best by under 20 points counts for less, down to nothing.
    const double all = sum(worth);
    const double best = std::exchange(worth[cases.answers[i]], 0);
    const double lead = std::min(all, 5 * (best - std::ranges::max(worth)));
    if (cases.labels.empty()) {
      earned[cases.answers[i]] = static_cast<float>(stake * lead);
    } else if (cases.labels[i] >= 0) {
      const auto own = static_cast<size_t>(cases.labels[i]);
      earned[cases.answers[i]] = static_cast<float>(stake * lead * (1 - kLabelShare));
      earned[own] += static_cast<float>(stake * weights[own] * kLabelShare);
    }
  }
}

void raise_small_classes(std::span<const size_t> answers, double all, Grid<float>& earnings) {
  std::vector<double> sums(earnings.columns());
  for (size_t i = 0; i < earnings.rows(); ++i) {
    for (size_t c = 0; c < sums.size(); ++c) sums[c] += earnings(i, c);
  }
  std::vector<double> counts(sums.size());
  for (const size_t answer : answers) counts[answer] += 1;
  // One or two points may be the model's whim.
  constexpr double kFewest = 8;
  for (size_t i = 0; i < answers.size(); ++i) {
    const size_t c = answers[i];
    const double lacking = std::max((kLeastEarnings * all) - sums[c], 0.0);
    if (counts[c] >= kFewest) earnings(i, c) += static_cast<float>(lacking / counts[c]);
  }
}

/// A rule cannot name a category whose text a published file has left out.
void hide_unnamed(const Schema& schema, Grid<double>& cells) {
  for (size_t j = 0; j < schema.feature_count(); ++j) {
    for (size_t i = 0; schema.level_count(j) > 0 && i < cells.rows(); ++i) {
      if (cells(i, j) >= 0 && schema.cell_value(j, cells(i, j)).is_null()) cells(i, j) = kUnseen;
    }
  }
}

}  // namespace

Evidence gather(const Classifier& model, Cases given, const Options& options, Random& random) {
  const std::span<const double> class_rows = model.learner().class_rows();
  const size_t classes = class_rows.size();
  const double learned_rows = sum(class_rows);
  const double wanted = std::min(learned_rows * kPointsPerRow, kMostPoints);
  const double points = std::max(wanted - static_cast<double>(given.rows.size()), kFewestPoints);
  Cases drawn = draw_cases(model, static_cast<size_t>(points), random);

  Evidence evidence{.kinds = drawn.inputs.kinds};
  std::vector<double> weights = class_weights(model);
  const bool unweighted = std::ranges::min(weights) == std::ranges::max(weights);
  double mean_weight = 0;
  double greatest_lift = 1;
  for (size_t c = 0; c < classes; ++c) {
    const double share = class_rows[c] / learned_rows;
    const bool rare = share * classes <= kRareShare && class_rows[c] >= kFewestRare;
    const double lift = rare && unweighted && options.rare_classes ? lift_of(c, drawn) : 1;
    if (lift > 1) evidence.rare.push_back(c);
    greatest_lift = std::max(greatest_lift, lift);
    mean_weight += share * (weights[c] *= lift);
  }
  for (double& weight : weights) weight /= mean_weight;

  const double given_rows = sum(given.rows);
  const double drawn_rows = std::min(kDrawnPerRow * learned_rows, kDrawnRows);
  // A few real rows of a lifted class, together by chance, must not pay for a rule.
  const double price_in_rows = kPriceInRows * (given_rows > 0 ? greatest_lift : 1);
  const double price = std::max(price_in_rows / std::max(learned_rows, given_rows),
                                kPriceInShare / static_cast<double>(options.max_rules));
  const double scale = 1 / (price * (drawn_rows + given_rows));
  const size_t first_given = drawn.rows.size();
  evidence.earnings = {first_given + given.rows.size(), classes};
  enter(drawn, weights, scale * drawn_rows / sum(drawn.rows), 0, evidence.earnings);
  enter(given, weights, scale, first_given, evidence.earnings);
  if (classes <= options.max_rules)
    raise_small_classes(drawn.answers, 1 / price, evidence.earnings);

  const std::array<LabelledTexts, 2> sources{
      {{&drawn.inputs, drawn.answers}, {&given.inputs, given.answers}}};
  evidence.words = telling_words(sources, classes);
  evidence.kinds.resize(evidence.kinds.size() + evidence.words.size(), InputKind::kCategory);
  evidence.cells = {evidence.earnings.rows(), evidence.kinds.size()};
  double* next = evidence.cells.data();
  for (const LabelledTexts& source : sources) {
    next = std::ranges::copy(with_words(*source.inputs, evidence.words).release(), next).out;
  }
  hide_unnamed(model.schema(), evidence.cells);
  return evidence;
}

}  // namespace granulearn::rules
