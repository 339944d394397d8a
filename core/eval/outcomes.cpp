#include "eval/outcomes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"

namespace granulearn {

std::vector<size_t> Truth::labelled() const {
  std::vector<size_t> rows;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (!std::isnan(targets[i])) rows.push_back(i);
  }
  if (rows.empty()) fail(Code::kTooFewRows, {"No row has a target value to compare with."});
  return rows;
}

Outcomes Truth::blank(std::span<const size_t> rows) const {
  Outcomes out{.rows = {rows.begin(), rows.end()},
               .predicted = {.values = std::vector<double>(rows.size()),
                             .probabilities = {rows.size(), classes.size()}}};
  for (const size_t row : rows) out.actual.push_back(targets[row]);
  return out;
}

Truth truth_of(const Schema& schema, const Table& table) {
  Truth truth{.classes = schema.classes(), .targets = schema.targets(table)};
  if (truth.classes.empty() || std::ranges::count(truth.targets, kUnseen) == 0) return truth;
  Schema wider = schema;
  Notes unused;
  wider.extend(table, unused);
  return {.classes = wider.classes(), .targets = wider.targets(table)};
}

Task<Outcomes> test(const Model& model, const Inputs& inputs, const Truth& truth,
                    std::span<const size_t> rows) {
  std::vector<size_t> place;
  for (const Value& label : model.schema().classes()) {
    place.push_back(std::ranges::find(truth.classes, label) - truth.classes.begin());
    if (place.back() == truth.classes.size()) {
      fail(Code::kInternal,
           {"A fold has the class ", label.describe(), ", which its table lacks."});
    }
  }
  constexpr size_t kRowsPerStep = 512;
  Outcomes out = truth.blank(rows);
  for (size_t start = 0; start < rows.size(); start += kRowsPerStep) {
    std::vector<size_t> chunk(std::min(kRowsPerStep, rows.size() - start));
    std::iota(chunk.begin(), chunk.end(), start);
    const Predictions given = model.predict(inputs.take(chunk));
    for (size_t i = 0; i < chunk.size(); ++i) {
      const double value = given.values[i];
      out.predicted.values[start + i] =
          place.empty() ? value : static_cast<double>(place[static_cast<size_t>(value)]);
      for (size_t c = 0; c < place.size(); ++c) {
        out.predicted.probabilities(start + i, place[c]) = given.probabilities(i, c);
      }
    }
    co_await Progress{share_of(start, rows.size())};
  }
  co_return out;
}

Outcomes baseline(const Truth& truth, std::span<const size_t> training,
                  std::span<const size_t> rows) {
  std::vector<double> shares(truth.classes.size());
  double answer = 0;
  const double each = 1 / static_cast<double>(training.size());
  for (const size_t row : training) {
    const double target = truth.targets[row];
    if (shares.empty()) {
      answer += each * target;
    } else {
      shares[static_cast<size_t>(target)] += each;
    }
  }
  if (!shares.empty())
    answer = static_cast<double>(std::ranges::max_element(shares) - shares.begin());

  Outcomes out = truth.blank(rows);
  for (size_t i = 0; i < rows.size(); ++i) {
    out.predicted.values[i] = answer;
    std::ranges::copy(shares, out.predicted.probabilities.row(i).begin());
  }
  return out;
}

Outcomes merge(const Truth& truth, std::span<const Outcomes> parts) {
  constexpr size_t kAbsent = SIZE_MAX;
  std::vector<size_t> place(truth.targets.size(), kAbsent);
  for (const Outcomes& part : parts) {
    for (const size_t row : part.rows) place[row] = 0;
  }
  std::vector<size_t> rows;
  for (size_t row = 0; row < place.size(); ++row) {
    if (place[row] == kAbsent) continue;
    place[row] = rows.size();
    rows.push_back(row);
  }
  Outcomes out = truth.blank(rows);
  for (const Outcomes& part : parts) {
    for (size_t i = 0; i < part.size(); ++i) {
      const size_t to = place[part.rows[i]];
      out.predicted.values[to] = part.predicted.values[i];
      std::ranges::copy(part.predicted.probabilities.row(i),
                        out.predicted.probabilities.row(to).begin());
    }
  }
  return out;
}

}  // namespace granulearn
