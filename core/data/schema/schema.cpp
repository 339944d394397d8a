// Reading tables with a schema. It is made in schema_infer.cpp, and grows in stream.hpp.
#include "data/schema/schema.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/cell_loops.hpp"
#include "data/cells/column_types.hpp"
#include "data/limits.hpp"
#include "data/names.hpp"

namespace granulearn {

using enum Origin::Kind;

Fields cell_fields(ReadOptions& options) {
  Fields fields = options.fields();
  std::erase_if(fields, [](const Field& field) {
    return !is_among(field.name, "|decimal|dateOrder|missing|types|");
  });
  return fields;
}

Fields SchemaOptions::fields() {
  return Fields{field("target", target), field("ignore", ignore), field("keep", keep)} +
         cell_fields(reading);
}

Schema::Schema(SchemaOptions options, Preset preset, TargetKind kind)
    : options_(std::move(options)), preset_(preset), is_stream_(true) {
  if (kind == TargetKind::kNumber) target_.kind = InputKind::kNumber;
  if (!options_.reading.missing.is_null()) marks_ = Marks(options_.reading.missing);
  target_.format.way = options_.reading.decimal.value_or(Way::kUnknown);
}

std::vector<std::int32_t> Schema::locate(const Table& table) const {
  std::vector<std::int32_t> places = match_names(source_names_, table.names());
  const size_t width = source_names_.size();
  // Without a header, columns are known by their places, and the target's may have been cut out.
  if (source_kind_ == kNoHeader && table.origin.kind == kNoHeader &&
      table.columns.size() == width - 1) {
    for (size_t j = 0; j < width; ++j) {
      places[j] = static_cast<std::int32_t>(j < target_.source ? j : j - 1);
    }
    places[target_.source] = kNoCode;
  }
  return places;
}

const Column* Schema::column_of(const Feature& feature, const Table& table,
                                std::span<const std::int32_t> places) const {
  const std::int32_t place = places[feature.source];
  if (place != kNoCode) return &table.columns[place];
  // The rows of a stream come with the keys that they happen to have, one by one or together.
  const bool optional =
      table.origin.kind == kObjects && &feature != &target_ && (table.rows == 1 || is_stream_);
  if (table.rows == 0 || optional) return nullptr;
  fail(Code::kMissingColumn,
       {"The model needs the column ", in_quotes(feature.name), ", which the data does not have.",
        table.origin.kind == kMatrix ? " Rows of numbers have the columns x1, x2, ... and y." : ""},
       {.column = feature.name});
}

void Schema::require_layout(const Table& table, std::span<const std::int32_t> places) const {
  if (table.rows == 0 || table.origin.kind != source_kind_) return;
  if (source_kind_ != kMatrix && source_kind_ != kNoHeader) return;
  const size_t given = table.columns.size() - (places[target_.source] == kNoCode ? 0 : 1);
  if (given == source_names_.size() - 1) return;
  fail(given < source_names_.size() ? Code::kMissingColumn : Code::kInvalidData,
       {"These rows have ", given, " inputs, but the model learned from rows with ",
        source_names_.size() - 1, ". Columns without names must be the same, in the same order."});
}

Inputs Schema::inputs(const Table& table, std::span<const std::uint8_t> unread) const {
  if (features_.empty()) return {.cells = Grid<double>(table.rows, 0)};
  const std::vector<std::int32_t> places = locate(table);
  require_layout(table, places);
  const auto is_present = [&](const Feature& feature) { return places[feature.source] != kNoCode; };
  const auto used = std::ranges::find(features_, false, &Feature::retired);
  if ((table.rows == 1 || (is_stream_ && table.rows > 0)) && used != features_.end() &&
      std::ranges::none_of(features_, is_present)) {
    fail(Code::kMissingColumn,
         {table.rows == 1 ? "The row has" : "The rows have",
          " none of the model's columns, such as ", in_quotes(used->name), "."},
         {.column = used->name});
  }
  Inputs inputs{.kinds = kinds_};
  const Column absent{.raw = true};
  std::vector<std::vector<double>> buffers(features_.size());
  std::vector<const double*> columns;
  for (size_t j = 0; j < features_.size(); ++j) {
    const Feature& feature = features_[j];
    const bool wanted = !feature.retired && (j >= unread.size() || unread[j] == 0);
    const Column* found = wanted ? column_of(feature, table, places) : nullptr;
    const Column& cells = found != nullptr ? *found : absent;
    columns.push_back(feature.kind == InputKind::kText
                          ? feature.read_text(cells, table.rows, marks_, buffers[j], inputs.texts)
                          : feature.read(cells, table.rows, marks_, buffers[j]));
  }
  inputs.cells = interleave(columns, table.rows);
  return inputs;
}

std::vector<double> Schema::targets(const Table& table) const {
  std::vector<double> out;
  const Column* found =
      source_names_.size() == 0 ? nullptr : column_of(target_, table, locate(table));
  if (found == nullptr) {
    out.resize(table.rows, kMissing);
  } else if (target_.read(*found, table.rows, marks_, out) != out.data()) {
    out = found->numbers;
  }
  return out;
}

double Schema::read_cell(size_t j, const Value& cell) const {
  if (cell.is_null()) return kMissing;
  Column single{.name = column(j).name, .raw = true};
  if (cell.is<double>()) {
    single.numbers.push_back(cell.as<double>());
  } else {
    single.codes.push_back(0);
    single.add_level(cell);
  }
  std::vector<double> buffer;
  return *column(j).read(single, 1, marks_, buffer);
}

bool Schema::holds_mark(std::span<const double> cells) const {
  for (size_t j = 0; j < cells.size() && j <= features_.size(); ++j) {
    if (cells[j] == column(j).format.missing_code) return true;
  }
  return marks_.has_numbers() &&
         std::ranges::any_of(cells, [&](double cell) { return marks_.contains(cell); });
}

void Schema::describe_columns(const Table& table, std::span<ColumnHint> hints) const {
  if (features_.empty()) return;
  const std::vector<std::int32_t> places = locate(table);
  for (ColumnHint& hint : hints) hint.unused = true;
  for (size_t j = 0; j <= features_.size(); ++j) {
    const Feature& feature = column(j);
    if (feature.retired || places[feature.source] == kNoCode) continue;
    ColumnHint& hint = hints[places[feature.source]];
    if (!hint.unused && feature.kind == InputKind::kText) continue;  // It is a category too.
    hint.unused = false;
    hint.saved_format = &feature.format;
    hint.saved_strays = feature.format.strays || j == features_.size();
    // Classes that were numbers stay numbers.
    if (feature.open || (j == features_.size() && !classes().empty() && classes()[0].is<double>() &&
                         classes().back().is<double>()))
      continue;
    hint.saved_type = static_cast<ColumnType>(feature.kind);
    hint.saved_labels = &feature.labels;
  }
}

void Schema::follow_feature(size_t j) {
  kinds_.resize(features_.size());
  kinds_[j] = features_[j].kind;
  has_text_ |= kinds_[j] == InputKind::kText;
  ++revision_;
}

const Feature& Schema::column(size_t j) const {
  return j < features_.size() ? features_[j] : target_;
}

size_t Schema::feature_count() const { return features_.size(); }

const std::string& Schema::feature_name(size_t j) const { return column(j).name; }

std::span<const InputKind> Schema::kinds() const { return kinds_; }

size_t Schema::level_count(size_t j) const { return column(j).labels.size(); }

std::vector<std::vector<size_t>> Schema::columns() const {
  std::vector<std::vector<size_t>> groups(sources_.size());
  for (size_t j = 0; j < features_.size(); ++j) {
    if (features_[j].retired) continue;
    std::vector<size_t>& group = groups[features_[j].source];
    group.insert(kinds_[j] == InputKind::kText ? group.end() : group.begin(), j);
  }
  std::erase(groups, std::vector<size_t>());
  return groups;
}

size_t Schema::find_feature(std::string_view name) const {
  const std::vector<std::vector<size_t>> groups = columns();
  Strings names;
  for (const std::vector<size_t>& group : groups) names.push_back(feature_name(group[0]));
  return groups[find_name(names, name, "The call")][0];
}

Value Schema::cell_value(size_t j, double cell) const {
  const Feature& feature = column(j);
  if (feature.kind == InputKind::kCategory) {
    const bool known = cell >= 0 && cell < static_cast<double>(feature.labels.size());
    return known ? feature.labels.values()[static_cast<size_t>(cell)] : Value();
  }
  if (feature.kind == InputKind::kDate && is_date(cell)) return date_text(cell);
  return std::isnan(cell) || feature.kind == InputKind::kText ? Value() : Value(cell);
}

const SchemaOptions& Schema::options() const { return options_; }

const Value::List& Schema::classes() const { return target_.labels.values(); }

TargetKind Schema::target_kind() const {
  return target_.kind == InputKind::kCategory ? TargetKind::kClass : TargetKind::kNumber;
}

bool Schema::takes_new_columns() const {
  const bool named = source_kind_ == kHeader || source_kind_ == kObjects;
  return is_stream_ && (sources_.empty() || (preset_ == Preset::kAuto && named));
}

void Schema::persist(Archive& archive) {
  persist_options(archive, options_.fields());
  archive(source_names_, source_kind_, marks_, features_, target_, sources_, preset_, is_stream_);
  if (!archive.reading()) return;
  for (size_t j = 0; j < features_.size(); ++j) {
    follow_feature(j);
    archive.require(features_[j].source < sources_.size() && features_[j].source != target_.source);
  }
  archive.require(source_kind_ <= kMatrix && preset_ <= Preset::kPaper &&
                  sources_.size() == source_names_.size() && target_.kind <= InputKind::kCategory &&
                  !target_.open && classes().size() <= kMaxClasses &&
                  std::ranges::none_of(classes(), &Value::is_null) &&
                  (target_.source < sources_.size() || sources_.empty()));
}

}  // namespace granulearn
