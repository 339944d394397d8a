#include "model/model.hpp"

#include <algorithm>
#include <cmath>

#include "model/leak_notes.hpp"

namespace granulearn {

Examples examples_of(const Schema& schema, const Table& table) {
  Examples examples{.inputs = schema.inputs(table), .targets = schema.targets(table)};
  std::vector<size_t> labelled;
  for (size_t i = 0; i < table.rows; ++i) {
    if (!std::isnan(examples.targets[i])) labelled.push_back(i);
  }
  examples.skipped = table.rows - labelled.size();
  if (examples.skipped > 0) {
    examples.inputs.cells = examples.inputs.cells.take(labelled);
    std::erase_if(examples.targets, [](double target) { return std::isnan(target); });
  }
  return examples;
}

Examples Model::adopt(const Table& table, const SchemaOptions& options, TargetKind kind) {
  schema_ = Schema::infer(table, options, kind, notes_);
  Examples examples = examples_of(schema_, table);
  count_skipped(examples.skipped);
  const std::vector<double>& targets = examples.targets;
  if (std::ranges::all_of(targets, [&](double target) { return target == targets[0]; })) {
    add_note(notes_, "constant_target",
             {"The target ", in_quotes(schema_.options().target.value_or("")),
              " is the same in every row, so the model has only one answer."});
  }
  note_leaks(schema_, examples.inputs, targets, notes_);
  census_ = Census(examples.inputs, targets, kind == TargetKind::kClass);
  return examples;
}

void Model::learn(const Table& table) {
  schema_.extend(table, notes_);
  const Examples examples = examples_of(schema_, table);
  follow_schema();
  for (size_t i = 0; i < examples.targets.size(); ++i) {
    learn_one(examples.inputs.row(i), examples.targets[i]);
  }
  count_skipped(examples.skipped);
}

void Model::observe(Row row, double target) {
  derived_.kept.reset();
  census_.observe(row, schema_.kinds(), target, kind() == ModelKind::kQfam);
}

void Model::count_skipped(size_t rows) { skipped_ += static_cast<double>(rows); }

Notes Model::notes() const {
  Notes notes = notes_;
  if (skipped_ > 0) {
    add_note(notes, "missing_target",
             {skipped_, skipped_ == 1 ? " row has" : " rows have", " no value in ",
              in_quotes(schema_.options().target.value_or("")), " and ",
              skipped_ == 1 ? "was" : "were", " skipped."});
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
  for (size_t j = 0; j < row.size(); ++j) {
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
      flag(j, "unseen", {" holds a category that the model has not learned."});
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
  persist_learner(archive);
}

}  // namespace granulearn
