// Taking in the rows of a stream, once they have been checked.
#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/names.hpp"
#include "data/schema/column_notes.hpp"
#include "data/schema/stream.hpp"

namespace granulearn {
namespace {

/// So many categories of a column get a code from their first row. Later ones get it from their
/// second, so that memory does not grow with the values that never come again.
constexpr size_t kCodedAtOnce = 1024;

}  // namespace

size_t Schema::extend(const Table& table, const RowVisitor& visit, Teaching teaching) {
  if (table.rows == 0) return 0;
  if (sources_.empty()) {
    Schema opened = *this;
    SchemaStream::open(opened, table);
    static_cast<void>(SchemaStream(opened, table, teaching));
    *this = std::move(opened);
  }
  return SchemaStream(*this, table, teaching).run(visit);
}

bool Schema::extend_by_known(Row row, double target, const Strings& dormant) {
  for (size_t j = 0; j < features_.size(); ++j) {
    if (std::isnan(row[j])) continue;
    if (sources_[features_[j].source].watched) return false;
    if (kinds_[j] == InputKind::kCategory && features_[j].labels.is_nameless(row[j])) return false;
  }
  size_t next = 0;
  for (const Source& source : sources_) {
    if (!source.is_dormant()) continue;
    if (!marks_.among_categories(dormant[next++]) && source.is_nearly_due()) return false;
  }

  next = 0;
  for (Source& source : sources_) {
    if (!source.is_dormant()) continue;
    const std::string_view cell = dormant[next++];
    if (!marks_.among_categories(cell)) source.sample(cell, target);
  }
  for (size_t j = 0; j < features_.size(); ++j) {
    if (kinds_[j] == InputKind::kCategory && row[j] >= 0) {
      features_[j].labels.count_row(static_cast<size_t>(row[j]));
    }
  }
  return true;
}

void Schema::note_stream(Notes& notes) const {
  if (!is_stream_ || sources_.empty()) return;
  note_left_out(notes, source_names_, sources_);
  std::vector<std::string> columns;
  for (size_t s = 0; s < sources_.size(); ++s) {
    if (sources_[s].had_strays) columns.emplace_back(source_names_[s]);
  }
  note_columns(notes, "stray_cells", columns,
               {" had words among the numbers or dates. They were read as missing."});

  Dictionary named;
  for (const std::string& name : options_.ignore) named.add(name);
  for (const std::string& name : options_.keep) named.add(name);
  if (const Value& types = options_.reading.types; types.is<Value::Object>()) {
    for (const Value::Member& type : types.as<Value::Object>()) named.add(type.key);
  }
  const std::vector<std::int32_t> places = match_names(named.words(), source_names_);
  columns.clear();
  for (size_t i = 0; i < places.size(); ++i) {
    if (places[i] == kNoCode) columns.emplace_back(named.words()[i]);
  }
  note_columns(notes, "unmet_column", columns,
               {", which the options name, had a value in no row so far."});

  if (preset_ == Preset::kAuto || source_kind_ != Origin::Kind::kObjects) return;
  columns.clear();
  for (const Feature& feature : features_) columns.push_back(feature.name);
  note_columns(notes, "stream_columns", columns,
               {": the model uses these keys of the first row that it learned, and no others."});
}

size_t SchemaStream::run(const Schema::RowVisitor& visit) {
  size_t skipped = 0;
  size_t classes_added = 0;
  std::vector<double> cells;
  for (size_t i = 0; i < table_.rows; ++i) {
    if (std::isnan(targets_[i])) {
      ++skipped;
      continue;
    }
    if (classes_added < new_classes_.size() &&
        targets_[i] >= static_cast<double>(schema_.classes().size())) {
      schema_.target_.labels.add(new_classes_[classes_added++]);
      ++schema_.revision_;
    }
    add_late_columns(i);
    for (size_t j = 0; j < schema_.features_.size(); ++j) {
      const Column* column = lanes_[schema_.features_[j].source].column;
      if (schema_.features_[j].open && column != nullptr && is_real(*column, i)) settle(j, i);
    }
    for (size_t s = 0; s < lanes_.size(); ++s) {
      const Column* column = lanes_[s].column;
      if (schema_.sources_[s].watched && column != nullptr && is_real(*column, i)) watch(s, i);
    }
    texts_ = {};
    cells.resize(schema_.features_.size());
    for (size_t j = 0; j < cells.size(); ++j) cells[j] = cell_of(j, i);
    if (visit) visit({cells, &texts_}, targets_[i]);
  }
  return skipped;
}

void SchemaStream::add_late_columns(size_t row) {
  for (auto lane = late_.begin(); lane != late_.end();) {
    const Column& column = *lane->column;
    if (!is_real(column, row)) {
      ++lane;
      continue;
    }
    const size_t source = schema_.sources_.size();
    schema_.source_names_.push_back(column.name);
    schema_.sources_.push_back(lane->ignored ? Source{.flaw = Flaw::kIgnored}
                                             : first_source(schema_, column));
    ++schema_.revision_;
    if (schema_.sources_[source].flaw == Flaw::kNone) {
      schema_.add_feature({.name = column.name, .source = source, .open = true});
    }
    lanes_.push_back(std::move(*lane));
    lane = late_.erase(lane);
  }
}

const Column& SchemaStream::words_of(Lane& lane) const {
  if (!lane.spelt.codes.empty()) return lane.spelt;
  return as_words(*lane.column, table_.rows, lane.spelt);
}

double SchemaStream::cell_of(size_t j, size_t row) {
  Feature& feature = schema_.features_[j];
  Lane& lane = lanes_[feature.source];
  if (feature.retired || feature.open || lane.column == nullptr || lane.column->is_missing(row)) {
    return kMissing;
  }
  if (feature.kind == InputKind::kCategory) return category_of(feature, lane, row);
  if (feature.kind == InputKind::kText) {
    const Column& words = words_of(lane);
    const std::string_view text = words.levels[words.codes[row]];
    if (schema_.marks_.among_categories(text)) return kMissing;
    texts_.push_back(text);
    return static_cast<double>(texts_.size() - 1);
  }
  const double value = lane.read_as == feature.kind ? lane.values[row] : unchecked_cell(j, row);
  const std::int32_t level = lane.column->code(row);
  if (std::isnan(value) && level != kNoCode &&
      !schema_.marks_.among_numbers(lane.column->levels[level])) {
    schema_.sources_[feature.source].had_strays = true;
  }
  return value;
}

double SchemaStream::unchecked_cell(size_t j, size_t row) {
  const Column& words = words_of(lanes_[schema_.features_[j].source]);
  try {
    return schema_.read_cell(j, words.label(words.codes[row]));
  } catch (const Error&) {
    return kMissing;  // Rows before it have been learned, so it is too late to refuse the batch.
  }
}

double SchemaStream::category_of(Feature& feature, Lane& lane, size_t row) {
  const Column& words = words_of(lane);
  const auto level = static_cast<size_t>(words.codes[row]);
  Labels& labels = feature.labels;
  lane.codes.resize(words.levels.size(), kNoCode);
  std::int32_t& code = lane.codes[level];
  if (code == kNoCode) code = labels.find(words.levels[level]);
  if (labels.is_nameless(code)) {
    if (!is_label(labels, words, level)) return kMissing;
    if (schema_.preset_ == Preset::kPaper) {
      if (labels.size() >= Schema::kPaperLevels) return kUnseen;
      code = labels.add(words.label(level));
    } else {
      Sightings& sightings = schema_.sources_[feature.source].watch.sightings;
      const bool due = code != kNoCode || labels.size() < kCodedAtOnce ||
                       teaching_ == Teaching::kCorrection ||
                       sightings.recurs(folded(words.levels[level]));
      if (!due || (code == kNoCode && labels.size() >= kMaxLevels)) return kUnseen;
      code = labels.add_withheld(words.label(level));
    }
    ++schema_.revision_;
  }
  labels.count_row(code);
  if (teaching_ == Teaching::kCorrection) labels.keep_findable(code);
  return code;
}

}  // namespace granulearn
