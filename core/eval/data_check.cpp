#include "eval/data_check.hpp"

#include <algorithm>
#include <functional>

#include "base/spelling.hpp"
#include "model/leak_notes.hpp"
#include "prep/time_order.hpp"

namespace granulearn {
namespace {

/// A date, or a number that is named like a time and never turns back. The name is needed because
/// a table may be sorted by any measurement.
bool could_be_time(const Column& column) {
  if (!column.is_numeric() || !column.doubt.empty()) return false;
  if (column.type == ColumnType::kDate) return true;
  constexpr std::string_view kTimes =
      "|t|time|timestamp|ts|epoch|date|period|step|year|yr|quarter|month|week|day|hour|minute|"
      "second|seconds|";
  const std::string name = folded(column.name);
  const bool named = is_among(name.substr(0, name.find_first_of(" _.-(")), kTimes) ||
                     is_among(name.substr(name.find_last_of(" _.-") + 1), kTimes);
  return named && (std::ranges::is_sorted(column.numbers) ||
                   std::ranges::is_sorted(column.numbers, std::greater()));
}

std::optional<std::string> time_column_of(const Table& table, const Schema& schema,
                                          std::span<const double> targets) {
  std::optional<std::string> found;
  double most = 0;
  for (const Column& column : table.columns) {
    if (column.name == schema.options().target || !could_be_time(column)) continue;
    const double dependence = serial_dependence(column.numbers, targets, !schema.classes().empty());
    if (dependence <= most) continue;
    most = dependence;
    found = column.name;
  }
  return found;
}

}  // namespace

Task<DataCheck> check_data(const Table& table, const Recipe& recipe) {
  Notes unused;
  const Schema schema = Schema::infer(table, recipe.schema(), recipe.target_kind(), unused);
  co_await Progress{0.3};
  const Inputs inputs = schema.inputs(table);
  const std::vector<double> targets = schema.targets(table);
  co_await Progress{0.5};
  DataCheck check{.copies = find_copies(inputs, targets)};
  co_await Progress{0.8};

  for (const Leak& leak : note_leaks(schema, inputs, targets, check.notes)) {
    check.leaks.push_back(schema.feature_name(leak.first));
    if (leak.second != leak.first) check.leaks.push_back(schema.feature_name(leak.second));
  }
  // Most large tables have a stray copy or two, which would not move a score.
  constexpr double kNotableShare = 0.02;
  if (const size_t count = check.copies.count; share_of(count, table.rows) >= kNotableShare) {
    add_note(check.notes, "copied_rows",
             {count,
              count == 1 ? " row is a copy of an earlier one" : " rows are copies of earlier ones",
              ". No row is tested by a model that learned a copy of it."});
  }
  check.time_column = time_column_of(table, schema, targets);
  if (const auto& time = check.time_column) {
    const std::string advice =
        concat({"To test on later rows only, set \"orderBy\" to ", in_quotes(*time), "."});
    add_note(check.notes, kTimeSeriesNote,
             {"The rows are a time series in ", in_quotes(*time),
              ". A random split lets the model fill in between rows that it has seen, which is "
              "easier than predicting what comes next."},
             {.option = "orderBy", .column = *time, .advice = advice});
  }
  co_return check;
}

}  // namespace granulearn
