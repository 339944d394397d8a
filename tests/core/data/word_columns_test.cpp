// Which columns of words a fit uses, and as what.
#include <doctest/doctest.h>

#include "reading.hpp"
#include "schema_tools.hpp"

namespace granulearn {
namespace {

constexpr auto kShops = std::to_array<std::string_view>(
    {"Shell", "Corner Bakery", "City Metro", "Esso", "Green Grocer", "Night Bus"});

/// What becomes of a column beside one of noise, in a file that is sorted by its three classes.
/// `cell` is given the random numbers, the row and its class.
std::string fate(std::string_view name, auto&& cell, int rows = 300, Preset preset = Preset::kAuto,
                 TargetKind kind = TargetKind::kClass) {
  Random random(5);
  const std::string text = csv_of(concat({name, ",noise,y"}), rows, [&](int i) {
    const size_t label = 3 * i / rows;
    const double y =
        static_cast<double>(label) + (kind == TargetKind::kClass ? 0 : random.uniform());
    return concat({"\"", cell(random, i, label), "\",", random.uniform(), ",", y});
  });
  Notes notes;
  const Schema schema = Schema::infer(read(text).table, {}, kind, notes, preset);
  if (schema.sources()[0].flaw == Flaw::kNone) {
    const std::string inputs = inputs_of(schema);
    return inputs.substr(name.size() + 1, inputs.find(" noise") - name.size() - 1);
  }
  CHECK(notes[0].subject["column"] == Value(name));
  return notes[0].code;
}

std::string numbered_shop(Random& random, int /*row*/, size_t label) {
  return concat({kShops[label + (3 * random.below(2))], " ", random.below(1000)});
}

std::string person(Random& random, int /*row*/, size_t /*label*/) {
  return concat({made_up_word(random, 40), " ", made_up_word(random, 200)});
}

std::string han(Random& random, size_t first, size_t count, size_t length) {
  std::string out;
  for (size_t k = 0; k < length; ++k) {
    const size_t code = first + random.below(count);
    out += {'\xE5', static_cast<char>(0x80 + (code / 64)), static_cast<char>(0x80 + (code % 64))};
  }
  return out;
}

TEST_CASE("sentences, and short phrases whose words tell the target, are text") {
  const auto sentence = [](Random& random, int, size_t) {
    std::string out = "we saw";
    for (int k = 0; k < 6; ++k) out += " " + made_up_word(random, 300);
    return out;
  };
  CHECK(fate("remark", sentence) == "t");
  CHECK(fate("merchant", numbered_shop) == "t");
  CHECK(fate("merchant", numbered_shop, 45) == "t");
  CHECK(fate("merchant", numbered_shop, 300, Preset::kAuto, TargetKind::kNumber) == "t");
  CHECK(fate("a", [](Random& r, int, size_t y) { return han(r, 10 * y, 10, 4); }) == "t");
  CHECK(fate("remark", sentence, 300, Preset::kPaper) == "text_column");
}

TEST_CASE("names, e-mail addresses and ids stay out under any heading, in any script") {
  CHECK(fate("a", person) == "text_column");
  CHECK(fate("a", person, 30) == "text_column");
  CHECK(fate("a", person, 300, Preset::kAuto, TargetKind::kNumber) == "text_column");
  CHECK(fate("a", [](Random& r, int, size_t) { return han(r, 0, 60, 3); }) == "text_column");
  CHECK(fate(
            "a",
            [](Random& r, int, size_t) {
              return concat({made_up_word(r, 30), "ов ", made_up_word(r, 30), "ич"});
            },
            3000) == "text_column");
  CHECK(fate("a", [](Random&, int i, size_t y) {
          return concat({"p", i / 5, "@site", y, ".example"});
        }) == "text_column");
  CHECK(fate("a", [](Random&, int i, size_t y) { return concat({kShops[3 * (y % 2)], "-", i}); }) ==
        "id_column");
  CHECK(fate("a", [](Random&, int i, size_t) { return concat({"Order no. ", i}); }) == "id_column");
  CHECK(fate("a", [](Random&, int i, size_t) {
          return concat({"XX29 BANK 6016 1331 ", 1000 + i, " 19"});
        }) == "id_column");
  CHECK(fate("a", [](Random& r, int, size_t) {
          return concat({"+44 20 ", 1000 + r.below(9000), " x", r.below(9000)});
        }) == "id_column");
}

TEST_CASE("names that tell the target stay out if the heading or a title says what they are") {
  const auto telling = [](Random& random, int, size_t label) {
    return concat(
        {made_up_word(random, 3 * (label + 1) * (label + 1)), " ", made_up_word(random, 900)});
  };
  CHECK(fate("product", telling) == "t");
  CHECK(fate("Customer Name", telling) == "text_column");
  CHECK(fate("a", [&](Random& r, int i, size_t y) { return "Mrs. " + telling(r, i, y); }) ==
        "text_column");
}

TEST_CASE("labels that repeat are categories, and text too if they are many phrases") {
  CHECK(fate("shop", [](Random& r, int, size_t) { return kShops[r.below(6)]; }) == "c");
  CHECK(fate("agent", [](Random& r, int, size_t) { return concat({r.below(4), "@a.example"}); }) ==
        "c");
  CHECK(fate("shop", [](Random& r, int, size_t y) {
          return concat({kShops[y], " ", r.below(9)});
        }) == "ct");
}

TEST_CASE("a text's cells index its strings, and marks are missing") {
  const Table table =
      read(csv_of("remark,y", 40, [](int i) {
        return concat({i == 1 ? "NA" : concat({"it was seen on day ", i}), ",", i % 2});
      })).table;
  Notes notes;
  const Inputs inputs =
      Schema::infer(table, {}, TargetKind::kClass, notes, Preset::kAuto).inputs(table);
  CHECK(inputs.row(7).text(0) == "it was seen on day 7");
  CHECK(std::isnan(inputs.row(1)[0]));
}

TEST_CASE("any number of categories get a code, but none in fewer than three rows") {
  const Table table =
      read(csv_of("shop,y", 30'002, [](int i) { return concat({"s", i / 3, ",", i % 2}); })).table;
  Notes notes;
  const Schema schema = Schema::infer(table, {}, TargetKind::kClass, notes, Preset::kAuto);
  CHECK(schema.level_count(0) == 10'000);
  CHECK(schema.read_cell(0, "s10000") == kUnseen);
  CHECK(has(published(schema), "s9999"));
  CHECK_FALSE(has(published(schema), "s10000"));
  CHECK(shown(notes).starts_with("rare_categories"));
  CHECK(Schema::infer(table, {}, TargetKind::kClass, notes, Preset::kPaper).level_count(0) == 4096);
}

TEST_CASE("columns that share a fate share a note") {
  Notes notes;
  static_cast<void>(Schema::infer(read("a,b,c,y\n1,u,1,p\n1,u,2,q").table, {}, TargetKind::kClass,
                                  notes, Preset::kAuto));
  REQUIRE(notes.size() == 1);
  CHECK(notes[0].subject["columns"] == Value(Value::List{"a", "b"}));
}

}  // namespace
}  // namespace granulearn
