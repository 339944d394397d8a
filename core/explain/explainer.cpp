#include "explain/explainer.hpp"

#include <algorithm>

#include "explain/stand_ins.hpp"

namespace granulearn {

Explainer& Explainer::of(const Model& model) {
  std::shared_ptr<void>& kept = model.derived();
  if (!kept) kept = std::make_shared<Explainer>(model);
  return *static_cast<Explainer*>(kept.get());
}

Explainer::Explainer(const Model& model)
    : model_(&model), columns_(model.schema().columns()), population_(population_of(model)) {}

shapley::Estimator& Explainer::estimator() {
  if (estimator_) return *estimator_;
  return estimator_.emplace(population_, columns_,
                            [this](const Inputs& inputs) { return answers(inputs); });
}

Grid<double> Explainer::answers(const Inputs& inputs) const {
  Predictions predictions = model_->predict(inputs);
  if (population_.has_classes) return std::move(predictions.probabilities);
  Grid<double> values(inputs.rows(), 1);
  std::ranges::copy(predictions.values, values.data());
  return values;
}

Contributions Explainer::contributions(const Inputs& inputs, std::optional<size_t> label) {
  const Predictions predictions = model_->predict(inputs);
  const Grid<double>& probabilities = predictions.probabilities;
  Contributions out{.amounts = {inputs.rows(), columns_.size()}};
  for (size_t i = 0; i < inputs.rows(); ++i) {
    const double value = predictions.values[i];
    const size_t output = population_.has_classes ? label.value_or(static_cast<size_t>(value)) : 0;
    const double answer = population_.has_classes ? probabilities(i, output) : value;
    // Of two classes, one gains exactly what the other loses.
    const bool mirrored = probabilities.columns() == 2 && output == 1;
    const std::span<double> amounts = out.amounts.row(i);
    double base = estimator().explain(inputs.row(i), mirrored ? 0 : output,
                                      mirrored ? probabilities(i, 0) : answer, amounts);
    if (mirrored) {
      base = 1 - base;
      for (double& amount : amounts) amount = 0 - amount;
    }
    out.outputs.push_back(output);
    out.answers.push_back(answer);
    out.bases.push_back(base);
  }
  return out;
}

}  // namespace granulearn
