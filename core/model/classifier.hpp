// QFAM behind a schema.
#pragma once

#include <memory>
#include <optional>

#include "base/task.hpp"
#include "model/model.hpp"
#include "qfam/qfam.hpp"

namespace granulearn {

struct PruneOptions {
  std::optional<double> min_q;
  std::optional<size_t> max_nodes;  ///< With neither option, a fifth of the nodes.

  [[nodiscard]] Fields fields() {
    return {field("minQ", min_q, {.high = 1}),
            field("maxNodes", max_nodes, {.low = 1, .high = 1e9})};
  }
};

class Classifier final : public Model {
 public:
  struct Options {
    SchemaOptions schema;
    qfam::Options learner;
    Value class_weight;  ///< Null, "balanced", or an object of weights by label.

    [[nodiscard]] Fields fields() {
      return schema.fields() + learner.fields() + Fields{field("classWeight", class_weight)};
    }
  };

  Classifier() = default;
  /// An empty model, for a stream.
  explicit Classifier(const Options& options);

  static Task<std::unique_ptr<Model>> fit(const Table& table, Options options);

  void learn_one(Row row, double target) override;
  /// Learns the one row, and gives its class to it and to rows much like it from now on.
  void correct(const Table& table);

  [[nodiscard]] Classifier pruned(const PruneOptions& options) const;

  [[nodiscard]] const qfam::Qfam& learner() const { return learner_; }
  /// A box as users see it.
  [[nodiscard]] Value node(size_t index) const;
  /// Fails if nothing has been learned yet.
  void require_nodes() const;

  [[nodiscard]] ModelKind kind() const override { return ModelKind::kQfam; }
  [[nodiscard]] GlobalPart global_part() const override;
  [[nodiscard]] std::unique_ptr<Model> publishable() const override;
  [[nodiscard]] Value options() const override;
  [[nodiscard]] Predictions predict(const Inputs& inputs) const override;
  [[nodiscard]] double predict_one(Row row) const override;
  [[nodiscard]] Value explain(Row row) const override;

 private:
  void weigh_classes();
  /// Fails, before anything has changed, unless there is memory to learn a row.
  void require_headroom() const;
  void follow_schema() override { weigh_classes(); }
  void persist_learner(Archive& archive) override;

  qfam::Qfam learner_;
  Value class_weight_;
  mutable std::vector<double> shares_;  ///< Scratch: a single row allocates nothing.
};

}  // namespace granulearn
