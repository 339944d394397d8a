#include "model/recipe.hpp"

#include "base/error.hpp"

namespace granulearn {

std::string_view kind_name(ModelKind kind) { return kind == ModelKind::kQfam ? "qfam" : "iim"; }

ModelKind kind_named(std::string_view name) {
  for (const ModelKind kind : {ModelKind::kQfam, ModelKind::kIim}) {
    if (kind_name(kind) == name) return kind;
  }
  fail(Code::kInvalidOption, {"The first argument must be the class Qfam or the class Iim."});
}

std::unique_ptr<Model> empty_model(ModelKind kind) {
  if (kind == ModelKind::kQfam) return std::make_unique<Classifier>();
  return std::make_unique<Regressor>();
}

TargetKind Recipe::target_kind() const {
  return is_qfam() ? TargetKind::kClass : TargetKind::kNumber;
}

const LearnerOptions& Recipe::learner() const {
  if (is_qfam()) return qfam_.learner;
  return iim_.learner;
}

Fields Recipe::fields() { return is_qfam() ? qfam_.fields() : iim_.fields(); }

Task<std::unique_ptr<Model>> Recipe::fit(const Table& table) const {
  return is_qfam() ? Classifier::fit(table, qfam_) : Regressor::fit(table, iim_);
}

std::unique_ptr<Model> Recipe::create() const {
  if (is_qfam()) return std::make_unique<Classifier>(qfam_);
  return std::make_unique<Regressor>(iim_);
}

void Recipe::persist(Archive& archive) {
  archive(kind_);
  persist_options(archive, fields());
}

}  // namespace granulearn
