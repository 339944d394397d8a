#include "eval/scores/outcomes.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "model/regressor.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {

std::vector<size_t> Truth::labelled() const {
  std::vector<size_t> rows;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (!std::isnan(targets[i])) rows.push_back(i);
  }
  if (rows.empty()) fail(Code::kTooFewRows, {"No row has a target value to compare with."});
  return rows;
}

std::vector<double> Truth::class_counts(std::span<const size_t> rows) const {
  std::vector<double> counts(classes.size());
  if (counts.empty()) return counts;
  for (const size_t row : rows) counts[static_cast<size_t>(targets[row])] += 1;
  return counts;
}

Outcomes Truth::blank(std::span<const size_t> rows) const {
  Outcomes out{.rows = {rows.begin(), rows.end()},
               .predicted = std::vector<double>(rows.size()),
               .uncertainty = {rows.size(), classes.empty() ? 2 : classes.size()}};
  for (const size_t row : rows) out.actual.push_back(targets[row]);
  return out;
}

Truth truth_of(const Schema& schema, const Table& table) {
  Truth truth{.classes = schema.classes(), .targets = schema.targets(table)};
  if (truth.classes.empty() || std::ranges::count(truth.targets, kUnseen) == 0) return truth;
  Schema wider = schema;
  wider.extend(table);
  return {.classes = wider.classes(), .targets = wider.targets(table)};
}

Task<Outcomes> outcomes_of(const Model& model, const Inputs& inputs, const Truth& truth,
                           std::span<const size_t> rows) {
  assert(inputs.rows() == rows.size());
  const auto* regressor = dynamic_cast<const Regressor*>(&model);
  // Where each of the model's classes, or each bound, goes in `uncertainty`.
  std::vector<size_t> places;
  if (regressor != nullptr) places = {0, 1};
  for (const Value& label : model.schema().classes()) {
    places.push_back(std::ranges::find(truth.classes, label) - truth.classes.begin());
    if (places.back() == truth.classes.size()) {
      fail(Code::kInternal,
           {"A fold has the class ", label.describe(), ", which its table lacks."});
    }
  }
  constexpr size_t kRowsPerStep = 512;  // About 10 ms for a slow model.
  Outcomes out = truth.blank(rows);
  for (size_t start = 0; start < rows.size(); start += kRowsPerStep) {
    std::vector<size_t> step(std::min(kRowsPerStep, rows.size() - start));
    std::iota(step.begin(), step.end(), start);
    const Inputs some = inputs.take(step);
    Predictions given = model.predict(some);
    const Grid<double> uncertainty = regressor != nullptr
                                         ? regressor->intervals(some, kReportedCoverage)
                                         : std::move(given.probabilities);
    for (size_t i = 0; i < step.size(); ++i) {
      const double value = given.values[i];
      out.predicted[start + i] =
          regressor != nullptr ? value : static_cast<double>(places[static_cast<size_t>(value)]);
      for (size_t k = 0; k < places.size(); ++k) {
        out.uncertainty(start + i, places[k]) = uncertainty(i, k);
      }
    }
    co_await Progress{share_of(start, rows.size())};
  }
  co_return out;
}

Outcomes baseline(const Truth& truth, std::span<const size_t> training,
                  std::span<const size_t> rows) {
  const auto count = static_cast<double>(training.size());
  std::vector<double> uncertainty = truth.class_counts(training);
  auto answer = static_cast<double>(first_greatest(uncertainty));
  for (double& share : uncertainty) share /= count;
  if (truth.classes.empty()) {
    std::vector<double> targets;
    for (const size_t row : training) {
      targets.push_back(truth.targets[row]);
      answer += targets.back() / count;  // Dividing last could overflow.
    }
    targets = sorted(std::move(targets));
    constexpr double kTail = (1 - kReportedCoverage) / 2;
    uncertainty = {quantile(targets, kTail), quantile(targets, 1 - kTail)};
  }
  Outcomes out = truth.blank(rows);
  for (size_t i = 0; i < rows.size(); ++i) {
    out.predicted[i] = answer;
    std::ranges::copy(uncertainty, out.uncertainty.row(i).begin());
  }
  return out;
}

Outcomes pooled(const Truth& truth, std::span<const Outcomes> splits, size_t folds) {
  // The folds of one repeat share no row, so a row has one place in each repeat.
  std::vector<size_t> rows;
  std::vector<size_t> places;  // Of every outcome, split after split.
  for (size_t first = 0; first < splits.size(); first += folds) {
    std::vector<size_t> place_of(truth.targets.size(), SIZE_MAX);
    for (const Outcomes& fold : splits.subspan(first, folds)) {
      for (const size_t row : fold.rows) place_of[row] = 0;
    }
    for (size_t row = 0; row < place_of.size(); ++row) {
      if (place_of[row] == SIZE_MAX) continue;
      place_of[row] = rows.size();
      rows.push_back(row);
    }
    for (const Outcomes& fold : splits.subspan(first, folds)) {
      for (const size_t row : fold.rows) places.push_back(place_of[row]);
    }
  }
  assert(places.size() == rows.size());
  Outcomes out = truth.blank(rows);
  const size_t* place = places.data();
  for (const Outcomes& split : splits) {
    for (size_t i = 0; i < split.size(); ++i, ++place) {
      out.predicted[*place] = split.predicted[i];
      std::ranges::copy(split.uncertainty.row(i), out.uncertainty.row(*place).begin());
    }
  }
  return out;
}

}  // namespace granulearn
