#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "eval/folds.hpp"
#include "eval/metrics.hpp"

namespace granulearn {

struct TuneOptions {
  size_t trials = 20;
  size_t folds = 3;
  double holdout = 0.2;
  DependenceColumns columns;
  enum class Metric : std::uint8_t {} metric{};  ///< An index into `score_names`.

  [[nodiscard]] Fields fields(TargetKind kind) {
    return Fields{field("trials", trials, {.low = 1, .high = 1000}),
                  field("folds", folds, kFoldsRange), field("holdout", holdout, kHoldoutRange),
                  choice("metric", metric, score_names(kind))} +
           columns.fields();
  }
};

/// Every setting on every fold: see base/spread.hpp.
struct Trials {
  static constexpr std::string_view kName = "trials";
  using Result = Tally;

  Task<Tally> run(size_t part) const;
  void persist(Archive& archive) { archive(folds, settings); }

  Folds folds;
  std::vector<Value> settings;
};

struct Tuning {
  std::unique_ptr<Model> model;
  Value report;  ///< `{options, trials, score, validation}`
};

/// Sets rows aside, searches on the rest, scores the winner on the rows set aside, and refits it on
/// all of them. `given` is the options as the user gave them; those of the model stay fixed.
[[nodiscard]] Task<Tuning> tune(Table table, Recipe recipe, TuneOptions options,
                                const Value& given);

}  // namespace granulearn
