#include "eval/splits.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// Equal keys make a unit; NaN equals nothing, so such a row is a unit by itself.
std::vector<double> unit_keys(const Table& table, const SplitOptions& options) {
  const auto& [group_by, order_by] = options.columns;
  if (group_by && order_by)
    fail(Code::kInvalidOption, {R"(Give "groupBy" or "orderBy", not both.)"});
  if (group_by) return table.keys(table.find(*group_by, "groupBy"));
  if (!order_by) return std::vector<double>(table.rows, kMissing);
  if (options.repeats > 1) {
    fail(Code::kInvalidOption, {R"(There is one way to split in order: leave "repeats" out.)"});
  }
  const size_t column = table.find(*order_by, "orderBy");
  const ColumnType type = table.columns[column].type;
  if (type != ColumnType::kNumber && type != ColumnType::kDate) {
    fail(Code::kInvalidOption,
         {"Option \"orderBy\" needs numbers or dates, and ", in_quotes(*order_by), " holds text."});
  }
  return table.keys(column);
}

}  // namespace

Splits::Splits(const Table& table, const Truth& truth, const SplitOptions& options,
               std::uint32_t seed)
    : unit_of_(table.rows, -1),
      repeats_(options.repeats),
      holdout_(options.holdout.value_or(0)),
      ordered_(options.columns.order_by.has_value()),
      seed_(seed) {
  const std::vector<double> keys = unit_keys(table, options);
  const bool keyed = ordered_ || options.columns.group_by;
  double last_key = kMissing;
  for (const size_t row : keyed ? order_of(keys) : indices(table.rows)) {
    if (std::isnan(truth.targets[row])) continue;
    if (ordered_ && std::isnan(keys[row])) {
      fail(Code::kInvalidData, {"Row ", row + 1,
                                " has no value in the \"orderBy\" column. Fill it "
                                "in, or leave the row out."});
    }
    if (keys[row] != last_key) {
      sizes_.push_back(0);
      labels_.push_back(truth.classes.empty() ? 0 : truth.targets[row]);
    }
    last_key = keys[row];
    sizes_.back() += 1;
    unit_of_[row] = static_cast<int>(sizes_.size() - 1);
  }
  if (sizes_.size() < 2) {
    fail(Code::kTooFewRows,
         {"Splitting needs at least two ",
          keyed ? "different values in the column to split by." : "rows with a target."});
  }
  folds_ = options.holdout ? 1 : std::min(options.folds, sizes_.size() - (ordered_ ? 1 : 0));
}

std::vector<size_t> Splits::deal(size_t repeat) const {
  // Class by class, which stratifies; within a class, roughly the largest group first, which
  // balances. Each unit goes to the fold that is furthest behind its share.
  Random random(seed_, repeat);
  std::vector<double> keys(sizes_.size());
  for (size_t u = 0; u < keys.size(); ++u) {
    keys[u] = labels_[u] + (1 / (1 + (sizes_[u] * (1 + random.uniform()))));
  }
  const std::vector<double> shares =
      holdout_ > 0 ? std::vector<double>{holdout_, 1 - holdout_} : std::vector<double>(folds_, 1);
  std::vector<double> loads(shares.size());
  std::vector<size_t> fold_of(keys.size());
  const std::vector<size_t> order = order_of(keys);
  for (const size_t u : order) {
    const auto fullness = [&](size_t fold) {
      return (loads[fold] + (sizes_[u] / 2)) / shares[fold];
    };
    size_t best = 0;
    for (size_t fold = 1; fold < loads.size(); ++fold) {
      if (fullness(fold) < fullness(best)) best = fold;
    }
    fold_of[u] = best;
    loads[best] += sizes_[u];
  }
  for (size_t fold = 0; fold < loads.size(); ++fold) {
    if (loads[fold] == 0) fold_of[order.back()] = fold;  // A share too small for one unit.
  }
  return fold_of;
}

std::vector<size_t> Splits::cut_in_order() const {
  const double rows = std::accumulate(sizes_.begin(), sizes_.end(), 0.0);
  std::vector<size_t> block_of(sizes_.size());
  size_t block = 0;
  double before = sizes_[0];
  for (size_t u = 1; u < sizes_.size(); ++u) {
    const double end = holdout_ > 0 ? 1 - holdout_ : share_of(block + 1, folds_ + 1);
    const bool units_run_out = sizes_.size() - u <= folds_ - block;
    if (block < folds_ && (before + (sizes_[u] / 2) > end * rows || units_run_out)) ++block;
    block_of[u] = block;
    before += sizes_[u];
  }
  return block_of;
}

Split Splits::at(size_t index) const {
  const std::vector<size_t> fold_of = ordered_ ? cut_in_order() : deal(index / folds_);
  const size_t tested = (index % folds_) + (ordered_ ? 1 : 0);
  Split split;
  for (size_t row = 0; row < unit_of_.size(); ++row) {
    if (unit_of_[row] < 0) continue;
    const size_t fold = fold_of[unit_of_[row]];
    if (fold == tested) {
      split.test.push_back(row);
    } else if (!ordered_ || fold < tested) {
      split.train.push_back(row);
    }
  }
  return split;
}

std::vector<size_t> Splits::buckets(size_t most) const {
  const size_t units = sizes_.size();
  const std::vector<size_t> place = ordered_ ? indices(units) : Random(seed_).permutation(units);
  std::vector<size_t> bucket_of(unit_of_.size());
  for (size_t row = 0; row < unit_of_.size(); ++row) {
    if (unit_of_[row] < 0) continue;
    bucket_of[row] = static_cast<size_t>(std::uint64_t{place[unit_of_[row]]} * most / units);
  }
  return bucket_of;
}

}  // namespace granulearn
