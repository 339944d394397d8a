#include <doctest/doctest.h>

#include "base/random.hpp"
#include "reading.hpp"
#include "support/errors.hpp"

namespace granulearn {
namespace {

using enum TargetKind;

/// These tables are so short that only the paper preset gives their categories codes.
Schema infer(std::string_view text, TargetKind kind = kClass, const SchemaOptions& options = {}) {
  Notes notes;
  return Schema::infer(read(text).table, options, kind, notes, Preset::kPaper);
}

std::string features(const Schema& schema) {
  std::string out;
  for (size_t j = 0; j < schema.feature_count(); ++j) out += schema.feature_name(j) + ' ';
  return out;
}

/// The cells that a learner would be given, or the failure.
std::string inputs(const Schema& schema, std::string_view text, const Schema& like = {}) {
  std::string out;
  const std::string failure = failure_of([&] {
    for (const double cell : schema.inputs(read(text, {}, like).table).cells.release()) {
      out += number_text(cell) + ' ';
    }
  });
  return out.empty() ? failure : out;
}

/// Whether a column with these values is used, in a shuffled sample of a file sorted by its target.
bool uses(std::string_view name, TargetKind kind, auto&& value) {
  Random random(3);
  const std::string text = csv_of(concat({name, ",noise,y"}), 150, [&](int i) {
    return concat({value(i), ",", random.uniform(), ",", i / 50});
  });
  Table table = read(text).table.take(random.sample(150, 100));
  table.columns[0].format = {};  // As if it had been through plain objects.
  Notes notes;
  const bool used = Schema::infer(table, {}, kind, notes, Preset::kAuto).feature_count() == 2;
  CHECK(notes.size() == (used ? 0 : 1));
  return used;
}

TEST_CASE("row numbers, ids and constants are left out") {
  const auto counting = [](int i) { return i + 1; };
  for (const char* name : {"", "Unnamed: 0", "id", "row", "No.", "PassengerId", "Sample Number"}) {
    CAPTURE(std::string(name));
    CHECK_FALSE(uses(name, kClass, counting));
    CHECK_FALSE(uses(name, kNumber, counting));
  }
  CHECK_FALSE(uses("lfd", kClass, counting));
  CHECK_FALSE(uses("", kClass, [](int i) { return 1'000'025 + (i * 7919); }));
  CHECK_FALSE(uses("code", kClass, [](int i) { return concat({"P", i}); }));
  CHECK_FALSE(uses("site", kClass, [](int) { return "Anvers"; }));
  CHECK_FALSE(uses("gain", kNumber, [](int) { return 0; }));
}

TEST_CASE("measurements that happen to be unique or sorted stay in") {
  for (const TargetKind kind : {kClass, kNumber}) {
    CHECK(uses("built", kind, [](int i) { return 1870 + i; }));
    CHECK(uses("price", kind, [](int i) { return 100'003 + (i * 7919); }));
    CHECK(uses("x", kind, [](int i) { return i; }));
    CHECK(uses("q", kind, [](int i) { return i * 5; }));
    CHECK(uses("index", kind, [](int i) { return i / 7.0; }));
    CHECK(uses("shop_id", kind, [](int i) { return i % 5; }));
  }
  CHECK(uses("q", kNumber, [](int i) { return i; }));
  CHECK(features(infer(csv_of("q,y", 40, [](int i) { return concat({i, ",", i / 20}); }))) == "q ");
}

TEST_CASE("the options choose the target and the columns") {
  constexpr std::string_view kFile = "id,a,b,c\n1,5,x,u\n2,3,y,v\n3,5,x,v";
  CHECK(features(infer(kFile)) == "a b ");
  CHECK(features(infer(kFile, kClass, {.target = "B", .ignore = {"a"}, .keep = {"id"}})) ==
        "id c ");
  CHECK(has(failure_of([&] { return infer(kFile, kClass, {.target = "z"}); }), "the column \"z\""));
  CHECK(has(failure_of([&] { return infer(kFile, kClass, {.ignore = {"c"}}); }), "is the target"));
}

TEST_CASE("a target of the wrong kind points to the other model") {
  const auto failure = [](TargetKind kind, int rows, auto&& y) {
    return failure_of([&] {
      return infer(csv_of("x,y", rows, [&](int i) { return concat({i, ",", y(i)}); }), kind);
    });
  };
  CHECK(has(failure(kClass, 30, [](int i) { return i / 7.0; }), "Use Iim"));
  CHECK(has(failure(kClass, 30, [](int i) { return i * 1000; }), "Use Iim"));
  CHECK(has(failure(kNumber, 30, [](int i) { return i % 2 == 0 ? "a" : "b"; }), "Use Qfam"));
  CHECK(failure(kClass, 400, [](int i) { return i % 40; }) == "no error");
  CHECK(failure(kClass, 30, [](int i) { return i % 3 / 2.0; }) == "no error");
  CHECK(
      has(failure(kClass, 4000, [](int i) { return concat({"c", i % 2000}); }), "limit_exceeded"));
  CHECK(has(failure(kClass, 1, [](int) { return "a"; }), "At least 2"));
  CHECK(has(failure_of([] { return infer("x,y\n1,a\n1,b"); }), "No column is left"));
}

TEST_CASE("only rows with a target decide anything, and classes are sorted") {
  const Schema schema = infer("a,b,y\n1,u,10\n1,v,9\n2,w,");
  CHECK(features(schema) == "b ");
  CHECK(schema.level_count(0) == 2);
  CHECK(schema.classes() == Value::List{9, 10});
}

TEST_CASE("columns are matched by name, and exact names win") {
  const Schema schema = infer("Skew,skew,Size,y\n1,2,3,a\n4,5,6,b");
  CHECK(inputs(schema, "SIZE,other,skew,Skew\n3,0,2,1") == "1 2 3 ");
  CHECK(
      has(inputs(schema, "Skew,Size\n1,3"), "missing_column: The model needs the column \"skew\""));
  const Schema partial = infer("Skew,skew,b,y\n1,2,3,a\n4,5,6,b", kClass, {.ignore = {"Skew"}});
  CHECK(has(inputs(partial, "Skew,b\n1,3"), "\"skew\""));
}

TEST_CASE("without a header, columns are matched by place, with or without the target") {
  const Schema schema = infer("7,1.5,20\n8,2.5,10", kNumber, {.target = "column1"});
  CHECK(inputs(schema, "7,1.5,20") == "1.5 20 ");
  CHECK(inputs(schema, "1.5,20") == "1.5 20 ");
  CHECK(inputs(schema, "7,1.5,20,4").starts_with("invalid_data"));
}

TEST_CASE("a short file cannot change what its cells mean") {
  const Schema schema = infer(
      "code;n;day;y\n01;1,5;13/01/2024;a\n1;2,5;14/01/2024;b\n1.50;3;15/01/2024;a\nX;4;16/01/"
      "2024;b\nY;4;16/01/2024;b");
  constexpr std::string_view kShort = "code,n,day\n01,1.234,02/01/1970\n";
  CHECK(inputs(schema, kShort, schema) == "0 1234 86400000 ");
  CHECK(has(inputs(schema, "code,n,day\n01,1,1970-01-01\n"), "like: model"));
  CHECK(has(inputs(schema, "code,n,day\n1.50,1,1970-01-01\n"), "like: model"));
  CHECK(has(inputs(schema, "code,n,day\nX,1.234,1970-01-01\n"), "decimal mark"));
  CHECK(inputs(schema, "code,n,day\n1,2.5,1970-01-01\n9,?,\n") == "1 2.5 0 -1 NaN NaN ");
  CHECK(has(inputs(schema, "code,n,day\nX,big,1970-01-01\n"), "Row 1 of \"n\" holds \"big\""));
  CHECK(has(inputs(schema, "code,n,day\nX,big,1970-01-01\n", schema),
            "Row 1 of \"n\" holds \"big\""));
  CHECK(has(inputs(schema, "code,n,day\nX,1,45306\n"), "needs a date"));

  const Schema regions = infer("region,y\nEU,a\nNA,b\nAS,a");
  CHECK(has(inputs(regions, "region\nNA"), "like: model"));
  CHECK(inputs(regions, "region\nNA", regions) == "2 ");
}

}  // namespace
}  // namespace granulearn
