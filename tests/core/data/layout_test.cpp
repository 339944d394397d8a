#include <doctest/doctest.h>

#include "base/random.hpp"
#include "reading.hpp"

namespace granulearn {
namespace {

constexpr const char* kRows =
    "Ulm,41.5,830\nBonn,62,1084\nUlm,51.25,1073\nKiel,77,1410\nBonn,35.5,610\nKiel,90,1725\n";

std::string flats(std::string_view above, std::string_view below = "", const Value& options = {}) {
  return outcome(concat({above, "town,area,rent\n", kRows, below}), options);
}

TEST_CASE("titles, comments and summaries above the header are skipped") {
  for (const char* above : {
           "2024,,\n",
           "Rents,,2024-03-01\n",
           "Rents,,2024\n",
           "Rents,,\nFlats,6,\nMean rent,1122,\n,,\n",
           "# site 4, north slope, 2024\n",
           "Rents, by town, in euros\n",
           "Flat,Flat,Money\n",
           "Model,Bench 2\nProbe,10X\nRate,100\n\n",
           "statistic,value,unit\nmean,1122,7\n\n",
           "\"Rents\nof flats\"\n",
           "A \"quoted\" title\n",
       }) {
    CAPTURE(std::string(above));
    CHECK(flats(above) == flats(""));
  }
  CHECK(flats(csv_of("# notes", 500, [](int i) { return concat({"# line ", i, ", of many"}); }) +
              '\n') == flats(""));
  CHECK(flats(csv_of("Setup", 70, [](int i) { return concat({"key", i, ",", i}); }) + '\n',
              csv_of("Ulm,1,2", 99, [](int) { return std::string("Ulm,1,2"); }))
            .starts_with(flats("")));
}

TEST_CASE("in two columns, settings and comments are as wide as the header") {
  CHECK(outcome("# site 4, north slope\nday,temp\n1,5.5\n2,6") == "day:n,temp:n|1,5.5|2,6");
  CHECK(outcome("Model,Bench 2\nProbe,10X\nSecond,Volt\n0,1.5\n1,2") ==
        "Second:n,Volt:n|0,1.5|1,2");
  CHECK(outcome("Rate,100\nSamples,2\nt,v\n0,1.5\n1,2") == "t:n,v:n|0,1.5|1,2");
  CHECK(outcome("time,CO2\ns,ppm\n0,410\n1,412") == "time:n,CO2:n|0,410|1,412");
  CHECK(outcome("# x,y\n0,1.5\n1,2") == "# x:n,y:n|0,1.5|1,2");
}

TEST_CASE("a header in two rows names every column") {
  CHECK(outcome("id,Size,\n,width,height\n1,2,3\n4,5,7").starts_with("id:n,"));
  CHECK(outcome(",a,b\nid,,\n1,2,3\n4,5,7") == "id:n,a:n,b:n|1,2,3|4,5,7");
}

TEST_CASE("rows that describe the columns are skipped, and rows of excuses are not") {
  const std::string data = "R_1,34,yes\nR_2,51,no\nR_3,27,yes\n";
  const Read survey = read(
      "ResponseId,Q1,Q2\nResponse ID,How old are you?,Do you cycle?\n"
      R"("{""ImportId"":""id""}","{""ImportId"":""QID1""}","{""ImportId"":""QID2""}")"
      "\n" +
      data);
  CHECK(shown(survey.table) == outcome("ResponseId,Q1,Q2\n" + data));
  CHECK(has(shown(survey.notes), "units_row: Lines 2 to 3"));
  CHECK(outcome(concat({"town,area,rent\n-,m2,EUR\n", kRows})) == flats(""));
  CHECK(outcome(concat({"town,area,rent\n,-,-\n", kRows})) == flats(""));
  for (const char* first :
       {"north,absent,unknown", "north,n.d.,n.d.", "north,NA,NA", "north,,", "NA,NA,NA"}) {
    CAPTURE(std::string(first));
    CHECK(read(concat({"town,area,rent\n", first, "\n", kRows})).table.rows == 7);
  }
}

TEST_CASE("totals are told by their arithmetic") {
  for (const char* below : {
           ",357.25,6732",
           "Yhteensä,357.25,6732",
           ",,6732",
           "All,357.3,6732",
           "Total,357.25,6732\nAverage,59.54,1122\nHighest,90,1725",
           "\nMittel,59.54,1122",
           "Total,357.25",
           "Total,357.25,6732\n\nSource: survey",
       }) {
    CAPTURE(std::string(below));
    CHECK(flats("", below) == flats(""));
  }
  CHECK(outcome(concat({"town,area,rent\nWorld,357.25,6732\n", kRows})) == flats(""));
  CHECK(
      outcome("g,v,w\na,10,21\na,20,32\nSubtotal,30,53\nb,15,40\nb,16,41\n,31,81\nTotal,61,134") ==
      "g:c,v:n,w:n|a,10,21|a,20,32|b,15,40|b,16,41");
  const std::string many = csv_of("a,b", 5000, [](int i) { return concat({i % 7, ",", i % 11}); });
  CHECK(read(many + "\n14995,24985").table.rows == 5000);
}

TEST_CASE("a row that adds up by chance, or is only called Total, is data") {
  CHECK(read("a,b\n1,10\n2,20\n3,30").table.rows == 3);
  CHECK(read("a\n1\n2\n4\n8\n16\n32\n64\n128\n256").table.rows == 9);
  CHECK(read("firm,sales\nShell,380\nEni,130\nBP,240\nTotal,260").table.rows == 4);
  CHECK(read("sex,n\nMen,40\nWomen,45\nTotal,85\nMen,30\nWomen,31\nTotal,61").table.rows == 6);
}

TEST_CASE("no row of a table of small numbers with gaps is taken for a total or a footer") {
  Random random(3);
  for (int trial = 0; trial < 3000; ++trial) {
    const size_t width = 1 + random.below(5);
    const size_t most = std::array{2, 5, 30, 1000}[random.below(4)];
    const int rows = 3 + static_cast<int>(random.below(20));
    const std::string text =
        csv_of(std::string("k,a,b,c,d,e").substr(0, 1 + (2 * width)), rows, [&](int) {
          std::string line = std::array{"red", "blue", "green", "NA"}[random.below(4)];
          for (size_t j = 0; j < width; ++j)
            line += random.below(8) == 0 ? "," : concat({",", random.below(most)});
          return line;
        });
    CAPTURE(text);
    REQUIRE(read(text).table.rows == rows);
  }
}

TEST_CASE("sources, legends and other tables below the data are skipped") {
  for (const char* below : {
           "\nSource: survey office",
           "Source: survey office,,\n* provisional,,",
           "End of report",
           "\nSource: office, 2024, all rights reserved, no warranty",
           ",,\nCodes:,,\n1,small,\n2,large,",
           "\nExported,2024-01-01",
           "\nyear,built,sold\n2020,5,6\n2021,7,8",
       }) {
    CAPTURE(std::string(below));
    CHECK(flats("", below) == flats(""));
  }
  CHECK(outcome("a,b,c\n1,2,3\n4,5,6\n7,8,8\nSource: office,,") == "a:n,b:n,c:n|1,2,3|4,5,6|7,8,8");
  CHECK(outcome("x\n1\n2\n\nSource: office") == "x:n|1|2");
  CHECK(has(shown(read(concat({"town,area,rent\n", kRows, "\nSource: me"})).notes),
            "footer: Line 9"));
}

TEST_CASE("a last row that is sparse, set off or cut short is no footer") {
  CHECK(flats("", "Hof,,").ends_with("|Hof,_,_"));
  CHECK(flats("", "\nHof,50,900").ends_with("|Hof,50,900"));
  CHECK(flats("", "Hof,absent,900").ends_with("|Hof,_,900"));
  CHECK(flats("", "Hof,5").starts_with("invalid_file: Line 8 has 2 cells"));
}

TEST_CASE("comments inside a table and remarks beside it are skipped") {
  CHECK(outcome("a,b\n1,2\n# recalibrated\n3,5\n4,4") == "a:n,b:n|1,2|3,5|4,4");
  CHECK(outcome("a,b,,\n1,2,,\n3,5,,check this\n4,4,,") == "a:n,b:n|1,2|3,5|4,4");
  CHECK(outcome("a,b,,Mean\n1,2,,3.7\n3,5,,\n4,4,,") == "a:n,b:n|1,2|3,5|4,4");
  CHECK(outcome("a,,b\n1,,2\n3,,5\n4,,4") == "a:n,b:n|1,2|3,5|4,4");
  CHECK(outcome("hue,n\n#ff0000,2\n#00ff00,5") == "hue:c,n:n|#ff0000,2|#00ff00,5");
}

TEST_CASE("options say what to do with short and long rows") {
  const char* text = "a,b,c\n1,2,3\n4,5\n6,7,8,see note\n9,1,1";
  const auto with = [&](const char* shorter, const char* longer) {
    return outcome(text, object({{"shortRows", shorter}, {"longRows", longer}}));
  };
  CHECK(has(with("error", "cut"), "Line 3 has 2 cells"));
  CHECK(has(with("fill", "error"), "\"longRows\""));
  CHECK(with("fill", "cut") == "a:n,b:n,c:n|1,2,3|4,5,_|6,7,8|9,1,1");
  CHECK(with("skip", "skip") == "a:n,b:n,c:n|1,2,3|9,1,1");
  CHECK(outcome("Title\na,b,c\n1\n2,3\n4,5\n6,7,8", object({{"shortRows", "fill"}})) ==
        "a:n,b:n,c:n|1,_,_|2,3,_|4,5,_|6,7,8");
  CHECK(outcome("remark\ngood\nbad\nlate; cold") == "remark:c|good|bad|late; cold");
}

TEST_CASE("options name the header's line, and the first and last rows") {
  const char* text = "\"open\n1,2\nx,y\nkg,m\n3,4\n5,7\nTotal,11\n";
  CHECK(outcome(text, object({{"headerLine", 3}})) == "x:n,y:n|3,4|5,7");
  CHECK(outcome(text, object({{"headerLine", 3}, {"firstLine", 6}, {"lastLine", 6}})) ==
        "x:n,y:n|5,7");
  CHECK(read(text, object({{"headerLine", 3}, {"firstLine", 4}, {"lastLine", 7}})).table.rows == 4);
  CHECK(outcome(text, object({{"header", false}, {"firstLine", 5}, {"lastLine", 6}})) ==
        "column1:n,column2:n|3,4|5,7");
  CHECK(outcome("x,y\n1,2\n3,4", object({{"firstLine", 3}})) == "x:n,y:n|3,4");
  CHECK(has(outcome(text, object({{"headerLine", 30}})), "invalid_option: Option \"headerLine\""));
  CHECK(has(outcome(text, object({{"headerLine", 3}, {"lastLine", 2}})), "\"lastLine\""));
  CHECK(has(outcome("\na\n1", object({{"headerLine", 1}})), "blank"));
}

}  // namespace
}  // namespace granulearn
