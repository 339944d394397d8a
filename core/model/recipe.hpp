// The one place that knows every kind of model.
#pragma once

#include <memory>
#include <string_view>

#include "model/classifier.hpp"
#include "model/regressor.hpp"

namespace granulearn {

[[nodiscard]] std::string_view kind_name(ModelKind kind);
[[nodiscard]] ModelKind kind_named(std::string_view name);

/// A model for a file to be read into.
[[nodiscard]] std::unique_ptr<Model> empty_model(ModelKind kind);

/// A kind of model with its options: all that is needed to fit one.
class Recipe {
 public:
  Recipe() = default;
  explicit Recipe(ModelKind kind) : kind_(kind) {}

  [[nodiscard]] ModelKind kind() const { return kind_; }
  [[nodiscard]] TargetKind target_kind() const;
  [[nodiscard]] SchemaOptions& schema() { return is_qfam() ? qfam_.schema : iim_.schema; }
  [[nodiscard]] const SchemaOptions& schema() const { return const_cast<Recipe*>(this)->schema(); }
  [[nodiscard]] const LearnerOptions& learner() const;
  [[nodiscard]] Fields fields();

  [[nodiscard]] Task<std::unique_ptr<Model>> fit(const Table& table) const;
  /// An empty model, for a stream.
  [[nodiscard]] std::unique_ptr<Model> create() const;

  void persist(Archive& archive);

 private:
  [[nodiscard]] bool is_qfam() const { return kind_ == ModelKind::kQfam; }

  ModelKind kind_ = ModelKind::kQfam;
  Classifier::Options qfam_;
  Regressor::Options iim_;
};

}  // namespace granulearn
