// IIM behind a schema.
#pragma once

#include <memory>

#include "base/task.hpp"
#include "iim/iim.hpp"
#include "iim/stream/stream.hpp"
#include "model/model.hpp"

namespace granulearn {

class Regressor final : public Model {
 public:
  struct Options {
    SchemaOptions schema;
    iim::Options learner;

    [[nodiscard]] Fields fields() { return schema.fields() + learner.fields(); }
  };

  Regressor() = default;
  /// An empty model, for a stream.
  explicit Regressor(const Options& options);

  static Task<std::unique_ptr<Model>> fit(const Table& table, Options options);

  [[nodiscard]] ModelKind kind() const override { return ModelKind::kIim; }
  [[nodiscard]] GlobalPart global_part() const override;
  [[nodiscard]] Value options() const override;
  [[nodiscard]] Predictions predict(const Inputs& inputs) const override;
  [[nodiscard]] double predict_one(Row row) const override;
  /// The lower and the upper bound of each row.
  [[nodiscard]] Grid<double> intervals(const Inputs& inputs, double coverage) const;
  [[nodiscard]] Value explain(Row row) const override;

  void learn_one(Row row, double target) override;

  /// Fails if nothing has been learned yet.
  [[nodiscard]] const iim::Iim& learner() const;

  /// The public `rules` result, with the whole of it in words as `text`.
  [[nodiscard]] Value rules() const;
  /// The public `report` and `recent`.
  [[nodiscard]] Value report() const;
  [[nodiscard]] Value recent() const;

 private:
  void persist_learner(Archive& archive) override;

  iim::Iim learner_;
  iim::Stream stream_;
};

}  // namespace granulearn
