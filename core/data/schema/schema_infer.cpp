#include <algorithm>

#include "base/error.hpp"
#include "base/random.hpp"
#include "data/cell_loops.hpp"
#include "data/names.hpp"
#include "data/schema/left_out.hpp"
#include "data/schema/schema.hpp"

namespace granulearn {
namespace {

/// The `kMaxLevels` most frequent categories; `found` is set to how many there were.
Labels labels_of(Column column, size_t rows, size_t& found) {
  column.spell_numbers(rows);
  std::vector<std::int32_t> merged;
  const Labels labels(column, count_codes(column.codes, column.levels.size()), merged);
  found = labels.size();
  return labels.in_order(indices(std::min(found, kMaxLevels)));
}

Feature feature_of(const Column& column, size_t source, size_t rows, Notes& notes) {
  Feature feature{
      .name = column.name, .source = source, .kind = kind_of(column.type), .format = column.format};
  if (column.is_numeric()) return feature;
  size_t found = 0;
  feature.labels = labels_of(column, rows, found);
  if (found > kMaxLevels) {
    add_note(notes, "rare_categories",
             {in_quotes(column.name), " has ", found, " categories. All but the ", kMaxLevels,
              " most frequent are treated as unseen."});
  }
  return feature;
}

}  // namespace

std::vector<Schema::Use> Schema::adopt_columns(const Table& table, size_t count) {
  if (table.rows == 0 || count == 0) {
    fail(Code::kTooFewRows, {"There are no rows to learn from; at least 2 are needed."});
  }
  source_kind_ = table.origin.kind;
  marks_ = table.origin.marks;
  for (size_t j = 0; j < count; ++j) source_names_.push_back(table.columns[j].name);
  if (options_.target) {
    target_.source = find_name(source_names_, *options_.target, "Option \"target\"");
  } else if (source_kind_ == Origin::Kind::kMatrix && source_names_[count - 1] != "y") {
    fail(Code::kMissingColumn, {"To learn from { x, y }, give y as well."});
  } else {
    target_.source = source_kind_ == Origin::Kind::kObjects
                         ? std::min(table.origin.last_key, count - 1)
                         : count - 1;
  }
  options_.target = target_.name = source_names_[target_.source];

  std::vector<Use> uses(count, Use::kIfSound);
  for (const Use use : {Use::kAlways, Use::kNever}) {
    for (const std::string& name : use == Use::kNever ? options_.ignore : options_.keep) {
      const size_t j = find_name(source_names_, name,
                                 use == Use::kNever ? "Option \"ignore\"" : "Option \"keep\"");
      if (j == target_.source && use == Use::kNever) {
        fail(Code::kInvalidOption, {"Option \"ignore\" names ", in_quotes(name),
                                    ", which is the target. Set \"target\" to another column."});
      }
      uses[j] = use;
    }
  }
  uses[target_.source] = Use::kNever;
  return uses;
}

std::optional<std::vector<size_t>> Schema::adopt_target(const Table& table, TargetKind kind) {
  const Column& column = table.columns[target_.source];
  std::vector<size_t> labelled;
  for (size_t i = 0; i < table.rows; ++i) {
    if (!column.is_missing(i)) labelled.push_back(i);
  }
  if (labelled.size() < 2) {
    fail(Code::kTooFewRows, {"At least 2 rows with a value in the target ", in_quotes(column.name),
                             " are needed, and there ", labelled.empty() ? "are none." : "is 1."});
  }
  require_target(column, kind);
  target_.format = column.format;
  target_.kind = kind == TargetKind::kClass ? InputKind::kCategory : InputKind::kNumber;
  if (kind == TargetKind::kClass) {
    size_t found = 0;

    target_.labels = labels_of(column, table.rows, found);
    require_class_count(column.name, found, {});
  }
  if (labelled.size() == table.rows) return std::nullopt;
  return labelled;
}

void Schema::add_feature(Feature feature) {
  kinds_.push_back(feature.kind);
  features_.push_back(std::move(feature));
}

Schema Schema::of_target(const Table& table, const SchemaOptions& options, TargetKind kind) {
  Schema schema(options);
  schema.adopt_columns(table, table.columns.size());
  schema.adopt_target(table, kind);
  return schema;
}

Schema Schema::infer(const Table& table, const SchemaOptions& options, TargetKind kind,
                     Notes& notes) {
  Schema schema(options);
  const std::vector<Use> uses = schema.adopt_columns(table, table.columns.size());
  const std::optional<std::vector<size_t>> labelled = schema.adopt_target(table, kind);
  const Table subset = labelled ? table.take(*labelled) : Table();
  const Table& training = labelled ? subset : table;

  std::vector<Flaw> flaws(uses.size());
  size_t sound = 0;
  for (size_t j = 0; j < uses.size(); ++j) {
    if (uses[j] == Use::kNever) continue;
    require_no_doubt(training.columns[j]);
    flaws[j] = content_flaw(training.columns[j]);
    if (uses[j] == Use::kAlways && flaws[j] != Flaw::kEmpty) flaws[j] = Flaw::kNone;
    sound += flaws[j] == Flaw::kNone ? 1 : 0;
  }
  // The numbers in { x, y } were chosen as inputs.
  const size_t candidates = table.origin.kind == Origin::Kind::kMatrix ? 0 : sound;
  for (size_t j = 0; j < uses.size() && candidates > 0; ++j) {
    if (uses[j] != Use::kIfSound || flaws[j] != Flaw::kNone) continue;
    flaws[j] = identity_flaw(training.columns[j], {.classifies = kind == TargetKind::kClass,
                                                   .is_first = j == 0,
                                                   .other_inputs = candidates - 1});
    sound -= flaws[j] == Flaw::kNone ? 0 : 1;
  }
  Strings left_out;
  for (size_t j = 0; j < uses.size(); ++j) {
    if (uses[j] == Use::kNever) continue;
    const Column& column = training.columns[j];
    // If there is nothing else, a suspect must be what the user means to learn from.
    if (flaws[j] == Flaw::kNone || (sound == 0 && flaws[j] >= Flaw::kLikelyId)) {
      schema.add_feature(feature_of(column, j, training.rows, notes));
    } else {
      note_left_out(notes, column.name, flaws[j]);
      left_out.push_back(column.name);
    }
  }
  if (schema.features_.empty()) fail_without_inputs(left_out);
  return schema;
}

}  // namespace granulearn
