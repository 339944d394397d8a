#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/random.hpp"
#include "data/cell_loops.hpp"
#include "data/names.hpp"
#include "data/schema/column_notes.hpp"
#include "data/schema/schema.hpp"
#include "data/schema/verdict.hpp"

namespace granulearn {
namespace {

/// The categories of a column, and how many rows each has. The most frequent come first.
struct Census {
  Labels labels;
  std::vector<size_t> rows;
};

Census census_of(const Column& given, size_t rows) {
  Column copy;
  const Column& column = as_words(given, rows, copy);
  const std::vector<size_t> counts = count_codes(column.codes, column.levels.size());
  std::vector<std::int32_t> merged;
  Census census{.labels = Labels(column, counts, merged)};
  census.rows.resize(census.labels.size());
  for (size_t level = 0; level < counts.size(); ++level) {
    if (merged[level] != kNoCode) census.rows[merged[level]] += counts[level];
  }
  return census;
}

/// The categories that get a code.
std::vector<size_t> coded_levels(const Census& census, Preset preset) {
  const bool paper = preset == Preset::kPaper;
  std::vector<size_t> chosen;
  for (size_t code = 0; code < census.rows.size(); ++code) {
    // `true` and `false` are nobody's words.
    if (paper || census.rows[code] >= kFewestRows || census.labels.values()[code].is<bool>()) {
      chosen.push_back(code);
    }
  }
  chosen.resize(std::min(chosen.size(), paper ? Schema::kPaperLevels : kMaxLevels));
  return chosen;
}

void note_rare(Notes& notes, const std::vector<std::string>& columns, Preset preset) {
  const char* have = columns.size() == 1 ? " has" : " have";
  note_columns(
      notes, "rare_categories", columns,
      {preset == Preset::kPaper
           ? concat({have, " more than ", Schema::kPaperLevels,
                     " categories. The rarest are treated as unseen."})
           : concat({have, " categories in fewer than ", kFewestRows,
                     " rows. The model does not store those, and treats them as unseen."})});
}

}  // namespace

void Schema::adopt_columns(const Table& table, size_t count) {
  if (table.rows == 0 || count == 0) {
    fail(Code::kTooFewRows, {"There are no rows to learn from; at least 2 are needed."});
  }
  source_kind_ = table.origin.kind;
  if (marks_.is_usual()) marks_ = table.origin.marks;
  sources_.resize(count);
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

  // A stream may meet a column later. Until it does, a note says that it has not.
  const auto find = [&](const std::string& name, std::string_view option) -> std::int32_t {
    if (!takes_new_columns())
      return static_cast<std::int32_t>(find_name(source_names_, name, option));
    Strings wanted;
    wanted.push_back(name);
    return match_names(wanted, source_names_)[0];
  };
  for (const std::string& name : options_.keep) {
    if (const std::int32_t j = find(name, "Option \"keep\""); j != kNoCode) sources_[j].kept = true;
  }
  for (const std::string& name : options_.ignore) {
    const std::int32_t j = find(name, "Option \"ignore\"");
    if (std::cmp_equal(j, target_.source)) {
      fail(Code::kInvalidOption,
           {"Option \"ignore\" names ", in_quotes(name),
            ", which is the target. Set \"target\" to another column."},
           {.option = "ignore", .column = name});
    }
    if (j != kNoCode) sources_[j].flaw = Flaw::kIgnored;
  }
  sources_[target_.source].flaw = Flaw::kIgnored;
}

std::optional<std::vector<size_t>> Schema::adopt_target(const Table& table, TargetKind kind) {
  const Column& column = table.columns[target_.source];
  std::vector<size_t> labelled;
  for (size_t i = 0; i < table.rows; ++i) {
    if (!column.is_missing(i)) labelled.push_back(i);
  }
  if (labelled.size() < 2) {
    fail(Code::kTooFewRows,
         {"At least 2 rows with a value in the target ", in_quotes(column.name),
          " are needed, and there ", labelled.empty() ? "are none." : "is 1."},
         {.column = column.name});
  }
  require_target(column, kind);
  target_.format = column.format;
  target_.kind = kind == TargetKind::kClass ? InputKind::kCategory : InputKind::kNumber;
  if (kind == TargetKind::kClass) {
    const Labels labels = census_of(column, table.rows).labels;
    require_class_count(column.name, labels.size(), {});
    target_.labels = labels.in_order(indices(labels.size()));
  }
  if (labelled.size() == table.rows) return std::nullopt;
  return labelled;
}

void Schema::add_feature(Feature feature) {
  features_.push_back(std::move(feature));
  follow_feature(features_.size() - 1);
}

void Schema::adopt_features(const Table& training, Notes& notes) {
  const std::vector<double> target_keys = training.keys(target_.source);
  const Outcomes outcomes{target_keys, target_kind() == TargetKind::kClass};
  size_t sound = 0;
  for (size_t j = 0; j < sources_.size(); ++j) {
    Source& source = sources_[j];
    if (source.flaw == Flaw::kIgnored) continue;
    require_no_doubt(training.columns[j]);
    source.flaw = content_flaw(training.columns[j]);
    if (source.kept && source.flaw != Flaw::kEmpty) source.flaw = Flaw::kNone;
    sound += source.flaw == Flaw::kNone ? 1 : 0;
  }
  const size_t candidates = sound;
  std::vector<Verdict> verdicts(sources_.size());
  for (size_t j = 0; j < sources_.size(); ++j) {
    Source& source = sources_[j];
    if (source.flaw != Flaw::kNone) continue;
    verdicts[j] = judge(training.columns[j], outcomes,
                        {.preset = preset_,
                         .is_first = j == 0,
                         .is_chosen = source.kept || source_kind_ == Origin::Kind::kMatrix,
                         .other_inputs = candidates - 1});
    source.flaw = verdicts[j].flaw;
    sound -= source.flaw == Flaw::kNone ? 0 : 1;
  }

  std::vector<std::string> with_rare;
  for (size_t j = 0; j < sources_.size(); ++j) {
    // If there is nothing else, a suspect must be what the user means to learn from.
    if (sound == 0 && is_likely(sources_[j].flaw)) sources_[j].flaw = Flaw::kNone;
    if (sources_[j].flaw != Flaw::kNone) continue;
    const Column& column = training.columns[j];
    for (const InputKind kind : verdicts[j].kinds) {
      Feature feature{.name = column.name, .source = j, .kind = kind, .format = column.format};
      if (kind == InputKind::kCategory) {
        const Census census = census_of(column, training.rows);
        feature.labels = census.labels.in_order(coded_levels(census, preset_));
        if (feature.labels.size() < census.labels.size()) with_rare.push_back(column.name);
      }
      add_feature(std::move(feature));
    }
  }
  if (features_.empty()) fail_without_inputs(source_names_, sources_);
  note_left_out(notes, source_names_, sources_);
  note_rare(notes, with_rare, preset_);
}

Schema Schema::of_target(const Table& table, const SchemaOptions& options, TargetKind kind) {
  Schema schema;
  schema.options_ = options;
  schema.adopt_columns(table, table.columns.size());
  schema.adopt_target(table, kind);
  return schema;
}

Schema Schema::infer(const Table& table, const SchemaOptions& options, TargetKind kind,
                     Notes& notes, Preset preset) {
  Schema schema;
  schema.options_ = options;
  schema.preset_ = preset;
  schema.adopt_columns(table, table.columns.size());
  if (const std::optional<std::vector<size_t>> labelled = schema.adopt_target(table, kind)) {
    schema.adopt_features(table.take(*labelled), notes);
  } else {
    schema.adopt_features(table, notes);
  }
  return schema;
}

}  // namespace granulearn
