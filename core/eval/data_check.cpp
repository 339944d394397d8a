#include "eval/data_check.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/spelling.hpp"
#include "data/names.hpp"
#include "model/leak_notes.hpp"
#include "prep/time_order.hpp"

namespace granulearn {
namespace {

/// With fewer values, a column is a property of the rows, such as a model's year or a site, which
/// new rows will share. The number is a judgement.
constexpr size_t kFewestKeys = 30;

struct Variety {
  explicit Variety(std::span<const double> keys) {
    Dictionary seen;
    for (const double key : keys) {
      if (std::isnan(key)) continue;
      seen.add_bits(key);
      ++filled;
    }
    distinct = seen.size();
  }

  [[nodiscard]] bool repeats() const { return 3 * distinct <= 2 * filled; }

  size_t filled = 0;
  size_t distinct = 0;
};

/// A date, or a number that is named like a time and never turns back. The name is needed because
/// a table may be sorted by any measurement.
bool could_be_time(const Column& column) {
  if (!column.is_numeric()) return false;
  if (column.type == ColumnType::kDate) return true;
  constexpr std::string_view kTimes =
      "|t|time|timestamp|ts|epoch|date|period|step|year|yr|quarter|month|week|day|hour|minute|"
      "second|seconds|";
  const std::string name = folded(column.name);
  const std::vector<double>& times = column.numbers;
  if (!is_among(name.substr(0, name.find_first_of(" _.-(")), kTimes) &&
      !is_among(name.substr(name.find_last_of(" _.-") + 1), kTimes)) {
    return false;
  }
  if (!std::ranges::is_sorted(times) && !std::ranges::is_sorted(times, std::greater()))
    return false;
  const Variety variety(times);
  return variety.distinct >= kFewestKeys || !variety.repeats();
}

/// The columns that may name a person or thing: the labels that give the target away, and whatever
/// the schema left out by itself, as it does ids.
std::vector<std::uint8_t> possible_groups(const Table& table, const Schema& schema,
                                          const std::vector<std::string>& leaks) {
  std::vector<std::uint8_t> possible(table.columns.size());
  const Strings names = table.names();
  const auto place_of = [&](std::string_view name) { return find_name(names, name, "The model"); };
  Dictionary used;
  for (size_t j = 0; j <= schema.feature_count(); ++j) used.add(schema.feature_name(j));
  for (size_t j = 0; j < possible.size(); ++j) possible[j] = used.find(names[j]) == kNoCode ? 1 : 0;
  for (const std::string& name : schema.options().ignore) possible[place_of(name)] = 0;
  for (const std::string& name : leaks) {
    possible[place_of(name)] = table.columns[place_of(name)].is_numeric() ? 0 : 1;
  }
  return possible;
}

/// Finds the time and the group along which neighbouring rows have the most alike targets.
void find_dependence(const Table& table, const Schema& schema, std::span<const double> targets,
                     DataCheck& check) {
  const bool are_classes = !schema.classes().empty();
  const std::vector<std::uint8_t> groups = possible_groups(table, schema, check.leaks);
  double most_in_time = 0;
  double most_in_group = 0;
  for (size_t j = 0; j < table.columns.size(); ++j) {
    const Column& column = table.columns[j];
    if (column.name == schema.options().target || !column.doubt.empty()) continue;
    const bool is_time = could_be_time(column);
    if (!is_time && groups[j] == 0) continue;
    const std::vector<double> keys = table.keys(j);
    if (!is_time) {
      const Variety variety(keys);
      if (variety.distinct < kFewestKeys || !variety.repeats()) continue;
    }
    const double dependence = serial_dependence(keys, targets, are_classes);
    double& most = is_time ? most_in_time : most_in_group;
    if (dependence <= most) continue;
    most = dependence;
    (is_time ? check.time_column : check.group_column) = column.name;
  }
}

void note_split(Notes& notes, std::string_view code, std::string_view option,
                const std::string& column, Pieces problem) {
  const std::string advice = concat({"Set \"", option, "\" to ", in_quotes(column), "."});
  add_note(notes, code, problem, {.option = option, .column = column, .advice = advice});
}

}  // namespace

Task<DataCheck> check_data(const Table& table, const Recipe& recipe, DependenceColumns split) {
  Notes unused;
  const Schema schema =
      Schema::infer(table, recipe.schema(), recipe.target_kind(), unused, recipe.learner().preset);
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
  find_dependence(table, schema, targets, check);

  // Most large tables have a few stray copies, which would not move a score.
  constexpr double kNotableShare = 0.02;
  if (const size_t count = check.copies.count; share_of(count, table.rows) >= kNotableShare) {
    add_note(check.notes, "copied_rows",
             {count,
              count == 1 ? " row is a copy of an earlier one" : " rows are copies of earlier ones",
              ". No row is tested by a model that learned a copy of it."});
  }
  if (const auto& time = check.time_column; time && !split.order_by) {
    note_split(check.notes, "time_series", "orderBy", *time,
               {"The rows are a time series in ", in_quotes(*time),
                ". A random split lets the model fill in between rows that it has seen. To know "
                "how it predicts what comes next, test it in time order."});
  }
  if (const auto& group = check.group_column; group && !split.group_by && !split.order_by) {
    note_split(check.notes, "grouped_rows", "groupBy", *group,
               {"Rows with the same ", in_quotes(*group),
                " are alike, and a random split puts them on both sides. To know how the model "
                "does on a new one, keep them together."});
  }
  co_return check;
}

}  // namespace granulearn
