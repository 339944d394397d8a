// What a model remembers of its table: which columns it uses, their types and their categories.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/inputs.hpp"
#include "base/notes.hpp"
#include "base/options.hpp"
#include "base/preset.hpp"
#include "data/read_options.hpp"
#include "data/schema/feature.hpp"
#include "data/schema/source.hpp"
#include "data/schema/target.hpp"
#include "data/table.hpp"

namespace granulearn {

struct ColumnHint;

/// The options that say what cells mean, rather than how a file is laid out.
[[nodiscard]] Fields cell_fields(ReadOptions& options);

struct SchemaOptions {
  std::optional<std::string> target;  ///< The last column, unless given.
  std::vector<std::string> ignore;
  std::vector<std::string> keep;  ///< Columns to use though they look like ids or names.
  /// For rows given in code. Only the options that `cell_fields` lists are used.
  ReadOptions reading;

  [[nodiscard]] Fields fields();
};

/// How a row is taught. The categories of a correction are known from then on, however rare.
enum class Teaching : std::uint8_t { kEvidence, kCorrection };

/// Feature `j` is column `j` of what a learner sees. Targets are numbers, or indices of classes.
///
/// Under the paper preset there is no text, and each of the `kPaperLevels` most frequent categories
/// has a code, however rare.
class Schema {
 public:
  static constexpr size_t kPaperLevels = 4096;

  /// Is given a row and its target, which last only for the call.
  using RowVisitor = std::function<void(Row row, double target)>;

  Schema() = default;

  /// For a stream, which takes its columns from the rows given to `extend`. Features are only ever
  /// appended. Until a column has had a real cell it is a category without codes; from then on, a
  /// feature's kind never changes.
  Schema(SchemaOptions options, Preset preset, TargetKind kind = TargetKind::kClass);

  /// Chooses the features from training rows. Classes are in sorted order. Fails if the target is
  /// of the wrong kind, if too few rows have one, or if no column is left to learn from.
  [[nodiscard]] static Schema infer(const Table& table, const SchemaOptions& options,
                                    TargetKind kind, Notes& notes, Preset preset);

  /// The target column alone, checked and coded as `infer` would: it has no features.
  [[nodiscard]] static Schema of_target(const Table& table, const SchemaOptions& options,
                                        TargetKind kind);

  /// Takes in the rows that have a target, one by one: adds what is new in a row, and then visits
  /// it. So nothing depends on how rows are cut into calls. All rows are checked first, and if that
  /// fails, nothing has changed. Gives the number of rows without a target.
  size_t extend(const Table& table, const RowVisitor& visit = {},
                Teaching teaching = Teaching::kEvidence);

  /// What `extend` does for a row in which nothing is new. False, with nothing changed, if the row
  /// has to go through `extend` after all. `dormant` has the cell of each dormant column, in order.
  [[nodiscard]] bool extend_by_known(Row row, double target, const Strings& dormant);

  /// Changes whenever the features, the categories or the classes do.
  [[nodiscard]] size_t revision() const { return revision_; }
  /// Adds what a stream has decided so far.
  void note_stream(Notes& notes) const;

  /// The features of `table`, matched by name.
  /// Those that `unread` marks need not be there, and come out missing.
  [[nodiscard]] Inputs inputs(const Table& table, std::span<const std::uint8_t> unread = {}) const;

  /// One per row: `kMissing` where there is none, `kUnseen` for a class that is not known.
  [[nodiscard]] std::vector<double> targets(const Table& table) const;

  /// One cell of feature `j` (`feature_count()` is the target), as `inputs` or `targets` gives it.
  /// Not for a text.
  [[nodiscard]] double read_cell(size_t j, const Value& cell) const;
  /// Whether one of these numbers was declared to mean "missing".
  [[nodiscard]] bool holds_mark(std::span<const double> cells) const;

  [[nodiscard]] size_t feature_count() const;
  [[nodiscard]] const std::string& feature_name(size_t j) const;
  [[nodiscard]] std::span<const InputKind> kinds() const;
  [[nodiscard]] bool has_text() const { return has_text_; }
  /// The features of each column that the model uses, in the order in which users see the columns.
  /// A column has one, or else a category and then a text. A feature in none is always missing.
  [[nodiscard]] std::vector<std::vector<size_t>> columns() const;
  /// How many codes a category has; 0 for other kinds.
  [[nodiscard]] size_t level_count(size_t j) const;
  /// The first feature of the column that a user means by `name`. Fails if there is none.
  [[nodiscard]] size_t find_feature(std::string_view name) const;
  /// A learner's cell as the user knows it: a number, a category's label or an ISO date. Null for
  /// a text, and for a category that is unseen or withheld.
  [[nodiscard]] Value cell_value(size_t j, double cell) const;

  /// The options, with `target` filled in once it is known.
  [[nodiscard]] const SchemaOptions& options() const;
  /// The labels, each of the type that it was given in. Empty for a number target.
  [[nodiscard]] const Value::List& classes() const;
  [[nodiscard]] TargetKind target_kind() const;
  /// Whether keys that it has not met will become columns.
  [[nodiscard]] bool takes_new_columns() const;

  /// The training table's missing marks, the names of all its columns, and what became of each.
  [[nodiscard]] const Marks& marks() const { return marks_; }
  [[nodiscard]] const Strings& source_names() const { return source_names_; }
  [[nodiscard]] std::span<const Source> sources() const { return sources_; }
  /// Says in `hints` how each of the table's columns was read for training.
  void describe_columns(const Table& table, std::span<ColumnHint> hints) const;

  void persist(Archive& archive);

 private:
  friend class SchemaStream;

  /// Takes the names of the first `count` columns, finds the target among them, and applies the
  /// options `ignore` and `keep`.
  void adopt_columns(const Table& table, size_t count);
  /// Also gives the rows that have a target, if not all do.
  std::optional<std::vector<size_t>> adopt_target(const Table& table, TargetKind kind);
  void adopt_features(const Table& training, Notes& notes);
  void add_feature(Feature feature);
  /// To be called whenever feature `j` is new, or has a new kind.
  void follow_feature(size_t j);

  /// Feature `j`, or the target.
  [[nodiscard]] const Feature& column(size_t j) const;
  /// For each of the training table's columns, its place in `table`, or `kNoCode`.
  [[nodiscard]] std::vector<std::int32_t> locate(const Table& table) const;
  /// Fails if the table cannot be rows for this model, whatever its cells.
  void require_layout(const Table& table, std::span<const std::int32_t> places) const;
  /// Null only where objects may leave it out.
  [[nodiscard]] const Column* column_of(const Feature& feature, const Table& table,
                                        std::span<const std::int32_t> places) const;

  SchemaOptions options_;
  Preset preset_ = Preset::kAuto;
  bool is_stream_ = false;  ///< It was not inferred from a table.
  Strings source_names_;
  std::vector<Source> sources_;
  Origin::Kind source_kind_ = Origin::Kind::kHeader;
  Marks marks_;
  std::vector<Feature> features_;
  std::vector<InputKind> kinds_;  ///< Those of `features_`.
  Feature target_;
  bool has_text_ = false;
  size_t revision_ = 0;
};

}  // namespace granulearn
