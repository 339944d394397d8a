#include "eval/inspection.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "eval/metrics.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// A random choice among `rows`, each of which is about to be predicted `passes` times.
std::vector<size_t> sample_of(std::vector<size_t> rows, size_t passes,
                              const SampleOptions& options) {
  Random(options.seed).shuffle(rows);
  const size_t most = options.max_rows.value_or(std::clamp<size_t>(100'000 / passes, 100, 2000));
  rows.resize(std::min(rows.size(), most));
  return rows;
}

/// The headline score as a loss, and a finer one that ranks columns which it leaves tied.
struct Loss {
  double headline = 0;
  double fine = 0;
};

Loss loss_of(const Model& model, const Inputs& cells, const Truth& truth, const Scorer& scorer,
             std::span<const size_t> rows) {
  const Outcomes outcomes = test(model, cells, truth, rows).finish();
  Grid<double> tally(1, scorer.tally_size());
  scorer.add(outcomes, {}, tally, false).finish();
  const Value scores = scorer.named_scores(tally.row(0));
  if (truth.classes.empty()) return {.headline = scores["rmse"].as<double>()};
  return {.headline = -scores["accuracy"].as<double>(), .fine = scores["logLoss"].as<double>()};
}

/// Values of the column that occur in the rows, spread evenly through them.
std::vector<double> number_points(const std::vector<double>& rising, size_t most) {
  std::vector<double> points = rising;
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() <= most) return points;
  points.clear();
  for (size_t i = 0; i < most; ++i) {
    const double point = rising[static_cast<size_t>(share_of(i, most - 1) * (rising.size() - 1))];
    if (points.empty() || point > points.back()) points.push_back(point);
  }
  return points;
}

std::vector<double> category_points(const std::vector<double>& codes, size_t levels, size_t most) {
  std::vector<double> rarity(levels);
  for (const double code : codes) {
    if (code != kUnseen) rarity[static_cast<size_t>(code)] -= 1;
  }
  std::vector<double> points;
  for (const size_t code : order_of(rarity)) {
    if (points.size() < most && rarity[code] < 0) points.push_back(static_cast<double>(code));
  }
  return points;
}

}  // namespace

Value importance(const Model& model, const Table& table, const ImportanceOptions& options) {
  const Schema& schema = model.schema();
  const size_t width = schema.feature_count();
  const Truth truth = truth_of(schema, table);
  const Scorer scorer(truth);
  const auto rows = sample_of(truth.labelled(), 1 + (width * options.repeats), options.sample);
  const Inputs cells = schema.inputs(table).take(rows);
  const Loss intact = loss_of(model, cells, truth, scorer, rows);

  Inputs shuffled = cells;
  Value::List columns;
  std::vector<double> keys;
  for (size_t j = 0; j < width; ++j) {
    std::vector<double> losses;
    double fine = 0;
    for (size_t repeat = 0; repeat < options.repeats; ++repeat) {
      const auto order = Random(options.sample.seed, 1 + repeat).permutation(rows.size());
      for (size_t i = 0; i < rows.size(); ++i) shuffled.cells(i, j) = cells.cells(order[i], j);
      const Loss loss = loss_of(model, shuffled, truth, scorer, rows);
      losses.push_back(loss.headline - intact.headline);
      fine += loss.fine - intact.fine;
    }
    for (size_t i = 0; i < rows.size(); ++i) shuffled.cells(i, j) = cells.cells(i, j);

    const double lost = mean(losses);
    for (double& loss : losses) loss = (loss - lost) * (loss - lost);
    columns.push_back(object({{"column", schema.feature_name(j)},
                              {"importance", lost},
                              {"deviation", std::sqrt(mean(losses))}}));
    keys.push_back(-lost - (lost == 0 ? 1e-15 * fine : 0));
  }
  return list_of(order_of(keys), [&](size_t j) { return std::move(columns[j]); });
}

Value partial_dependence(const Model& model, const Table& table, std::string_view column,
                         const DependenceOptions& options) {
  const Schema& schema = model.schema();
  const size_t j = schema.find_feature(column);
  Inputs inputs = schema.inputs(table);
  Grid<double>& cells = inputs.cells;
  std::vector<double> values(cells.rows());
  for (size_t i = 0; i < cells.rows(); ++i) values[i] = cells(i, j);
  values = sorted(std::move(values));
  if (values.empty()) fail(Code::kTooFewRows, {"No row has a value in ", in_quotes(column), "."});
  const std::vector<double> points =
      schema.kinds()[j] == InputKind::kCategory
          ? category_points(values, schema.level_count(j), options.points)
          : number_points(values, options.points);

  // A mean settles on far fewer rows than a difference in accuracy does.
  cells = cells.take(sample_of(indices(cells.rows()), 10 * options.points, options.sample));
  return list_of(points, [&](double point) {
    for (size_t i = 0; i < cells.rows(); ++i) cells(i, j) = point;
    const Predictions predicted = model.predict(inputs);
    Value out = object({{"value", schema.cell_value(j, point)}});
    if (schema.classes().empty()) {
      out.at("prediction") = mean(predicted.values);
      return out;
    }
    std::vector<double> shares(schema.classes().size());
    for (size_t i = 0; i < cells.rows(); ++i) {
      for (size_t c = 0; c < shares.size(); ++c) {
        shares[c] += predicted.probabilities(i, c) / static_cast<double>(cells.rows());
      }
    }
    out.at("probabilities") = list_of(shares);
    return out;
  });
}

}  // namespace granulearn
