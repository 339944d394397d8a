#include <doctest/doctest.h>

#include "base/random.hpp"
#include "data/csv/csv_scanner.hpp"
#include "data/limits.hpp"
#include "reading.hpp"
#include "support/errors.hpp"

namespace granulearn {
namespace {

TEST_CASE("every way of saving a table gives the same table") {
  for (const char* text : {
           "a,b,c\n1,2.5,x\n3,4,y\n",
           "a,b,c\r\n1,2.5,x\r\n3,4,y",
           "a,b,c\r1,2.5,x\r3,4,y\r",
           "\uFEFFa;b;c\n1;2,5;x\n3;4;y\n",
           "a\tb\tc\n1\t2.5\tx\n3\t4\ty\n",
           "a | b | c\n1 | 2.5 | x\n3 | 4 | y\n",
           "  a    b  c\n  1  2.5\t\"x\"\n  3    4  y  \n",
           "\"a\", \"b\" ,\"c\"\n\"1\",\"2.5\",\" x\"\n\"3\",\"4\",\"y\"\n",
           "\n\na,b,c,,\n\n1,2.5,x,,\n,,,,\n   \n3,4,y,,\n,,,,\n",
           "a,b,c\n1,2.5,x,\n3,4,y,\n",
           "a,b,c,\n1,2.5,x\n3,4,y\n",
           "sep=;\na;b;c\n1;2.5;x\n3;4;y\n",
           "Sales, by region\n\na,b,c\n1,2.5,x\n3,4,y\n",
           "Report,,\nExported:,2024-01-01,\n,,\na,b,c\n1,2.5,x\n3,4,y\n",
           "# made by a script\n# version 2\na,b,c\n1,2.5,x\n3,4,y\n",
           "Sizes,,Kind\na,b,c\n1,2.5,x\n3,4,y\n",
           "| a | b | c |\n|---|--:|---|\n| 1 | 2.5 | x |\n| 3 | 4 | y |\n",
           "a,b,c\nkg,m,\n1,2.5,x\n3,4,y\n",
           "a,b,c\n1,2.5,x\n3,4,y\nTotal,6.5,\n",
           "a,b,c\n1,2.5,x\na,b,c\n3,4,y\n",
           "```csv\na,b,c\n1,2.5,x\n3,4,y\n```\n",
       }) {
    CAPTURE(std::string(text));
    CHECK(outcome(text) == "a:n,b:n,c:c|1,2.5,x|3,4,y");
  }
}

TEST_CASE("decimal commas that vary from row to row do not outvote semicolons") {
  const std::string text =
      csv_of("a;b;c", 900, [](int i) { return concat({"1,5;2,5;3", i % 9 == 1 ? "" : ",5"}); });
  CHECK(outcome(text).starts_with("a:n,b:n,c:n|1.5,2.5,3.5|1.5,2.5,3|"));
}

TEST_CASE("quotes hold separators, line breaks and quotes") {
  CHECK(outcome("a,b\n1,\"x, \"\"y\"\"\r\nz\"\n2,5\" disk\n3,\"Big\" Jim") ==
        "a:n,b:c|1,x, \"y\"\r\nz|2,5\" disk|3,\"Big\" Jim");
}

TEST_CASE("a first row that is data stays data") {
  CHECK(outcome("1,x\n2,y") == "column1:n,column2:c|1,x|2,y");
  CHECK(outcome("1,2,3\n4,5,6") == "column1:n,column2:n,column3:n|1,2,3|4,5,6");
  CHECK(outcome("?,x\n2,y") == "column1:n,column2:c|_,x|2,y");
  CHECK(outcome("1,5;2,5\n3,5;4,5") == "column1:n,column2:n|1.5,2.5|3.5,4.5");
  CHECK(outcome("1,,,\n1,2,3,4\n5,6,7,8").ends_with("|1,_,_,_|1,2,3,4|5,6,7,8"));
  CHECK(read("a,b,c\noops,bad,x\n2.5,10,y\n3.5,20,x\n4.5,30,y").table.rows == 4);
  CHECK(has(shown(read("1,x\n2,y").notes), "no_header"));
  CHECK(outcome("1,2\n3,4", object({{"header", true}})) == "1:n,2:n|3,4");
}

TEST_CASE("a header may be numbers, have gaps or repeat a name") {
  CHECK(outcome("land,2019,2020\nPeru,5,6\nChad,7,8") == "land:c,2019:n,2020:n|Peru,5,6|Chad,7,8");
  CHECK(outcome("0,1,2\n.5,.1,a\n.2,.3,b\n.4,.6,a").starts_with("0:n,1:n,2:c|"));
  CHECK(outcome("\"\",\"x\"\n\"1\",5\n\"2\",6") == "column1:n,x:n|1,5|2,6");
  CHECK(outcome("\"x\" \"y\"\n\"1\" 5 7\n\"2\" 6 8") == "column1:n,x:n,y:n|1,5,7|2,6,8");
  CHECK(outcome("a,a,A\n1,2,3") == "a:n,a_2:n,A:n|1,2,3");
}

TEST_CASE("with nothing but text, the first row is the header, with a note") {
  const Read all_text = read("hue,size\nred,big\nblue,small");
  CHECK(shown(all_text.table) == "hue:c,size:c|red,big|blue,small");
  CHECK(has(shown(all_text.notes), "header_assumed"));
  CHECK(outcome("red,big", object({{"header", false}})) == "column1:c,column2:c|red,big");
}

TEST_CASE("spaces and commas within a single column do not cut it") {
  CHECK(outcome("city\nNew York\nSan Jose") == "city:c|New York|San Jose");
  CHECK(outcome("x\n1,5\n2,25") == "x:n|1.5|2.25");
  CHECK(outcome("x\n1\n2") == "x:n|1|2");
}

TEST_CASE("a file that is not a table is refused with the line or the cause") {
  CHECK(outcome("a,b\n1,2\n\n3\n4,5").starts_with("invalid_file: Line 4 has 1 cell,"));
  CHECK(outcome("a,b\r\n\"1\r\n\",2\r\n3,4,5").starts_with("invalid_file: Line 4 has 3 cells"));
  CHECK(outcome("a,b,c\n1,2\n3,4\n5,6").starts_with("invalid_file: Line 2 has 2 cells"));
  CHECK(outcome("a,b\n1,2,3\n4,5,6\n7,8,9").starts_with("invalid_file: Line 2 has 3 cells"));
  CHECK(outcome("a,b,c\nx,y\nz,w").starts_with("invalid_file: Line 2 has 2 cells"));
  CHECK(outcome("1,2\n1,2,3\n4,5,6").starts_with("invalid_file: Line 2 has 3 cells"));
  CHECK(has(outcome("a,b\n1,2\n3,\"x\n4,y\n"), "quote that opens on line 3"));
  CHECK(has(outcome("a,b\n1,\"x\n2,\"y\"\n"), "quote that opens on line 2"));
  CHECK(has(outcome("\"a,b\n1,2"), "quote that opens on line 1"));
  CHECK(outcome(" \n,,\n") == "invalid_file: The file is empty.");
  CHECK(has(outcome("a,b\n"), "no rows"));
  CHECK(has(outcome("PK\3\4"), "Excel workbook"));
  CHECK(has(outcome(std::string_view("\x89PNG\0\0\0\rIHDR", 12)), "binary"));
  CHECK(has(outcome("[\n  {\"a\": 1}]"), "JSON"));
}

TEST_CASE("bad options name what is allowed") {
  CHECK(
      has(outcome("a\n1", object({{"delimiter", "ab"}})), "invalid_option: Option \"delimiter\""));
  CHECK(has(outcome("a\n1", object({{"types", "int"}})), "\"number\", \"category\""));
  CHECK(has(outcome("a\n1", object({{"types", object({{"b", "text"}})}})), "the column \"b\""));
  CHECK(has(outcome("a\n1", object({{"missing", "NA"}})), "must be an array"));
}

TEST_CASE("a table past the limits is refused") {
  CHECK(outcome(std::string(kMaxColumns, ',') + "a\n1").starts_with("limit_exceeded"));
  CHECK(has(failure_of([] { require_shape(4e6, 100); }), "cells"));
  CHECK(has(failure_of([] { require_file_size(2e9); }), "bytes"));
}

TEST_CASE("line ends are counted wherever they fall") {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::string text;
    const size_t lines = random.below(400);
    for (size_t i = 0; i < lines; ++i) {
      text += std::string(1 + random.below(20), 'x');
      text += std::array{"\n", "\r", "\r\n"}[random.below(3)];
    }
    CHECK(count_line_ends(text) == lines);
  }
}

TEST_CASE("numbers of any length are read to the last bit") {
  Random random(2);
  std::vector<double> expected;
  const std::string text = csv_of("x", 100'000, [&](int) {
    std::string cell = concat({random.below(2) == 0 ? "-" : "", random.below(1000), "."});
    for (size_t n = random.below(22); n > 0; --n) cell += concat({random.below(10)});
    if (random.below(3) == 0) cell += concat({"e", static_cast<int>(random.below(630)) - 330});
    if (cell.find('e') == std::string::npos && random.below(2) == 0)
      cell += concat({"e", static_cast<int>(random.below(100)) - 50});
    expected.push_back(std::strtod(cell.c_str(), nullptr));
    return cell;
  });
  CHECK(read(text).table.columns[0].numbers == expected);
  // Halfway between two doubles, and just off it.
  CHECK(read("x\n900719925474099.3e1\n900719925474099.5e1\n900719925474099.301e1\n")
            .table.columns[0]
            .numbers == std::vector{0x1p53, 0x1p53 + 4, 0x1p53 + 2});
}

}  // namespace
}  // namespace granulearn
