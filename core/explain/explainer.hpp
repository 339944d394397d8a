// How far each of the user's columns moved a model's answer, and whether that answer is a guess.
#pragma once

#include <optional>

#include "explain/contributions/shapley.hpp"
#include "explain/doubts.hpp"
#include "model/model.hpp"

namespace granulearn {

/// For each row, `bases[i]` and the row of `amounts` add up to `answers[i]`.
struct Contributions {
  std::vector<size_t> outputs;  ///< The class that is explained; 0 for a number.
  std::vector<double> answers;  ///< The prediction, or the probability of that class.
  std::vector<double> bases;
  Grid<double> amounts;  ///< By row and column of the user's.
};

class Explainer {
 public:
  /// The one that a model keeps until it changes.
  [[nodiscard]] static Explainer& of(const Model& model);

  explicit Explainer(const Model& model);

  /// The features of each of the user's columns.
  [[nodiscard]] const shapley::Players& columns() const { return columns_; }
  [[nodiscard]] const Population& population() const { return population_; }
  /// What `contributions` explains: a column of predictions, or one for each class.
  [[nodiscard]] Grid<double> answers(const Inputs& inputs) const;
  /// The mean distance of those from their base, over the population.
  [[nodiscard]] double deviation(size_t output) { return estimator().deviation(output); }

  /// Without a `label`, a classifier explains the class that it predicts for each row.
  [[nodiscard]] Contributions contributions(const Inputs& inputs, std::optional<size_t> label);
  [[nodiscard]] Doubt doubt(Row row) const { return doubt_about(row, population_, columns_); }

 private:
  shapley::Estimator& estimator();

  const Model* model_;
  shapley::Players columns_;
  Population population_;
  std::optional<shapley::Estimator> estimator_;
};

}  // namespace granulearn
