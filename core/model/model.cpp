#include "model/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/leak_notes.hpp"
#include "model/public_notes.hpp"

namespace granulearn {

Examples examples_of(const Schema& schema, const Table& table) {
  Examples examples{.inputs = schema.inputs(table), .targets = schema.targets(table)};
  std::vector<size_t> labelled;
  for (size_t i = 0; i < table.rows; ++i) {
    if (!std::isnan(examples.targets[i])) labelled.push_back(i);
  }
  examples.skipped = table.rows - labelled.size();
  if (examples.skipped > 0) {
    examples.inputs = examples.inputs.take(labelled);
    std::erase_if(examples.targets, [](double target) { return std::isnan(target); });
  }
  return examples;
}

Task<Examples> Model::adopt(const Table& table, const SchemaOptions& options, TargetKind kind,
                            Preset preset) {
  schema_ = Schema::infer(table, options, kind, notes_, preset);
  co_await Progress{0};
  Examples examples = examples_of(schema_, table);
  co_await Progress{0};
  skipped_ = static_cast<double>(examples.skipped);
  const std::vector<double>& targets = examples.targets;
  if (std::ranges::all_of(targets, [&](double target) { return target == targets[0]; })) {
    const std::string& name = schema_.feature_name(schema_.feature_count());
    add_note(notes_, "constant_target",
             {"The target ", in_quotes(name),
              " is the same in every row, so the model has only one answer."},
             {.column = name});
  }
  note_leaks(schema_, examples.inputs, targets, notes_);
  co_await Progress{0};
  census_ = Census(examples.inputs, targets, kind == TargetKind::kClass);
  co_return examples;
}

double Model::predict_packed(std::span<const double> packed) const {
  const std::optional<Row> row = packed_.read(schema_, packed);
  return row ? predict_one(*row) : kMissing;
}

void Model::observe(Row row, double target) {
  derived_.kept.reset();
  census_.observe(row, schema_.kinds(), target, kind() == ModelKind::kQfam);
}

size_t Model::learn(const Table& table) {
  return learn(table, Teaching::kEvidence, [&](Row row, double target) { learn_one(row, target); });
}

size_t Model::learn(const Table& table, Teaching teaching, const Schema::RowVisitor& teach) {
  const auto size = [&] { return schema_.feature_count() + schema_.classes().size(); };
  size_t followed = size();
  const size_t skipped = schema_.extend(
      table,
      [&](Row row, double target) {
        if (std::exchange(followed, size()) != size()) follow_schema();
        teach(row, target);
      },
      teaching);
  if (followed != size()) follow_schema();
  skipped_ += static_cast<double>(skipped);
  return skipped;
}

bool Model::learn_packed(std::span<const double> packed) {
  const std::optional<Row> row = packed_.read(schema_, packed);
  if (!row) return false;
  const double target = packed[row->size()];
  const bool known = schema_.target_kind() == TargetKind::kClass
                         ? target >= 0
                         : !std::isnan(schema_.read_cell(row->size(), target));
  const Strings* dormant = packed_.dormant_cells(schema_);
  if (!known || dormant == nullptr || !schema_.extend_by_known(*row, target, *dormant))
    return false;
  learn_one(*row, target);
  return true;
}

Notes Model::notes() const {
  Notes notes = reading_notes_;
  schema_.note_stream(notes);
  for (const Note& note : notes_) notes.push_back(note);
  if (skipped_ > 0) {
    const std::string& name = schema_.feature_name(schema_.feature_count());
    add_note(notes, "missing_target",
             {skipped_, skipped_ == 1 ? " row has" : " rows have", " no value in ", in_quotes(name),
              " and ", skipped_ == 1 ? "was" : "were", " skipped."},
             {.column = name});
  }
  return notes;
}

Value Model::cell_flags(std::span<const double> row, std::span<const double> filled,
                        std::span<const size_t> out_of_range) const {
  Value::List flags;
  const auto flag = [&](size_t j, std::string_view reason, Pieces what) {
    const std::string& column = schema_.feature_name(j);
    flags.push_back(object({{"column", column},
                            {"reason", reason},
                            {"message", concat({in_quotes(column), concat(what)})}}));
  };
  for (const std::vector<size_t>& features : schema_.columns()) {
    const size_t j = features[0];
    if (std::isnan(row[j])) {
      Value stand_in = schema_.cell_value(j, filled[j]);
      if (stand_in.is_null()) {
        flag(j, "missing", {" is missing."});
      } else {
        const bool measured = schema_.kinds()[j] == InputKind::kNumber;
        const Value shown = measured ? Value(round_to_digits(filled[j], 6)) : stand_in;
        flag(j, "missing", {" is missing, so ", shown.describe(), " was used."});
      }
      flags.back().at("filledWith") = std::move(stand_in);
    } else if (schema_.kinds()[j] == InputKind::kCategory && row[j] == kUnseen) {
      flag(j, "unseen",
           {" holds a category that the model has not learned",
            features.size() > 1 ? ", so only its words were used." : "."});
    } else if (std::ranges::find(out_of_range, j) != out_of_range.end()) {
      flag(j, "out_of_range",
           {" is ", schema_.cell_value(j, row[j]).describe(),
            ", outside the range that the model has learned."});
    }
  }
  return flags;
}

void Model::persist(Archive& archive) {
  archive.section("SCHM", schema_);
  archive.section("NOTE", notes_, skipped_);
  if (!archive.optional_section("POPL", census_)) census_.mark_incomplete();
  if (archive.reading()) archive.require(census_.fits(schema_.kinds(), schema_.classes().size()));
  if (archive.publishing()) {
    Notes notes = without_cells(reading_notes_);
    archive.section("READ", notes);
  } else {
    archive.optional_section("READ", reading_notes_);
  }
  persist_learner(archive);
}

}  // namespace granulearn
