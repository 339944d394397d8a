#include "model/regressor.hpp"

namespace granulearn {

Task<std::unique_ptr<Model>> Regressor::fit(const Table& table, Options options) {
  auto model = std::make_unique<Regressor>();
  const Examples examples = model->adopt(table, options.schema, TargetKind::kNumber);
  model->learner_ =
      co_await iim::Iim::fit(examples.inputs, examples.targets, options.learner, model->notes_);
  co_return model;
}

Value Regressor::options() const {
  Options resolved{.schema = schema_.options(), .learner = learner_.options()};
  return options_value(resolved.fields());
}

Predictions Regressor::predict(const Grid<double>& cells) const {
  Predictions out;
  out.values.resize(cells.rows());
  for (size_t i = 0; i < cells.rows(); ++i) out.values[i] = learner_.predict_one(cells.row(i));
  return out;
}

double Regressor::predict_one(std::span<const double> row) const {
  return learner_.predict_one(row);
}

Value Regressor::explain(std::span<const double> row) const {
  const double prediction = predict_one(row);
  return object({{"prediction", prediction},
                 {"global", prediction},
                 {"rules", Value::List()},
                 {"flags", Value::List()},
                 {"text", concat({"The prediction is ", prediction, "."})}});
}

void Regressor::persist_learner(Archive& archive) {
  archive(learner_);
  for (const iim::Feature& feature : learner_.features()) {
    archive.require(feature.column < schema_.feature_count());
  }
}

}  // namespace granulearn
