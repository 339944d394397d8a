#include "eval/splits.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// The cells of the column to split by. A blank could belong with any rows, so it is refused.
std::vector<double> keys_in(const Table& table, const Truth& truth, const SplitOptions& options) {
  const auto& [group_by, order_by] = options.columns;
  const std::string_view option = group_by ? "groupBy" : "orderBy";
  if (group_by && order_by) {
    fail(Code::kInvalidOption, {R"(Give "groupBy" or "orderBy", not both.)"}, {.option = option});
  }
  if (order_by && options.repeats > 1) {
    fail(Code::kInvalidOption, {"There is only one way to split rows in order."},
         {.option = "repeats", .advice = "Leave \"repeats\" out."});
  }
  const size_t place = table.find(group_by ? *group_by : order_by.value_or(""), option);
  const Column& column = table.columns[place];
  if (order_by) {
    require_no_doubt(column);
    if (!column.is_numeric()) {
      fail(Code::kInvalidOption,
           {"Rows are put in order by numbers or dates, and ", in_quotes(column.name),
            " holds text."},
           {.option = option,
            .column = column.name,
            .advice = "Set \"orderBy\" to another column."});
    }
  }
  std::vector<double> keys = table.keys(place);
  std::vector<size_t> blanks = truth.labelled();
  std::erase_if(blanks, [&](size_t row) { return !std::isnan(keys[row]); });
  if (!blanks.empty()) {
    fail(Code::kInvalidData,
         {"The rows are split by ", in_quotes(column.name), ", which is blank in ", blanks.size(),
          " of them, first in row ", blanks[0] + 1,
          ". Fill the blanks in, or leave those rows out."},
         {.option = option, .column = column.name, .row = blanks[0] + 1});
  }
  return keys;
}

}  // namespace

Splits::Splits(const Table& table, const Truth& truth, Copies copies, const SplitOptions& options,
               std::uint32_t seed)
    : copies_(std::move(copies)),
      unit_of_(table.rows, -1),
      repeats_(options.repeats),
      holdout_(options.holdout.value_or(0)),
      ordered_(options.columns.order_by.has_value()),
      seed_(seed) {
  // Equal keys make a unit.
  const bool keyed = ordered_ || options.columns.group_by;
  std::vector<double> keys =
      keyed ? keys_in(table, truth, options) : std::vector<double>(table.rows);
  for (size_t row = 0; row < table.rows && !keyed; ++row) {
    keys[row] = static_cast<double>(copies_.original(row));
  }
  double last_key = kMissing;
  for (const size_t row : order_of(keys)) {
    if (std::isnan(truth.targets[row])) continue;
    if (keys[row] != last_key) {
      sizes_.push_back(0);
      labels_.push_back(truth.classes.empty() ? 0 : truth.targets[row]);
    }
    last_key = keys[row];
    sizes_.back() += 1;
    unit_of_[row] = static_cast<int>(sizes_.size() - 1);
  }
  if (sizes_.size() < 2) {
    fail(Code::kTooFewRows, {"Splitting needs at least two different ",
                             keyed ? "values in the column to split by." : "rows with a target."});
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
  const double rows = sum(sizes_);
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
  assert(index < count());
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
  // A copy can be in another group, or at another time, than the row that is tested.
  std::vector<std::uint8_t> is_tested(unit_of_.size());
  for (const size_t row : split.test) is_tested[copies_.original(row)] = 1;
  std::erase_if(split.train, [&](size_t row) { return is_tested[copies_.original(row)] == 1; });
  return split;
}

std::vector<size_t> Splits::buckets(size_t most) const {
  const size_t units = sizes_.size();
  // Errors close in time are alike, so stretches must be long: the batch means' sqrt(n), but not so
  // long that too few are left to resample.
  constexpr size_t kFewestStretches = 20;
  if (ordered_) {
    most = std::min(most, std::max(kFewestStretches, static_cast<size_t>(std::sqrt(units))));
  }
  const std::vector<size_t> place = ordered_ ? indices(units) : Random(seed_).permutation(units);
  std::vector<size_t> bucket_of(unit_of_.size());
  for (size_t row = 0; row < unit_of_.size(); ++row) {
    if (unit_of_[row] < 0) continue;
    bucket_of[row] = static_cast<size_t>(std::uint64_t{place[unit_of_[row]]} * most / units);
  }
  return bucket_of;
}

}  // namespace granulearn
