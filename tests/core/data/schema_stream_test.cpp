#include <doctest/doctest.h>

#include "reading.hpp"
#include "schema_tools.hpp"
#include "support/errors.hpp"

namespace granulearn {
namespace {

/// Rows as plain objects give them. `row(i)` is an object, in which null stands for an absent key.
Table objects(size_t rows, auto&& row) {
  Table table{.rows = rows, .origin = {.kind = Origin::Kind::kObjects}};
  Dictionary keys;
  for (size_t i = 0; i < rows; ++i) {
    const Value cells = row(i);
    for (const auto& [key, cell] : cells.as<Value::Object>()) {
      if (cell.is_null()) continue;
      const auto j = static_cast<size_t>(keys.add(key));
      if (j == table.columns.size()) {
        table.columns.push_back({.name = key, .codes = Value::Codes(rows, kNoCode), .raw = true});
      }
      Column& column = table.columns[j];
      if (cell.template is<double>()) {
        column.numbers.resize(rows, kMissing);
        column.numbers[i] = cell.template as<double>();
      } else {
        column.codes[i] = static_cast<std::int32_t>(column.levels.size());
        column.add_level(cell);
      }
    }
    if (i == 0) table.origin.first_keys = table.columns.size();
  }
  return table;
}

Schema stream(TargetKind kind = TargetKind::kClass) {
  return Schema({.target = "y"}, Preset::kAuto, kind);
}

std::string notes_of(const Schema& schema) {
  Notes notes;
  schema.note_stream(notes);
  return shown(notes);
}

/// A row with every kind of column that a stream has to make up its mind about.
Value awkward_row(size_t i) {
  Random random(i);
  const size_t y = random.below(3);
  constexpr auto kShops = std::to_array<std::string_view>({"Shell", "Corner Bakery", "Metro"});
  constexpr auto kRegions = std::to_array<std::string_view>({"EU", "AS", "NA"});
  return object({{"id", i},
                 {"n", i + 1},
                 {"shop_id", random.below(9)},
                 {"who", concat({made_up_word(random, 40), " ", made_up_word(random, 200)})},
                 {"mail", concat({"p", i, "@site.example"})},
                 {"code", concat({"TX-", 7000 + i})},
                 {"merchant", concat({kShops[y], " ", random.below(1000)})},
                 {"city", random.below(2) == 0 ? "New York" : "Los Angeles"},
                 {"level", i == 0 ? Value("offline") : Value(random.uniform())},
                 {"children", i % 4 == 3 ? "more" : number_text(static_cast<double>(i % 4))},
                 {"z_late", i < 40 ? Value() : Value(kRegions[i % 3])},
                 {"a_late", i < 40 ? Value() : Value(random.uniform())},
                 {"y", i % 50 == 49 ? Value("") : Value(y)}});
}

TEST_CASE("a stream comes to treat its columns as a fit would") {
  for (const TargetKind kind : {TargetKind::kClass, TargetKind::kNumber}) {
    Schema schema = stream(kind);
    CHECK(schema.extend(objects(600, awkward_row)) == 12);
    // With a number as the target, a column that counts may be the x of a curve.
    CHECK(inputs_of(schema) ==
          concat({kind == TargetKind::kNumber ? "n:n " : "",
                  "shop_id:n merchant:t city:c level:n children:c a_late:n ", "z_late:c"}));
    CHECK(schema.level_count(schema.find_feature("z_late")) == 3);
    CHECK(has(notes_of(schema), R"(id_column: "id", "code" were left out)"));
    for (const char* secret : {"@site", "TX-70", "Shell", "Dba", "Dke"}) {
      CHECK_FALSE(has(published(schema), secret));
    }
  }
}

TEST_CASE("a stream gives the same rows and schema however it is cut, and after a reload") {
  const auto record = [](std::string& log) {
    return [&log](Row row, double target) {
      for (size_t j = 0; j < row.size(); ++j) log += concat({row[j], row.text(j), ","});
      log += concat({target, "\n"});
    };
  };
  Schema whole = stream();
  std::string expected;
  whole.extend(objects(400, awkward_row), record(expected));
  Random random(4);
  for (const size_t longest : {1, 7, 90}) {
    Schema cut = stream();
    std::string log;
    for (size_t from = 0; from < 400;) {
      const size_t count = std::min(400 - from, 1 + random.below(longest));
      cut.extend(objects(count, [&](size_t i) { return awkward_row(from + i); }), record(log));
      if (from % 9 == 0) cut = from_bytes<Schema>(to_bytes(cut));
      from += count;
    }
    CHECK(log == expected);
    CHECK(to_bytes(cut) == to_bytes(whole));
  }
}

TEST_CASE("rows that are refused leave a stream as it was") {
  for (const Preset preset : {Preset::kAuto, Preset::kPaper}) {
    Schema schema({}, preset);
    schema.extend(read("hue,late,n,y\nred,,1,a").table);
    const Bytes before = to_bytes(schema);
    const Table bad = read("hue,late,n,more,y\nblue,x,2,1,b\nred,x,big,1,b").table;
    CHECK(has(failure_of([&] { schema.extend(bad); }), "\"big\""));
    CHECK(to_bytes(schema) == before);
  }
}

TEST_CASE("fifty thousand categories get their codes, though at first they look like ids") {
  constexpr size_t kShops = 50'000;
  const auto row = [](size_t i) {
    return object({{"shop", concat({"s", i % kShops})}, {"x", 0.5}, {"y", i % 2}});
  };
  Schema schema = stream();
  schema.extend(objects(kShops, row));
  CHECK(inputs_of(schema) == "x:n");
  schema.extend(objects(2 * kShops, row));
  CHECK(schema.level_count(schema.find_feature("shop")) == kShops);
}

TEST_CASE("ids that are a stream's only column are categories") {
  Schema schema = stream();
  schema.extend(objects(
      600, [](size_t i) { return object({{"shop_id", concat({"s", i % 500})}, {"y", i % 2}}); }));
  CHECK(schema.level_count(schema.find_feature("shop_id")) == 500);
}

TEST_CASE("values that never come again do not make a stream grow") {
  Schema schema = stream();
  const auto size_after = [&](size_t from) {
    schema.extend(objects(10'000, [&](size_t i) {
      return object({{"id_like", concat({"t", from + i})},
                     {"shop", concat({"s", i % 2 == 0 ? from + i : i % 20})},
                     {"y", i % 2}});
    }));
    return to_bytes(schema).size();
  };
  const size_t early = size_after(0);
  CHECK(size_after(10'000) < early + (early / 50));
}

TEST_CASE("a published stream withholds a category until three rows have had it") {
  const auto rows = [](size_t count, const char* hue) {
    return objects(count, [&](size_t) { return object({{"hue", hue}, {"y", "a"}}); });
  };
  Schema schema = stream();
  schema.extend(rows(2, "mauve"));
  schema.extend(rows(3, "red"));
  schema.extend(rows(1, "ochre"), {}, Teaching::kCorrection);
  CHECK_FALSE(has(published(schema), "mauve"));
  CHECK_FALSE(has(published(schema), "ochre"));

  Schema loaded = republished(republished(schema));
  CHECK(loaded.read_cell(0, "mauve") == kUnseen);
  CHECK(loaded.read_cell(0, "red") == 1);
  CHECK(loaded.read_cell(0, "Ochre") == 2);
  loaded.extend(rows(2, "ochre"));
  CHECK_FALSE(has(published(loaded), "ochre"));
  loaded.extend(rows(1, "ochre"));
  CHECK(republished(loaded).cell_value(0, 2) == Value("ochre"));
}

TEST_CASE("true, yes and 1 are one class, and NA among codes is a class") {
  const auto classes = [](const Value::List& labels) {
    Schema schema = stream();
    schema.extend(
        objects(labels.size(), [&](size_t i) { return object({{"x", 0.5}, {"y", labels[i]}}); }));
    return schema.classes();
  };
  CHECK(classes({true, false, 1, "no", "Yes", 0}) == Value::List{true, false});
  CHECK(classes({0, 1, 2, "no"}) == Value::List{0, 1, 2, "no"});
  CHECK(classes({"EMEA", "NA", "APAC"}) == Value::List{"EMEA", "NA", "APAC"});
  CHECK(classes({"cat", "NA", "dog"}) == Value::List{"cat", "dog"});
}

}  // namespace
}  // namespace granulearn
