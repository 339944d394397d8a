#include <doctest/doctest.h>

#include "reading.hpp"

namespace granulearn {
namespace {

/// The cells, parted by bars, as the one column of a file with this delimiter.
std::string file_of(const std::string& cells, const char* delimiter = "\t") {
  std::string text = concat({"v", delimiter, "k\n\""});
  for (const char c : cells + '|')
    text += c == '|' ? concat({"\"", delimiter, "0\n\""}) : std::string(1, c);
  text.pop_back();
  return text;
}

/// The type's initial and the cells as read, or the failure.
std::string cells(const char* given, const char* delimiter = "\t", const Value& options = {}) {
  std::string out = outcome(file_of(given, delimiter), options);
  if (!out.starts_with("v:")) return out;
  for (size_t at = 0; (at = out.find(",0")) != std::string::npos;) out.erase(at, 2);
  return out.substr(2, 1) + out.substr(7);
}

std::string notes(const char* given) { return shown(read(file_of(given, ",")).notes); }

TEST_CASE("numbers are read as people write them") {
  CHECK(cells(".28|3504.|1e-3|+4|\u22125|(6)") == "n|0.28|3504|0.001|4|-5|-6");
  CHECK(cells("2,6|1.234,5|1.000") == "n|2.6|1234.5|1000");
  CHECK(cells("1,234.5|1,000|1,23,456") == "n|1234.5|1000|123456");
  CHECK(cells("1\u00A0234,5|12'000") == "n|1234.5|12000");
  CHECK(cells("12%|7.5 %") == "n|12|7.5");
  CHECK(cells("$1,200|-$5|$-6|7") == "n|1200|-5|-6|7");
  CHECK(cells("3,5 €|12 €") == "n|3.5|12");
  CHECK(cells("70 kg|182.5 kg") == "n|70|182.5");
  CHECK(cells("70 kg|5 g|3 t|80 lb").starts_with("c|"));
}

TEST_CASE("a column with two readings is settled by its file, or refused by name") {
  CHECK(cells("1,200|35", ",") == "n|1200|35");
  CHECK(has(notes("1,200|35"), "two_readings: Row 1 of \"v\""));
  CHECK(cells("1.200|35", ",") == "n|1.2|35");
  CHECK(cells("1,200|35").starts_with("ambiguous_data: Row 1 of \"v\""));
  CHECK(has(cells("1.200|35", ";"), "1.2 or 1200"));
  CHECK(cells("1.5|2,5|1.200").starts_with("ambiguous_data"));
  CHECK(cells("1.200|35", ";", object({{"decimal", ","}})) == "n|1200|35");
  CHECK(cells("1,200|35", ";", object({{"decimal", ","}})) == "n|1.2|35");
  CHECK(outcome("a;b\n1.200;2,5\n7;3\n") == "a:n,b:n|1200,2.5|7,3");
  CHECK(outcome("a;b\n1.200;2.5\n7;3\n") == "a:n,b:n|1.2,2.5|7,3");
}

TEST_CASE("what is decided rests on the whole file, not on its first rows") {
  const auto last_cell = [](const char* usual, const char* last) {
    const std::string text =
        csv_of("a;b", 300, [&](int i) { return concat({i < 200 ? usual : last, ";1"}); });
    const std::string table = outcome(text + '\n');
    return table.substr(0, table.find(",1|")) + table.substr(table.rfind('|'));
  };
  CHECK(last_cell("1.200", "1.234,5") == "a:n,b:n|1200|1234.5,1");
  CHECK(last_cell("1.50", "more") == "a:c,b:n|1.50|more,1");
}

TEST_CASE("missing marks are missing, and never vanish unsaid among categories") {
  CHECK(cells("1||?|NA|N/A|NaN|null|None|-|2") == "n|1|_|_|_|_|_|_|_|_|2");
  CHECK(cells("Gas|None|NA|Oil") == "c|Gas|None|_|Oil");
  CHECK(has(notes("Gas|None|NA|Oil"), "In \"v\", these cells were read as missing: \"NA\""));
  CHECK(cells("EU|NA|AS") == "c|EU|NA|AS");
  CHECK(has(notes("EU|NA|AS"), "mark_kept"));
  const Value own = object({{"missing", Value::List{-200, "x"}}});
  CHECK(cells("-200|-200,0|2,5|x", ";", own) == "n|_|_|2.5|_");
  CHECK(cells("NA|x|y", ";", own) == "c|NA|_|y");
  CHECK(outcome("a,b\n007,\nNA,1.0", object({{"missing", Value::List{}}, {"types", "text"}})) ==
        "a:t,b:t|007,|NA,1.0");
}

TEST_CASE("a few stray words leave numbers, but a scale that ends in a word is a category") {
  CHECK(cells("1.5|20|oops|37|Infinity|41.5") == "n|1.5|20|_|37|_|41.5");
  CHECK(has(notes("1.5|20|oops|37"), "Row 3 of \"v\" holds \"oops\""));
  CHECK(cells("1|2|3|more") == "c|1|2|3|more");
  CHECK(cells("0|1|2|3+|0|1|2|3+") == "c|0|1|2|3+|0|1|2|3+");
  CHECK(cells("1|x|y", ",", object({{"types", "number"}})) == "n|1|_|_");
}

TEST_CASE("digits that name things keep their text") {
  CHECK(cells("007|120|08123") == "c|007|120|08123");
  CHECK(cells("12345678901234567891|12345678901234567892").ends_with("891|12345678901234567892"));
  CHECK(cells("01|02|12") == "n|1|2|12");
}

TEST_CASE("dates are read in their usual forms") {
  for (const char* text : {"2024-01-31", "2024/1/31", "31/01/2024", "1/31/24", "31.01.2024",
                           "31-Jan-24", "31 January 2024", "Jan 31, 2024", "2024-01-31T00:00:00Z",
                           "2024-01-31 02:00+02:00", "1/31/2024 12:00 AM"}) {
    CAPTURE(std::string(text));
    CHECK(cells(text) == "d|2024-01-31");
  }
  CHECK(cells("1969-12-31 11:59:58.25 pm") == "d|1969-12-31T23:59:58.250Z");
  CHECK(cells("2023-02-29|2023-13-01").starts_with("c|"));
  CHECK(cells("1.2.10|18.00.00").starts_with("c|"));
}

TEST_CASE("day and month are told apart by the whole column, or by the user") {
  CHECK(cells("01/02/2024|13/02/2024") == "d|2024-02-01|2024-02-13");
  CHECK(cells("01/02/2024|02/13/2024") == "d|2024-01-02|2024-02-13");
  CHECK(has(cells("01/02/2024|03/04/2024"), "\"dateOrder\""));
  CHECK(cells("01/02/2024|13/02/2024|02/13/2024").starts_with("ambiguous_data"));
  CHECK(cells("01/02/2024", ",", object({{"dateOrder", "month-first"}})) == "d|2024-01-02");
}

TEST_CASE("spellings of one category merge, and labels that differ by case alone do not") {
  CHECK(cells("yes |Yes|YES|Yes|no|NO|Yes.") == "c|Yes|Yes|Yes|Yes|no|no|Yes");
  CHECK(has(notes("Yes|yes"), "merged_spellings"));
  CHECK(cells("New York|new\u00A0 york") == "c|New York|New York");
  CHECK(cells("Y|y|N|n") == "c|Y|Y|N|N");
  CHECK(cells("a|A|b|B") == "c|a|A|b|B");
  CHECK(cells("AA|Aa|aa") == "c|AA|Aa|aa");
}

TEST_CASE("values that hardly repeat are text, however many categories there are") {
  const Table table =
      read(csv_of("name,shop", 6000, [](int i) { return concat({"p", i, ",s", i % 3000}); })).table;
  CHECK(table.columns[0].type == ColumnType::kText);
  CHECK(table.columns[1].type == ColumnType::kCategory);
}

}  // namespace
}  // namespace granulearn
