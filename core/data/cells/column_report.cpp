#include "data/cells/column_report.hpp"

#include <algorithm>

namespace granulearn {

std::string ColumnReport::cite(std::int32_t level) const {
  return concat({"Row ", at(level).row, " of ", in_quotes(column.name), " holds ",
                 in_quotes(column.levels[level])});
}

Subject ColumnReport::at(std::int32_t level, Subject subject) const {
  const auto row =
      static_cast<size_t>(std::ranges::find(column.codes, level) - column.codes.begin());
  subject.column = column.name;
  subject.row = row + 1;
  subject.line = row < lines.size() ? lines[row] : 0;
  return subject;
}

void ColumnReport::note(std::string_view code, std::int32_t level, Pieces rest,
                        const Subject& subject) const {
  notes.add(code, {cite(level), concat(rest)}, at(level, subject), column.levels[level]);
}

std::string ColumnReport::shown(std::int32_t level, Way way) const {
  const double value = Written{.values = fit.values[level]}.value(way);
  return fit.type == ColumnType::kDate ? date_text(value) : number_text(value);
}

void ColumnReport::note_values(const Format& format) const {
  if (fit.first_stray != kNoCode) {
    note("stray_cells", fit.first_stray,
         {", which is not a ", kColumnTypes[static_cast<size_t>(fit.type)],
          ". Such cells were read as missing: ", fit.stray_cells, " in that column."});
  }
  if (fit.first_flagged != kNoCode) {
    note("flags", fit.first_flagged,
         {", which was read as ", shown(fit.first_flagged, format.way), ", without its flag."});
  }
  if (fit.first_short_year != kNoCode) {
    note("two_digit_years", fit.first_short_year,
         {", which was read as ", shown(fit.first_short_year, format.way), "."});
  }
  if (format.unit == kClock) {
    notes.add("clock",
              {"The times in ", in_quotes(column.name), " were read as hours: 1:30 is ",
               format.way == Way::kSecond ? "a minute and a half, or 0.025." : "1.5."},
              {.column = column.name});
  } else if (!format.unit.empty()) {
    notes.add("unit",
              {"The numbers in ", in_quotes(column.name), " were read without their ",
               in_quotes(format.unit), "."},
              {.column = column.name}, format.unit);
  }
}

void ColumnReport::note_labels() const {
  constexpr Subject kTypes{.option = "types", .advice = R"(If that is wrong, set "types".)"};
  if (fit.first_label != kNoCode) {
    note("codes", fit.first_label, {", so that column was read as labels, not as numbers."},
         kTypes);
  } else if (fit.first_stray != kNoCode) {
    note("mixed_column", fit.first_stray,
         {", so that column was read as labels, though most of its cells are numbers or dates."},
         kTypes);
  }
}

}  // namespace granulearn
