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
#include "data/schema/feature.hpp"
#include "data/schema/target.hpp"
#include "data/table.hpp"

namespace granulearn {

struct ColumnHint;

struct SchemaOptions {
  std::optional<std::string> target;  ///< The last column, unless given.
  std::vector<std::string> ignore;
  std::vector<std::string> keep;  ///< Columns to use though they look like ids or free text.

  [[nodiscard]] Fields fields() {
    return {field("target", target), field("ignore", ignore), field("keep", keep)};
  }
};

/// Feature `j` is column `j` of what a learner sees. Targets are numbers, or indices of classes.
class Schema {
 public:
  Schema() = default;

  /// For a stream: it takes its columns from the first row given to `extend`. Until a column
  /// has had a real cell it is a category without codes; that cell then decides its kind.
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
  /// Those that `unread` marks need not be there, and come out missing.
  [[nodiscard]] Inputs inputs(const Table& table, std::span<const std::uint8_t> unread = {}) const;

  /// One per row: `kMissing` where there is none, `kUnseen` for a class that is not known.
  [[nodiscard]] std::vector<double> targets(const Table& table) const;

  /// One cell of feature `j` (`feature_count()` is the target), as `inputs` or `targets` gives it.
  [[nodiscard]] double read_cell(size_t j, const Value& cell) const;
  /// Whether one of these numbers was declared to mean "missing".
  [[nodiscard]] bool holds_mark(std::span<const double> cells) const;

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

  /// The training table's missing marks, and the names of all its columns.
  [[nodiscard]] const Marks& marks() const { return marks_; }
  [[nodiscard]] const Strings& source_names() const { return source_names_; }
  /// Says in `hints` how each of the table's columns was read for training.
  void describe_columns(const Table& table, std::span<ColumnHint> hints) const;

  void persist(Archive& archive);

 private:
  enum class Use : std::uint8_t { kIfSound, kNever, kAlways };

  /// Takes the names of the first `count` columns, finds the target among them, and says what the
  /// options ask for each.
  std::vector<Use> adopt_columns(const Table& table, size_t count);
  /// Also gives the rows that have a target, if not all do.
  std::optional<std::vector<size_t>> adopt_target(const Table& table, TargetKind kind);
  void add_feature(Feature feature);
  void open_stream(const Table& table, Notes& notes);
  void add_labels(const Table& table);

  /// Feature `j`, or the target.
  [[nodiscard]] const Feature& column(size_t j) const;
  /// For each of the training table's columns, its place in `table`, or `kNoCode`.
  [[nodiscard]] std::vector<std::int32_t> locate(const Table& table) const;
  /// Null only where a single object may leave it out.
  [[nodiscard]] static const Column* column_of(const Feature& feature, const Table& table,
                                               std::span<const std::int32_t> places);

  SchemaOptions options_;
  Strings source_names_;
  Origin::Kind source_kind_ = Origin::Kind::kHeader;
  Marks marks_;
  std::vector<Feature> features_;
  std::vector<InputKind> kinds_;  ///< Those of `features_`.
  Feature target_;
};

}  // namespace granulearn
