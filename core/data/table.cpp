#include "data/table.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/cell_loops.hpp"
#include "data/names.hpp"

namespace granulearn {

void Format::persist(Archive& archive) {
  archive(way, guessed, respelt, strays, counts_rows, unit, blanked);
  archive.optional_section("CELL", flagged, last_year, missing_code);
  archive.require(way <= Way::kUnknown && last_year >= 100 && last_year <= 9999);
}

Written parse_cell(std::string_view text, ColumnType type, const Format& format) {
  if (type == ColumnType::kDate) return parse_date(text, format.last_year);
  if (format.unit == kClock) {
    const Written clock = parse_clock(text);
    if (clock.is_value()) return clock;
  }
  const std::string_view bare = format.flagged ? without_flag(text) : trimmed(text);
  Written number = parse_number(bare);
  number.is_flagged = bare.size() < trimmed(text).size();
  number.respelt |= number.is_flagged;
  return number;
}

bool Column::is_missing(size_t row) const {
  return code(row) == kNoCode && std::isnan(number(row));
}

Form Column::form(size_t level) const { return forms.empty() ? Form::kString : forms[level]; }

Value Column::label(size_t level) const {
  const std::string_view text = levels[level];
  if (form(level) == Form::kNumber) return parse_plain(text);
  return form(level) == Form::kBoolean ? Value(text == "true") : Value(text);
}

bool Column::is_numeric() const {
  return !raw && (type == ColumnType::kNumber || type == ColumnType::kDate);
}

void Column::add_level(const Value& label) {
  Form given = label.is<std::string>() ? Form::kString : Form::kObject;
  if (label.is<double>()) given = Form::kNumber;
  if (label.is<bool>()) given = Form::kBoolean;
  if (given != Form::kString || !forms.empty()) {
    forms.resize(levels.size());
    forms.push_back(given);
  }
  levels.push_back(given == Form::kString ? label.as<std::string>() : label.describe());
}

void Column::spell_numbers(size_t rows) {
  codes.resize(rows, kNoCode);
  const auto first = static_cast<std::int32_t>(levels.size());
  Dictionary seen;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const double value = numbers[i];
    if (codes[i] != kNoCode || std::isnan(value)) continue;
    codes[i] = first + seen.add_bits(value);
    if (static_cast<size_t>(codes[i]) < levels.size()) continue;
    add_level(type == ColumnType::kDate && is_date(value) ? Value(date_text(value)) : Value(value));
  }
  numbers = std::vector<double>();
}

Column Column::take(std::span<const size_t> chosen) const {
  return {.name = name,
          .type = type,
          .numbers = pick(numbers, chosen),
          .codes = pick(codes, chosen),
          .levels = levels,
          .forms = forms,
          .format = format,
          .raw = raw,
          .doubt = doubt};
}

void Column::persist(Archive& archive) {
  archive(name, type, numbers, codes, levels, forms, format, raw, doubt);
}

Table Table::take(std::span<const size_t> chosen) const {
  Table out{.rows = chosen.size(), .origin = origin};
  for (const Column& column : columns) out.columns.push_back(column.take(chosen));
  return out;
}

size_t Table::find(std::string_view name, std::string_view option) const {
  return find_name(names(), name, concat({"Option \"", option, "\""}));
}

std::vector<double> Table::keys(size_t column) const {
  if (columns[column].is_numeric()) return columns[column].numbers;
  Column spelt = columns[column];
  spelt.spell_numbers(rows);
  std::vector<double> out(rows);
  for (size_t i = 0; i < rows; ++i) out[i] = spelt.codes[i] == kNoCode ? kMissing : spelt.codes[i];
  return out;
}

Strings Table::names() const {
  Strings out;
  for (const Column& column : columns) out.push_back(column.name);
  return out;
}

void require_no_doubt(const Column& column) {
  if (!column.doubt.empty()) fail(Code::kAmbiguousData, {column.doubt});
}

}  // namespace granulearn
