// Growing a schema row by row. Every decision rests on one cell and on those before it, so it does
// not matter how the rows are cut into calls.
#include <algorithm>

#include "base/error.hpp"
#include "data/names.hpp"
#include "data/schema/left_out.hpp"
#include "data/schema/schema.hpp"

namespace granulearn {
namespace {

/// Gives an open feature its kind, from its first real cell.
void settle(Feature& feature, const Column& column, size_t row) {
  feature.open = false;
  feature.kind = kind_of(column.type);
  if (!column.raw) {
    feature.format = column.format;
  } else if (const std::int32_t code = column.code(row); code != kNoCode) {
    const Written number = parse_number(column.levels[code]);
    const Written date = parse_date(column.levels[code]);
    feature.kind = InputKind::kCategory;
    if (number.is_value() && !number.is_code && (number.unit.empty() || is_symbol(number.unit))) {
      feature.kind = InputKind::kNumber;
      feature.format.unit = number.unit;
      if (!number.reads(Way::kFirst)) feature.format.way = Way::kSecond;
    } else if (date.is_value()) {
      feature.kind = InputKind::kDate;
      if (!date.reads(Way::kFirst)) feature.format.way = Way::kSecond;
      if (!date.reads(Way::kSecond)) feature.format.way = Way::kFirst;
    }
  }
}

/// A word such as `offline` in a stream's first row makes a category of a column of measurements.
/// That shows, and is refused, once nearly all of its many categories are numbers.
void require_true_category(const Feature& feature) {
  constexpr size_t kTelling = 32;
  const Value::List& labels = feature.labels.values();
  if (labels.size() != kTelling) return;
  const auto is_word = [](const Value& label) {
    const Written number = parse_number(label.text());
    return !number.is_value() || number.is_code;
  };
  if (!is_word(labels[0]) || std::ranges::count_if(labels, is_word) > std::ssize(labels) / 10)
    return;
  fail(Code::kAmbiguousData,
       {"The column ", in_quotes(feature.name), " was taken for categories because of its cell ",
        labels[0].describe(),
        ", but it holds numbers. Start a new model and give null for such cells.",
        " If these are categories, put a letter before each number."});
}

/// Adds the new categories in the rows where `targets` is not missing.
void add_new(Feature& feature, const Column& column, std::span<const double> targets,
             const Marks& marks, bool is_target) {
  if (feature.kind != InputKind::kCategory) return;
  std::vector<double> known;
  static_cast<void>(feature.read(column, targets.size(), marks, known));
  const auto is_new = [&](size_t row) {
    return known[row] == kUnseen && !std::isnan(targets[row]);
  };
  size_t row = 0;
  while (row < targets.size() && !is_new(row)) ++row;
  if (row == targets.size()) return;
  if (feature.open) settle(feature, column, row);
  if (feature.kind != InputKind::kCategory) return;

  Column spelt = column;
  spelt.spell_numbers(targets.size());
  Bytes added(spelt.levels.size());
  for (; row < targets.size() && feature.labels.size() < kMaxLevels; ++row) {
    if (!is_new(row) || added[spelt.codes[row]] != 0) continue;
    added[spelt.codes[row]] = 1;
    feature.labels.add(spelt, spelt.codes[row]);
    if (is_target) {
      require_class_count(feature.name, feature.labels.size(), feature.labels.values().back());
    } else if (column.raw) {
      require_true_category(feature);
    }
  }
}

}  // namespace

void Schema::open_stream(const Table& table, Notes& notes) {
  const bool objects = table.origin.kind == Origin::Kind::kObjects;

  const size_t count = objects ? table.origin.first_keys : table.columns.size();
  if (objects && !options_.target && count > 0) options_.target = table.columns[count - 1].name;
  const std::vector<Use> uses = adopt_columns(table, count);

  Strings used;
  Strings left_out;
  for (size_t j = 0; j < count; ++j) {
    if (uses[j] == Use::kNever) continue;
    const Column& column = table.columns[j];
    const Flaw flaw = uses[j] == Use::kAlways ? Flaw::kNone : evident_flaw(column);
    (flaw == Flaw::kNone ? used : left_out).push_back(column.name);
    if (flaw == Flaw::kNone) {
      add_feature({.name = column.name, .source = j, .open = true});
    } else {
      note_left_out(notes, column.name, flaw);
    }
  }
  if (features_.empty()) fail_without_inputs(left_out);
  if (objects) {
    add_note(notes, "stream_columns",
             {"The model uses the keys of the first row that it learned, and no others: ",
              listed(used), "."});
  }
}

void Schema::add_labels(const Table& table) {
  const std::vector<std::int32_t> places = locate(table);
  const std::vector<double> labelled = targets(table);
  for (size_t j = 0; j <= features_.size(); ++j) {
    const bool is_target = j == features_.size();
    Feature& feature = is_target ? target_ : features_[j];
    if (const Column* found = column_of(feature, table, places)) {
      add_new(feature, *found, labelled, marks_, is_target);
    }
    if (!is_target) kinds_[j] = feature.kind;
  }
  static_cast<void>(inputs(table));
}

void Schema::extend(const Table& table, Notes& notes) {
  if (table.rows == 0) return;
  if (features_.empty()) {
    Schema opened(options_);
    Notes opening;
    opened.open_stream(table, opening);
    opened.add_labels(table);
    for (Note& note : opening) notes.push_back(std::move(note));
    *this = std::move(opened);
    return;
  }
  // Enough to undo the call, without copying the labels.
  constexpr size_t kWasOpen = SIZE_MAX;
  std::vector<size_t> sizes(features_.size());
  for (size_t j = 0; j < sizes.size(); ++j) {
    sizes[j] = features_[j].open ? kWasOpen : features_[j].labels.size();
  }
  const size_t class_count = classes().size();
  try {
    add_labels(table);
  } catch (...) {
    for (size_t j = 0; j < sizes.size(); ++j) {
      Feature& feature = features_[j];
      if (sizes[j] == kWasOpen)
        feature = {.name = feature.name, .source = feature.source, .open = true};
      feature.labels.truncate(sizes[j]);
      kinds_[j] = feature.kind;
    }
    target_.labels.truncate(class_count);
    throw;
  }
}

}  // namespace granulearn
