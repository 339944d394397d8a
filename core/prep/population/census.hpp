// Keeps a model's `Population` up to date as it learns more rows.
#pragma once

#include <optional>

#include "prep/population/population.hpp"

namespace granulearn {

/// A fit is summarised at once, and no row is kept. Of the rows learned after that it keeps a
/// sample, which is private, and is merged into the summary when someone asks for it.
class Census {
 public:
  Census() = default;
  /// Of the rows of a fit.
  Census(const Inputs& inputs, std::span<const double> targets, bool has_classes);

  /// For a model whose file has no population: it will describe only the rows learned from now on.
  void mark_incomplete() { complete_ = false; }
  [[nodiscard]] bool is_complete() const { return complete_; }

  /// `target` is a class if `has_classes`.
  void observe(Row row, std::span<const InputKind> kinds, double target, bool has_classes);

  /// `kinds` are those of the columns now. Call it before writing a file to publish, which
  /// otherwise leaves out the latest rows.
  [[nodiscard]] const Population& population(std::span<const InputKind> kinds) const;

  /// Whether what was read suits a model with these columns and so many classes.
  [[nodiscard]] bool fits(std::span<const InputKind> kinds, size_t classes) const;

  void persist(Archive& archive);

 private:
  /// Algorithm R of J. S. Vitter (1985), "Random sampling with a reservoir", ACM TOMS 11(1).
  struct Reservoir {
    struct Kept {
      std::vector<double> cells;
      Strings texts;
      double target = 0;

      void persist(Archive& archive) { archive(cells, texts, target); }
    };

    std::vector<Kept> rows;
    double seen = 0;

    void persist(Archive& archive) { archive(rows, seen); }
  };

  Population earlier_;  ///< Of the fit, or as a published file had it.
  bool complete_ = true;
  std::vector<Reservoir> later_;  ///< By class, or one for a number target.
  std::vector<Extremes> ranges_;  ///< Of all the later rows.
  Random random_;
  mutable std::optional<Population> merged_;
};

}  // namespace granulearn
