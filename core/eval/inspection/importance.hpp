// Permutation importance: how much worse a model does when a column's cells come from other rows.
//
// L. Breiman (2001), "Random forests", Machine Learning 45(1), section 10.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "eval/inspection/sampling.hpp"
#include "model/model.hpp"

namespace granulearn {

struct ImportanceOptions {
  /// Log loss or RMSE, which feel every change in a prediction; or accuracy or MAE.
  enum class Loss : std::uint8_t { kDefault, kAlternative };

  Loss loss = Loss::kDefault;
  size_t repeats = 3;
  /// The most columns to measure one by one. By default, all but those of a very wide table.
  std::optional<size_t> max_columns;
  SampleOptions sample;

  [[nodiscard]] Fields fields(bool classifies);
};

struct Importance {
  std::string column;
  double importance = 0;  ///< The loss gained. It is 0, like the rest, unless `measured`.
  double deviation = 0;   ///< Its standard deviation over the repeats.
  double margin = 0;      ///< Half its 95% interval, over the choice of rows.
  bool measured = false;

  void persist(Archive& archive) { archive(column, importance, deviation, margin, measured); }
};

/// The most important first.
using Importances = std::vector<Importance>;

/// `targets` are as the model's schema reads them.
[[nodiscard]] Task<Importances> importances_of(const Model& model, const Inputs& inputs,
                                               std::span<const double> targets,
                                               ImportanceOptions options);

/// The mean over models that were measured on separate rows. A model without a column counts as 0.
[[nodiscard]] Importances mean_of(std::span<const Importances> folds);

}  // namespace granulearn
