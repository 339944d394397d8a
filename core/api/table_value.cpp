#include "api/table_value.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "data/cell_loops.hpp"
#include "data/cells/column_types.hpp"
#include "data/limits.hpp"

namespace granulearn::api {
namespace {

template <class T>
T take_or_empty(Value& from, std::string_view key) {
  Value& member = from.at(key);
  return member.is_null() ? T() : member.take<T>();
}

size_t count_in(const Value& from, std::string_view key) {
  const double count = from[key].is_null() ? 0 : from[key].as<double>();
  return count >= 0 && count <= UINT32_MAX ? static_cast<size_t>(count) : 0;
}

bool is_sound(const Column& column, size_t rows) {
  const auto fits = [&](size_t size) { return size == 0 || size == rows; };
  const auto levels = static_cast<std::int32_t>(column.levels.size());
  return fits(column.numbers.size()) && fits(column.codes.size()) && column.levels.is_sound() &&
         (!column.is_numeric() || column.numbers.size() == rows) &&
         std::ranges::all_of(column.codes,
                             [&](std::int32_t code) { return code >= kNoCode && code < levels; });
}

Column column_from_value(Value& given, size_t rows) {
  Column column{.name = given["name"].as<std::string>(),
                .numbers = take_or_empty<Value::Numbers>(given, "numbers"),
                .codes = take_or_empty<Value::Codes>(given, "codes"),
                .raw = given["format"].is_null()};
  for (size_t i = 0; i < kColumnTypes.size(); ++i) {
    if (given["type"] == Value(kColumnTypes[i])) column.type = static_cast<ColumnType>(i);
  }
  if (column.raw) {
    for (const Value& word : take_or_empty<Value::List>(given, "words")) column.add_level(word);
  } else {
    column.levels = {.text = take_or_empty<Bytes>(given, "text"),
                     .ends = take_or_empty<Value::Codes>(given, "ends")};
    column.format = from_bytes<Format>(given["format"].as<Bytes>());
  }
  if (!is_sound(column, rows)) {
    fail(Code::kInvalidData,
         {"The column ", in_quotes(column.name), " is damaged. Read the file again."});
  }
  return column;
}

}  // namespace

Table untyped_table(Value data) {
  Table table{.rows = count_in(data, "rows")};
  Value::List columns = take_or_empty<Value::List>(data, "columns");
  require_shape(static_cast<double>(table.rows), static_cast<double>(columns.size()));
  for (Value& column : columns) table.columns.push_back(column_from_value(column, table.rows));
  if (data["origin"].is<Bytes>()) {
    table.origin = from_bytes<Origin>(data["origin"].as<Bytes>());
    return table;
  }
  table.origin = {
      .kind = data["origin"] == Value("matrix") ? Origin::Kind::kMatrix : Origin::Kind::kObjects,
      .first_keys = std::min(count_in(data, "firstKeys"), columns.size()),
      .last_key = count_in(data, "lastKey")};
  return table;
}

Table table_from_value(Value data, const Schema* like, Notes& notes, const ReadOptions& options) {
  Table table = untyped_table(std::move(data));
  if (like != nullptr || table.origin.kind <= Origin::Kind::kNoHeader) return table;
  if (!options.missing.is_null()) table.origin.marks = Marks(options.missing);
  for (Column& column : table.columns) column.raw = false;
  std::vector<ColumnHint> hints = hints_for(table, options, Schema());
  type_columns(table, hints, {.decimal = options.decimal, .date_order = options.date_order}, notes)
      .finish();
  return table;
}

Value column_to_value(Column column) {
  Value out;
  out.at("name") = column.name;
  out.at("type") = kColumnTypes[static_cast<size_t>(column.type)];
  out.at("format") = to_bytes(column.format);
  if (column.is_numeric()) {
    if (!column.format.unit.empty()) out.at("unit") = column.format.unit;
    out.at("missing") = column.numbers.size() - extent_of(column.numbers).count;
    out.at("numbers") = std::move(column.numbers);
  } else {
    out.at("missing") = std::ranges::count(column.codes, kNoCode);
    out.at("codes") = std::move(column.codes);
    out.at("text") = std::move(column.levels.text);
    out.at("ends") = std::move(column.levels.ends);
  }
  return out;
}

}  // namespace granulearn::api
