// Which rows train and which test.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/options.hpp"
#include "eval/scores/outcomes.hpp"
#include "prep/copies.hpp"

namespace granulearn {

inline constexpr Range kFoldsRange{.low = 2, .high = 1000};
inline constexpr Range kHoldoutRange{.high = 1, .open_low = true, .open_high = true};

/// Rows that are not independent of each other.
struct DependenceColumns {
  std::optional<std::string> group_by;
  std::optional<std::string> order_by;

  [[nodiscard]] Fields fields() { return {field("groupBy", group_by), field("orderBy", order_by)}; }
};

struct SplitOptions {
  size_t folds = 5;
  size_t repeats = 1;
  std::optional<double> holdout;
  DependenceColumns columns;

  [[nodiscard]] Fields fields() {
    return Fields{field("folds", folds, kFoldsRange),
                  field("repeats", repeats, {.low = 1, .high = 1000}),
                  field("holdout", holdout, kHoldoutRange)} +
           columns.fields();
  }
};

struct Split {
  std::vector<size_t> train;
  std::vector<size_t> test;
};

/// Splits of the rows that have a target. They are made on demand, from the seed. No split has a
/// row on one side and its copy on the other.
class Splits {
 public:
  Splits() = default;
  Splits(const Table& table, const Truth& truth, Copies copies, const SplitOptions& options,
         std::uint32_t seed);

  [[nodiscard]] const Copies& copies() const { return copies_; }
  [[nodiscard]] size_t folds() const { return folds_; }
  [[nodiscard]] size_t count() const { return folds_ * repeats_; }
  /// Fold `index % folds()` of repeat `index / folds()`.
  [[nodiscard]] Split at(size_t index) const;

  /// Deals the table's rows into at most `most` buckets for the bootstrap. A group stays whole, and
  /// so do a stretch of time and a row with its copies.
  [[nodiscard]] std::vector<size_t> buckets(size_t most) const;

  void persist(Archive& archive) {
    archive(copies_.originals, unit_of_, sizes_, labels_, folds_, repeats_, holdout_, ordered_,
            seed_);
  }

 private:
  /// The fold of each unit. In time order, fold `k` tests block `k + 1`.
  [[nodiscard]] std::vector<size_t> deal(size_t repeat) const;
  [[nodiscard]] std::vector<size_t> cut_in_order() const;

  Copies copies_;
  // A unit is the rows that stay together: a group, a moment in time, or a row and its copies.
  std::vector<int> unit_of_;  ///< By row; -1 without a target.
  std::vector<double> sizes_;
  std::vector<double> labels_;  ///< The class of each unit's first row.
  size_t folds_ = 0;
  size_t repeats_ = 0;
  double holdout_ = 0;
  bool ordered_ = false;
  std::uint32_t seed_ = 0;
};

}  // namespace granulearn
