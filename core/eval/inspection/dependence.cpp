#include "eval/inspection/dependence.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/task.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// Up to `most` rows with different, rising cells in column `j`, spread evenly through the rows.
std::vector<size_t> quantile_rows(const Inputs& inputs, size_t j, size_t most) {
  std::vector<double> cells(inputs.rows());
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = inputs.cells(i, j);
  std::vector<size_t> rising = order_of(cells);
  std::erase_if(rising, [&](size_t row) { return std::isnan(cells[row]); });
  const auto distinct_of = [&](size_t count) {
    std::vector<size_t> rows;
    for (size_t k = 0; k < count; ++k) {
      const size_t row =
          rising[std::uint64_t{k} * (rising.size() - 1) / std::max<size_t>(count - 1, 1)];
      if (rows.empty() || cells[row] > cells[rows.back()]) rows.push_back(row);
    }
    return rows;
  };
  const std::vector<size_t> all = distinct_of(rising.size());
  return all.size() <= most ? all : distinct_of(most);
}

/// A row for each of the `most` commonest categories or texts in column `j`.
std::vector<size_t> commonest_rows(const Inputs& inputs, size_t j, size_t most) {
  Dictionary seen;
  std::vector<size_t> firsts;
  std::vector<double> counts;
  for (size_t i = 0; i < inputs.rows(); ++i) {
    const double cell = inputs.cells(i, j);
    if (std::isnan(cell) || cell == kUnseen) continue;
    const auto code =
        static_cast<size_t>(inputs.kinds[j] == InputKind::kText ? seen.add(inputs.row(i).text(j))
                                                                : seen.add_bits(cell));
    if (code == firsts.size()) firsts.push_back(i);
    counts.resize(firsts.size());
    counts[code] += 1;
  }
  std::vector<size_t> rows = descending_order_of(counts);
  rows.resize(std::min(rows.size(), most));
  for (size_t& row : rows) row = firsts[row];
  return rows;
}

}  // namespace

std::vector<DependencePoint> partial_dependence(const Model& model, Inputs inputs,
                                                std::string_view column,
                                                const DependenceOptions& options) {
  const Schema& schema = model.schema();
  const std::string& name = schema.feature_name(schema.find_feature(column));
  std::vector<size_t> features;
  for (const std::vector<size_t>& group : schema.columns()) {
    if (schema.feature_name(group[0]) == name) features = group;
  }
  const size_t j = features.at(0);
  const InputKind kind = inputs.kinds[j];
  // Each value comes from a row that holds it, which has it in every form that the model reads.
  const std::vector<size_t> examples = kind == InputKind::kNumber || kind == InputKind::kDate
                                           ? quantile_rows(inputs, j, options.points)
                                           : commonest_rows(inputs, j, options.points);
  if (examples.empty()) {
    fail(Code::kTooFewRows, {"No row has a value in ", in_quotes(name), "."}, {.column = name});
  }
  const Grid<double> values = inputs.cells.take(examples);
  // A mean settles on far fewer rows than a difference between two losses does.
  const size_t rows = options.sample.rows_for(10 * options.points);
  inputs.cells = inputs.cells.take(Random(options.sample.seed).sample(inputs.rows(), rows));

  std::vector<DependencePoint> points(examples.size());
  for (size_t p = 0; p < points.size(); ++p) {
    for (size_t i = 0; i < inputs.rows(); ++i) {
      for (const size_t feature : features) inputs.cells(i, feature) = values(p, feature);
    }
    auto& [value, means] = points[p];
    value = kind == InputKind::kText ? inputs.row(0).text(j) : schema.cell_value(j, values(p, j));
    const Predictions predicted = model.predict(inputs);
    means.resize(schema.classes().size());
    for (size_t i = 0; i < inputs.rows(); ++i) {
      for (size_t c = 0; c < means.size(); ++c) {
        means[c] += predicted.probabilities(i, c) / static_cast<double>(inputs.rows());
      }
    }
    if (means.empty()) means.push_back(mean(predicted.values));
  }
  return points;
}

}  // namespace granulearn
