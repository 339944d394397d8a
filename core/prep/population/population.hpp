// What a model's training rows are like, without any of them. Explanations need rows to compare
// with, and a model keeps none.
//
// It is a mixture model with independent columns (a latent class model): similar rows form a group,
// and a group keeps only a histogram of each column. Which cells were in one row is not kept,
// and no bin, category, word or group comes from fewer than `kFewestRows` rows.
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/random.hpp"

namespace granulearn {

/// A row that stands for `weight` rows. The cells that a short row lacks are missing.
struct WeightedRow {
  Row row;
  double target = 0;
  double weight = 1;
};

/// Rows that are made up to be like the training rows.
struct SyntheticRows {
  Inputs inputs;
  std::vector<double> targets;  ///< A class, or the mean target of the row's group.
  std::vector<double> weights;  ///< How many training rows each stands for.

  void append_to(std::vector<WeightedRow>& rows) const;
};

/// The least and the greatest value of a column; `low > high` if it has had none.
struct Extremes {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  [[gnu::always_inline]] void cover(double cell) {
    low = cell < low ? cell : low;
    high = cell > high ? cell : high;
  }
  void persist(Archive& archive) { archive(low, high); }
};

struct Population {
  /// A group's histogram of a column is so many bins' numbers, each for an equal share of its rows.
  static constexpr size_t kSlots = 16;

  struct Column {
    InputKind kind = InputKind::kNumber;
    /// Rising: the mean of each bin, or a category's code. The bin after the last is for missing
    /// cells.
    std::vector<double> values;
    Bytes exact;        ///< By bin: whether all its rows have the same value.
    double grain = 0;   ///< What every value is a multiple of: 1, an hour, a day, or 0 for nothing.
    Extremes range;     ///< Of all the rows, rounded outward.
    float missing = 0;  ///< The share of the rows without a cell.
    Strings words;      ///< Of a text: the commonest.

    /// The bin whose value is nearest to a cell. A category without a bin of its own is with
    /// `kUnseen`, or else with the missing cells.
    [[nodiscard]] size_t bin(double cell) const;
    void persist(Archive& archive);
  };

  struct Group {
    double target = 0;  ///< The class of its rows, or their mean target.
    double rows = 0;
    /// By column: `kSlots` bins, rising. For a text, the words of `kSlots` texts, rising.
    std::vector<Bytes> histograms;

    void persist(Archive& archive) { archive(target, rows, histograms); }
  };

  std::vector<Column> columns;
  std::vector<Group> groups;  ///< Those of one class follow each other.
  bool has_classes = false;

  /// Summarises a sample of at most a few thousand rows. `ranges` may be wider than the sample.
  [[nodiscard]] static Population of(std::span<const InputKind> kinds,
                                     std::span<const WeightedRow> sample, bool has_classes,
                                     std::span<const Extremes> ranges = {});

  [[nodiscard]] double rows() const;

  /// About `count` rows, of which rare classes get more than their share, at a lower weight. If
  /// `smooth`, numbers lie anywhere in their bins, and otherwise at the bins' means.
  [[nodiscard]] SyntheticRows draw(size_t count, bool smooth, Random& random) const;

  void persist(Archive& archive);
};

}  // namespace granulearn
