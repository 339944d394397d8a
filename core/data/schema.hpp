// What a model remembers of its table: which columns it uses, their types and their categories.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/inputs.hpp"
#include "base/notes.hpp"
#include "base/options.hpp"
#include "data/table.hpp"

namespace granulearn {

enum class TargetKind : std::uint8_t { kClass, kNumber };

struct SchemaOptions {
  std::optional<std::string> target;  ///< The last column, unless given.
  std::vector<std::string> ignore;

  [[nodiscard]] Fields fields() { return {field("target", target), field("ignore", ignore)}; }
};

/// Feature `j` is column `j` of what a learner sees. Targets are numbers, or indices of classes.
class Schema {
 public:
  Schema() = default;

  /// For a stream: it takes its columns from the first rows given to `extend`.
  explicit Schema(SchemaOptions options);

  /// Chooses the features from training rows. Classes are in sorted order. Fails if the target is
  /// of the wrong kind, if too few rows have one, or if no column is left to learn from.
  [[nodiscard]] static Schema infer(const Table& table, const SchemaOptions& options,
                                    TargetKind kind, Notes& notes);

  /// The target column alone, checked and coded as `infer` would: it has no features.
  [[nodiscard]] static Schema of_target(const Table& table, const SchemaOptions& options,
                                        TargetKind kind);

  /// Adds the categories and classes in `table` that are new, in order of appearance, from the
  /// rows that have a target. The result does not depend on how rows are cut into calls. If it
  /// fails, nothing has changed; if not, `inputs` and `targets` succeed on the same table.
  void extend(const Table& table, Notes& notes);

  /// The features of `table`, matched by name.
  [[nodiscard]] Inputs inputs(const Table& table) const;

  /// One per row: `kMissing` where there is none, `kUnseen` for a class that is not known.
  [[nodiscard]] std::vector<double> targets(const Table& table) const;

  /// One cell of feature `j` (`feature_count()` is the target), as `inputs` or `targets` gives it.
  [[nodiscard]] double read_cell(size_t j, const Value& cell) const;

  [[nodiscard]] size_t feature_count() const;
  [[nodiscard]] const std::string& feature_name(size_t j) const;
  [[nodiscard]] std::span<const InputKind> kinds() const;
  /// How many codes a category has; 0 for other kinds.
  [[nodiscard]] size_t level_count(size_t j) const;
  /// The feature that a user means by `name`. Fails if there is none.
  [[nodiscard]] size_t find_feature(std::string_view name) const;
  /// A learner's cell as the user knows it: a number, a category's label, an ISO date, or null.
  [[nodiscard]] Value cell_value(size_t j, double cell) const;

  /// The options, with `target` filled in once it is known.
  [[nodiscard]] const SchemaOptions& options() const;
  /// The labels, each of the type that it was given in. Empty for a number target.
  [[nodiscard]] const Value::List& classes() const;

  void persist(Archive& archive);
};

}  // namespace granulearn
