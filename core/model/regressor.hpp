// IIM behind a schema.
#pragma once

#include <memory>

#include "base/task.hpp"
#include "iim/iim.hpp"
#include "model/model.hpp"

namespace granulearn {

class Regressor final : public Model {
 public:
  struct Options {
    SchemaOptions schema;
    iim::Options learner;

    [[nodiscard]] Fields fields() { return schema.fields() + learner.fields(); }
  };

  static Task<std::unique_ptr<Model>> fit(const Table& table, Options options);

  [[nodiscard]] ModelKind kind() const override { return ModelKind::kIim; }
  [[nodiscard]] Value options() const override;
  [[nodiscard]] Predictions predict(const Inputs& inputs) const override;
  [[nodiscard]] double predict_one(Row row) const override;
  [[nodiscard]] Value explain(Row row) const override;

  /// The lower and the upper bound of each row.
  [[nodiscard]] Grid<double> intervals(const Inputs& inputs, double coverage) const;

  void learn_one(Row row, double target) override;

  [[nodiscard]] const iim::Iim& learner() const { return learner_; }

  /// The public `rules` result, with the whole of it in words as `text`.
  [[nodiscard]] Value rules() const;

 private:
  void persist_learner(Archive& archive) override;

  iim::Iim learner_;
};

}  // namespace granulearn
