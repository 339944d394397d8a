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
  CHECK(cells("EMEA|NA|APAC") == "c|EMEA|NA|APAC");
  CHECK(cells("YES|NA|NO") == "c|YES|_|NO");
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

TEST_CASE("times of day and durations are numbers of hours") {
  CHECK(cells("08:30|5:15 PM|12:00 am|12:45 p.m.|7 AM|23:59:24") == "n|8.5|17.25|0|12.75|7|23.99");
  CHECK(cells("36:15:00|-0:30|1 day, 2:30:00|2 days 00:00:00") == "n|36.25|-0.5|26.5|48");
  CHECK(cells("1h 30m|45 min|2 h|PT1H15M|P1DT6H") == "n|1.5|0.75|2|1.25|30");
  CHECK(cells("18.00.00|19.30.00|10.06.00") == "n|18|19.5|10.1");
  CHECK(cells("18.01.05|19.02.06") == "d|2005-01-18|2006-02-19");
  CHECK(cells("45:00|1:30:00") == "n|0.75|1.5");
  CHECK(cells("1:30.0|3:00") == "n|0.025|0.05");
  CHECK(cells("45 min|130 min|12.5 min") == "n|45|130|12.5");
  CHECK(cells("08:30|09:45", ";", object({{"decimal", ","}})) == "n|8.5|9.75");
  CHECK(cells("2D|3S|14H").starts_with("c|"));
  CHECK(cells("1:2|16:9|1:100").starts_with("c|"));
  CHECK(has(notes("08:30|09:45"), "clock: The times in \"v\""));
  CHECK(clock_text(8.5) == "08:30");
  CHECK(clock_text(-30.0025) == "-30:00:09");
}

TEST_CASE("accountants' signs are read") {
  CHECK(cells("$(12.34)|($5.00)|$ -|2.50-|$ (1,200.00)") == "n|-12.34|-5|0|-2.5|-1200");
  CHECK(cells("- €|(3,50) €|2,50- €|5,- €|-1,25 €", ";") == "n|0|-3.5|-2.5|5|-1.25");
  CHECK(cells("1|2-|2|3+").starts_with("c|"));
  CHECK(cells("(1|(2|3)").starts_with("c|"));
}

TEST_CASE("flags beside numbers are dropped, however many numbers have one") {
  CHECK(cells("106 b|109 p|100|103*|98.5 (e)|: c") == "n|106|109|100|103|98.5|_");
  CHECK(cells("106 p|109 p|100|150 p") == "n|106|109|100|150");
  CHECK(has(notes("100|106 b|120"), "flags: Row 2 of \"v\" holds \"106 b\""));
  CHECK(cells("1|2|2 b|3").starts_with("c|"));
  CHECK(cells("500|1.2 k|700|900") == "n|500|_|700|900");
  CHECK(cells("70 kg|82 kg|95.5") == "n|70|82|95.5");
}

TEST_CASE("whatever is drawn in place of a number is missing") {
  CHECK(cells("1|:|2|---|3|...|#DIV/0!|*") == "n|1|_|2|_|3|_|_|_");
  CHECK(cells("*|**|***") == "c|*|**|***");
}

TEST_CASE("a code far from the measurements is missing, and a real extreme is not") {
  CHECK(cells("2.5|-200|7|-200|-1.5|-200|24") == "n|2.5|_|7|_|-1.5|_|24");
  CHECK(cells("31|-999|45|52") == "n|31|_|45|52");
  CHECK(cells("31|999|45|999|52") == "n|31|_|45|_|52");
  CHECK(has(notes("31|-999|45|52"), "missing_code: In \"v\", -999"));
  CHECK(cells("31|-999|45|52", ",", object({{"missing", Value::List{}}})) == "n|31|-999|45|52");
  CHECK(cells("-200|-200|-200|-150|30|7") == "n|-200|-200|-200|-150|30|7");
  CHECK(cells("-100|-100|-100|50|200|500") == "n|-100|-100|-100|50|200|500");
  CHECK(cells("399|999|999|599|799") == "n|399|999|999|599|799");
  CHECK(cells("-1|-1|-1|30|200|7") == "n|-1|-1|-1|30|200|7");
}

TEST_CASE("the usual way of a dialect settles what its cells do not") {
  CHECK(cells("01.02.2020|01.03.2020") == "d|2020-02-01|2020-03-01");
  CHECK(cells("01.02.2020|01.13.2020") == "d|2020-01-02|2020-01-13");
  CHECK(cells("1,026|3,842", ";") == "n|1.026|3.842");
  CHECK(outcome("a;b\n1,026;2.5\n3,842;3\n") == "a:n,b:n|1026,2.5|3842,3");
}

TEST_CASE("the century of two-digit years is decided by the column") {
  CHECK(cells("16/07/68|30/05/49|13/01/05") == "d|1968-07-16|1949-05-30|2005-01-13");
  CHECK(cells("13/01/25|13/01/36|13/01/38|13/01/41") ==
        "d|2025-01-13|2036-01-13|2038-01-13|2041-01-13");
  CHECK(cells("13/01/35|13/01/38|13/01/41|13/01/60") ==
        "d|1935-01-13|1938-01-13|1941-01-13|1960-01-13");
  CHECK(cells("16/07/68|30/05/49|13/01/38") == "d|1968-07-16|1949-05-30|1938-01-13");
  CHECK(has(notes("16/07/68|30/05/49"), "two_digit_years: Row 1"));
}

TEST_CASE("labels that only look like numbers stay labels") {
  CHECK(outcome("a,b\n\"1,3\",0.5\n2,1.5\n\"2,4\",2\n") == "a:c,b:n|1,3,0.5|2,1.5|2,4,2");
  CHECK(outcome("a,b\n\"1,3\",5\n\"2,4\",2\n") == "a:n,b:n|1.3,5|2.4,2");
  CHECK(cells("3.1|3.10|3.1|3.2") == "c|3.1|3.10|3.1|3.2");
  CHECK(cells("3.9|3.10|3.11") == "c|3.9|3.10|3.11");
  CHECK(cells("3.10|3.20|4.00") == "n|3.1|3.2|4");
  CHECK(cells("2.5|2.50|3.10") == "n|2.5|2.5|3.1");
}

TEST_CASE("digits in a column that is set to date are dates, or an error") {
  const Value date = object({{"types", object({{"v", "date"}})}});
  CHECK(cells("20240101|20241231", ",", date) == "d|2024-01-01|2024-12-31");
  CHECK(cells("1704067200|1704153600000", ",", date) == "d|2024-01-01|2024-01-02");
  CHECK(cells("45292|45292.5", ",", date) == "d|2024-01-01|2024-01-01T12:00:00.000Z");
  CHECK(cells("12|450", ",", date).starts_with("invalid_data: Row 1 of \"v\""));
}

TEST_CASE("like notes are merged, and say where to look") {
  const Notes notes = read("a,b,c\n\n1,10,5\nx,20,6\n30,y,7\n40,40,8\n55,70,9").notes;
  REQUIRE(notes.size() == 1);
  CHECK(has(notes[0].message, R"(Row 2 of "a" holds "x")"));
  CHECK(has(notes[0].message, R"(Likewise in "b" ("y").)"));
  CHECK(notes[0].subject["line"] == Value(4));
  CHECK(notes[0].subject["columns"] == Value(Value::List{"a", "b"}));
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
