// A classifier boiled down to rules, in the user's names and units.
#pragma once

#include <vector>

#include "explain/rules/extract.hpp"
#include "model/classifier.hpp"

namespace granulearn {

/// It has its own copy of the schema, so it does not change when its model does.
class RuleList {
 public:
  RuleList() = default;
  /// `data` and `test` may be null.
  RuleList(const Classifier& model, const Table* data, const Table* test,
           const rules::Options& options);

  [[nodiscard]] const Schema& schema() const { return schema_; }
  /// Indices into the schema's classes. `table` needs only the columns that the rules name.
  [[nodiscard]] std::vector<double> predict(const Table& table) const;
  /// `{rules, rare, agreement, estimated, text}`, as users see them.
  [[nodiscard]] Value describe() const;

  /// Only what predicting needs. The bytes never leave the package, so reading trusts them.
  void persist(Archive& archive) { archive(schema_, list_.rules, list_.words); }

 private:
  Schema schema_;
  rules::Extract list_;
};

}  // namespace granulearn
