// Random search over a model's options, scored on rows that took no part in it.
//
// J. Bergstra and Y. Bengio (2012), "Random search for hyper-parameter optimization", JMLR 13.
// G. C. Cawley and N. L. C. Talbot (2010), "On over-fitting in model selection and subsequent
// selection bias in performance evaluation", JMLR 11.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "eval/validation.hpp"

namespace granulearn {

struct TuneOptions {
  size_t trials = 20;
  size_t folds = 3;
  double holdout = 0.2;
  DependenceColumns columns;
  enum class Metric : std::uint8_t {} metric{};  ///< An index into `Scores`.

  [[nodiscard]] Fields fields(TargetKind kind) {
    // More coverage is not better.
    const Choices names = score_names(kind);
    const Choices metrics = kind == TargetKind::kNumber ? names.first(kCoverage) : names;
    return Fields{field("trials", trials, {.low = 1, .high = 1000}),
                  field("folds", folds, kFoldsRange), field("holdout", holdout, kHoldoutRange),
                  choice("metric", metric, metrics)} +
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
  std::vector<Value> settings;  ///< Each with the model's options that the user gave.
  std::vector<double> scores;   ///< Of each setting, in the search.
  size_t best = 0;
  Validation validation;         ///< Of the best, on the rows set aside.
  std::unique_ptr<Model> model;  ///< The best, fitted on all the rows.
};

/// `given` is the options as the user gave them; those of the model stay fixed.
[[nodiscard]] Task<Tuning> tune(Table table, Recipe recipe, TuneOptions options,
                                const Value& given);

}  // namespace granulearn
