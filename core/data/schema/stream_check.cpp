// What a stream does with a batch before its first row is learned: all that can fail.
#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/cells/column_types.hpp"
#include "data/limits.hpp"
#include "data/schema/column_notes.hpp"
#include "data/schema/stream.hpp"

namespace granulearn {
namespace {

bool is_listed(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::any_of(
      names, [&](const std::string& listed) { return folded(listed) == folded(name); });
}

/// What the option `types` says of a column.
std::optional<ColumnType> stated_type(const Value& types, const std::string& name) {
  ReadOptions options{.types = types};
  if (types.is<Value::Object>()) {
    options.types = {};
    for (const auto& [key, type] : types.as<Value::Object>()) {
      if (folded(key) == folded(name)) options.types = type;
    }
  }
  if (options.types.is_null()) return std::nullopt;
  return hints_for({.columns = {{.name = name}}}, options, Schema())[0].type;
}

/// Under the paper preset a column keeps the kind of its first cell, so a word such as `offline`
/// makes a category of measurements. That shows, and is refused, once nearly all of its many
/// categories are numbers.
void require_true_category(const Feature& feature, const Column& given, size_t rows) {
  constexpr size_t kTelling = 32;
  if (!given.raw || feature.labels.size() >= kTelling) return;
  Column copy;
  const Column& column = as_words(given, rows, copy);
  Labels labels = feature.labels;
  for (size_t i = 0; i < column.codes.size() && labels.size() < kTelling; ++i) {
    if (column.codes[i] != kNoCode) labels.add(column.label(column.codes[i]));
  }
  const auto is_word = [](const Value& label) {
    const Written number = parse_number(label.text());
    return !number.is_value() || number.is_code;
  };
  const Value::List& values = labels.values();
  if (values.size() < kTelling || !is_word(values[0]) ||
      std::ranges::count_if(values, is_word) > std::ssize(values) / 10) {
    return;
  }
  fail(Code::kAmbiguousData,
       {"The column ", in_quotes(feature.name), " was taken for categories because of its cell ",
        values[0].describe(), ", but it holds numbers. Start a new model and give null for such ",
        "cells. If these are categories, put a letter before each number."},
       {.column = feature.name});
}

}  // namespace

void SchemaStream::open(Schema& schema, const Table& table) {
  const bool objects = table.origin.kind == Origin::Kind::kObjects;
  const size_t count = objects ? table.origin.first_keys : table.columns.size();
  if (objects && !schema.options_.target && count > 0) {
    schema.options_.target = table.columns[count - 1].name;
  }
  schema.adopt_columns(table, count);
  const Column& target = table.columns[schema.target_.source];
  if (schema.target_kind() == TargetKind::kNumber && !target.raw) {
    require_target(target, TargetKind::kNumber);
    schema.target_.format = target.format;
  }
  for (size_t j = 0; j < count; ++j) {
    Source& source = schema.sources_[j];
    if (source.flaw == Flaw::kIgnored) continue;
    source = first_source(schema, table.columns[j]);
    if (source.flaw != Flaw::kNone) continue;
    schema.add_feature({.name = table.columns[j].name, .source = j, .open = true});
  }
  // With nothing else to learn from, a `shop_id` must be meant to repeat.
  for (size_t j = 0; j < count && schema.features_.empty(); ++j) {
    if (!schema.sources_[j].watched) continue;
    schema.sources_[j].flaw = Flaw::kNone;
    schema.add_feature({.name = table.columns[j].name, .source = j, .open = true});
  }
  if (schema.features_.empty()) fail_without_inputs(schema.source_names_, schema.sources_);
}

Source SchemaStream::first_source(const Schema& schema, const Column& column) {
  const bool paper = schema.preset_ == Preset::kPaper;
  Source source{.kept = is_listed(schema.options_.keep, column.name),
                .stated = stated_type(schema.options_.reading.types, column.name)};
  if (!source.kept) {
    source.flaw = evident_flaw(column);
    if (paper && source.flaw == Flaw::kNone && !column.raw && column.type == ColumnType::kText) {
      source.flaw = Flaw::kText;
    }
  }
  // A `shop_id` may turn out to repeat, but an `id` is left out however often it does.
  source.watched = !paper && (source.flaw == Flaw::kNone ||
                              (source.flaw == Flaw::kId && !is_named_id(column.name, 0, 1)));
  return source;
}

SchemaStream::SchemaStream(Schema& schema, const Table& table, Teaching teaching)
    : schema_(schema), table_(table), teaching_(teaching), lanes_(schema.sources_.size()) {
  const std::vector<std::int32_t> places = schema.locate(table);
  schema.require_layout(table, places);
  read_targets(*schema.column_of(schema.target_, table, places));

  Bytes is_known(table.columns.size());
  for (size_t s = 0; s < places.size(); ++s) {
    if (places[s] == kNoCode) continue;
    lanes_[s].column = &table.columns[places[s]];
    is_known[places[s]] = 1;
  }
  bool any = schema.is_stream_;
  for (const Feature& feature : schema.features_) {
    if (feature.retired || schema.column_of(feature, table, places) == nullptr) continue;
    any = true;
    Lane& lane = lanes_[feature.source];
    feature.open ? check_new(lane, schema.sources_[feature.source]) : check(lane, feature);
  }
  if (!any) static_cast<void>(schema.inputs(table));  // It names what the row lacks.

  const bool named =
      table.origin.kind == Origin::Kind::kObjects || table.origin.kind == Origin::Kind::kHeader;
  for (size_t c = 0; c < is_known.size() && named && schema.takes_new_columns(); ++c) {
    const Column& column = table.columns[c];
    if (is_known[c] != 0) continue;
    // A batch lists its keys in an order that depends on its other rows.
    const auto after = std::ranges::upper_bound(
        late_, column.name, {}, [](const Lane& lane) -> auto& { return lane.column->name; });
    Lane& lane = *late_.insert(after, {.column = &column});
    if (is_listed(schema.options_.ignore, column.name)) {
      lane.ignored = true;
    } else if (const Source source = first_source(schema, column); source.flaw == Flaw::kNone) {
      check_new(lane, source);
    }
  }
  require_shape(1, static_cast<double>(lanes_.size() + late_.size()));
}

void SchemaStream::read_targets(const Column& given) {
  const Feature& target = schema_.target_;
  if (target.read(given, table_.rows, schema_.marks_, targets_) != targets_.data()) {
    targets_ = given.numbers;
  }
  if (target.kind != InputKind::kCategory) return;
  if (std::ranges::all_of(targets_, [](double code) { return code >= 0; })) return;

  Column copy;
  const Column& column = as_words(given, table_.rows, copy);
  Labels classes = target.labels;
  for (size_t i = 0; i < table_.rows; ++i) {
    const std::int32_t level = column.code(i);
    if (level == kNoCode || !is_label(classes, column, level)) continue;
    const size_t before = classes.size();
    targets_[i] = classes.add(column.label(level));
    if (classes.size() == before) continue;
    new_classes_.push_back(column.label(level));
    require_class_count(target.name, classes.size(), new_classes_.back());
  }
}

void SchemaStream::check(Lane& lane, const Feature& feature) {
  const Column& column = *lane.column;
  if (feature.kind == InputKind::kNumber || feature.kind == InputKind::kDate) {
    if (feature.read(column, table_.rows, schema_.marks_, lane.values) != lane.values.data()) {
      lane.values = column.numbers;
    }
    lane.read_as = feature.kind;
    return;
  }
  feature.require_words(column, table_.rows);
  if (schema_.preset_ == Preset::kPaper && schema_.is_stream_ &&
      schema_.options_.reading.types.is_null()) {
    require_true_category(feature, column, table_.rows);
  }
}

void SchemaStream::check_new(Lane& lane, const Source& source) {
  const Column& column = *lane.column;
  for (size_t i = 0; i < table_.rows; ++i) {
    if (std::isnan(targets_[i]) || !is_real(column, i)) continue;
    const bool nested = column.code(i) != kNoCode && column.form(column.code(i)) == Form::kObject;
    if (!nested || schema_.preset_ == Preset::kPaper) check(lane, first_feature(column, i, source));
    return;
  }
}

bool SchemaStream::is_real(const Column& column, size_t row) const {
  const std::int32_t level = column.code(row);
  if (level != kNoCode)
    return !column.raw || !schema_.marks_.among_categories(column.levels[level]);
  return !std::isnan(column.number(row)) && !schema_.marks_.contains(column.number(row));
}

bool SchemaStream::is_label(const Labels& labels, const Column& column, size_t level) const {
  const std::string_view word = column.levels[level];
  if (!schema_.marks_.among_categories(word) || labels.find(word) != kNoCode) return true;
  // A file's own typing has already made its marks missing, and kept those that are codes.
  return trimmed(word) == "NA" && schema_.marks_.is_usual() &&
         (!column.raw || labels.are_letter_codes());
}

Feature SchemaStream::first_feature(const Column& column, size_t row, const Source& source) const {
  Feature feature{.name = column.name, .kind = kind_of(source.stated.value_or(column.type))};
  const std::int32_t level = column.code(row);
  if (!column.raw)
    return {.name = column.name, .kind = kind_of(column.type), .format = column.format};
  const std::string_view word = level == kNoCode ? "" : column.levels[level];
  const Written number = parse_number(word);
  const Written date = parse_date(word);
  if (!source.stated && level != kNoCode) {
    const bool plain =
        number.is_value() && !number.is_code && (number.unit.empty() || is_symbol(number.unit));
    feature.kind = date.is_value() ? InputKind::kDate : InputKind::kCategory;
    if (plain) feature.kind = InputKind::kNumber;
  }
  if (feature.kind == InputKind::kNumber) {
    feature.format.unit = number.unit;
    if (number.is_value() && !number.reads(Way::kFirst)) feature.format.way = Way::kSecond;
    // Numbers that come as strings come from a file or a form, which has stray words too.
    feature.format.strays = level != kNoCode && schema_.preset_ == Preset::kAuto;
  } else if (feature.kind == InputKind::kDate && date.is_value()) {
    if (!date.reads(Way::kFirst)) feature.format.way = Way::kSecond;
    if (!date.reads(Way::kSecond)) feature.format.way = Way::kFirst;
  }
  const ReadOptions& reading = schema_.options_.reading;
  feature.format.way = (feature.kind == InputKind::kDate ? reading.date_order : reading.decimal)
                           .value_or(feature.format.way);
  return feature;
}

}  // namespace granulearn
