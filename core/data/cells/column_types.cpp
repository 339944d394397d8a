#include "data/cells/column_types.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/cell_loops.hpp"
#include "data/cells/column_fit.hpp"
#include "data/cells/column_words.hpp"
#include "data/csv/csv_scanner.hpp"
#include "data/names.hpp"

namespace granulearn {
namespace {

size_t row_of(const Column& column, std::int32_t level) {
  return std::ranges::find(column.codes, level) - column.codes.begin();
}

/// Makes stray words of infinities, as they would be in a file.
void spell_infinities(Column& column, size_t rows) {
  const Extent extent = extent_of(column.numbers);
  const auto is_sound = [&](double value) {
    return column.type == ColumnType::kDate ? is_date(value) : std::isfinite(value);
  };
  if (extent.count == 0 || (is_sound(extent.low) && is_sound(extent.high))) return;
  column.codes.resize(rows, kNoCode);
  const auto level = static_cast<std::int32_t>(column.levels.size());
  column.add_level("Infinity");
  for (size_t i = 0; i < rows; ++i) {
    if (std::isnan(column.numbers[i]) || is_sound(column.numbers[i])) continue;
    column.numbers[i] = kMissing;
    column.codes[i] = level;
  }
}

bool counts_rows(const std::vector<double>& numbers) {
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] != numbers[0] + static_cast<double>(i)) return false;
  }
  return numbers.size() > 3 && (numbers[0] == 0 || numbers[0] == 1);
}

class Typist {
 public:
  Typist(Table& table, std::span<ColumnHint> hints, const Dialect& dialect, Notes& notes)
      : table_(table), hints_(hints), dialect_(dialect), notes_(notes) {}

  Task<bool> run() {
    const size_t count = hints_.size();
    for (size_t j = 0; j < count; ++j) {
      fits_.push_back(co_await choose(j).during(share_of(j, count), share_of(j + 1, count)));
      co_await Progress{0};
    }
    bool ready = true;
    for (size_t j = 0; j < count; ++j) {
      if (!needs_text(j)) continue;
      hints_[j].as_text = true;
      ready = false;
    }
    for (size_t j = 0; j < count && ready; ++j) {
      if (!is_numeric(j) || !finish_numeric(j)) finish_words(j);
      fits_[j] = {};
      co_await Progress{1};
    }
    if (ready) note_file();
    co_return ready;
  }

 private:
  [[nodiscard]] bool from_file() const { return table_.origin.kind <= Origin::Kind::kNoHeader; }
  [[nodiscard]] bool is_numeric(size_t j) const { return fits_[j].type != ColumnType::kCategory; }
  [[nodiscard]] bool is_date(size_t j) const { return fits_[j].type == ColumnType::kDate; }
  [[nodiscard]] std::optional<Way> option_for(ColumnType type) const {
    return type == ColumnType::kDate ? dialect_.date_order : dialect_.decimal;
  }

  /// The column's fit as numbers or dates; its type is `kCategory` if it is neither.
  Task<ColumnFit> choose(size_t j) {
    Column& column = table_.columns[j];
    const ColumnHint& hint = hints_[j];
    const std::optional<ColumnType> stated = hint.stated_type();
    if (!from_file()) spell_infinities(column, table_.rows);
    const std::vector<size_t> counts = count_codes(column.codes, column.levels.size());
    ColumnFit words{.type = ColumnType::kCategory};
    for (const ColumnType type : {ColumnType::kNumber, ColumnType::kDate}) {
      if (stated.value_or(type) != type) continue;
      ColumnFit fit = co_await fit_column(column, counts, type, option_for(type),
                                          table_.origin.marks, stated.has_value());
      const bool blank = fit.cells + fit.stray_cells == 0 && fit.format.blanked.size() == 0;
      if (stated || blank || is_convincing(fit, column)) {
        if ((hint.traits & kSureMark) != 0) ++fit.sure[static_cast<size_t>(dialect_.scanned)];
        for (size_t way = 0; way < 2; ++way) {
          sure_in_file_[type == ColumnType::kDate ? 1 : 0][way] |= fit.sure[way] > 0;
        }
        co_return fit;
      }
      if (fit.cells > fit.stray_cells) {
        words.first_stray = fit.first_stray;
        words.code_cells = fit.code_cells;
      }
    }
    co_return words;
  }

  /// How column `j` is written, as far as the options, the cells or the model tell.
  [[nodiscard]] Way known_way(size_t j) const {
    const ColumnFit& fit = fits_[j];
    if (const std::optional<Way> option = option_for(fit.type)) return *option;
    if (fit.sure[0] + fit.sure[1] > 0) return fit.way();
    const auto [first, second] = sure_in_file_[is_date(j) ? 1 : 0];
    const Way in_file = first == second ? Way::kUnknown : (first ? Way::kFirst : Way::kSecond);
    // Between commas, `1,2` in one column is too often a list to make `1.234` in another 1234.
    const bool doubtful = !is_date(j) && in_file == Way::kSecond && dialect_.delimiter == ',';
    return in_file == Way::kUnknown || doubtful ? hints_[j].saved_way : in_file;
  }

  /// The known way, or else the usual one where that is safe.
  [[nodiscard]] Way way_of(size_t j) const {
    const ColumnFit& fit = fits_[j];
    const Way known = known_way(j);
    if (known != Way::kUnknown || is_date(j) || fit.sure[1] > 0 || dialect_.delimiter == ';')
      return known;
    const bool has_comma =
        fit.first_ambiguous != kNoCode &&
        table_.columns[j].levels[fit.first_ambiguous].find(',') != std::string_view::npos;
    const bool safe =
        has_comma ? dialect_.delimiter == ',' && !sure_in_file_[0][1]
                  : !is_currency(fit.format.unit) && (sure_in_file_[0][0] || !sure_in_file_[0][1]);
    return safe ? Way::kFirst : Way::kUnknown;
  }

  [[nodiscard]] bool needs_text(size_t j) const {
    if (!from_file() || table_.columns[j].numbers.empty()) return false;
    if (fits_[j].type != ColumnType::kNumber) return true;
    const unsigned marked =
        option_for(ColumnType::kNumber) ? kSureMark | kDoubtfulMark : kDoubtfulMark;
    // With both marks in one column, it takes the text to count which is the slip.
    const bool doubted =
        fits_[j].first_ambiguous != kNoCode && fits_[j].sure[0] > 0 && fits_[j].sure[1] > 0;
    return doubted || ((hints_[j].traits & marked) != 0 && way_of(j) != dialect_.scanned);
  }

  /// `Row 3 of "price" holds "n.d."`
  [[nodiscard]] static std::string cite(const Column& column, std::int32_t level) {
    return concat({"Row ", row_of(column, level) + 1, " of ", in_quotes(column.name), " holds ",
                   in_quotes(column.levels[level])});
  }

  /// Reports a column that has cells with two readings. False if nothing settles which is right.
  bool settle(size_t j, Way way) {
    Column& column = table_.columns[j];
    const ColumnFit& fit = fits_[j];
    if (fit.first_ambiguous == kNoCode || fit.way() != Way::kUnknown) return true;
    const auto shown = [&](Way as) {
      const double value = fit.values[fit.first_ambiguous][static_cast<size_t>(as)];
      return is_date(j) ? date_text(value) : number_text(value);
    };
    const char* remedy = !from_file() ? "give numbers, Dates or ISO dates"
                         : is_date(j) ? R"(set "dateOrder" to "day-first" or "month-first")"
                                      : R"(set "decimal" to "." or ",")";
    if (way == Way::kUnknown) {
      column.doubt =
          concat({cite(column, fit.first_ambiguous), ", which could be ", shown(Way::kFirst),
                  " or ", shown(Way::kSecond), ". To say which, ", remedy, "."});
      if (from_file() && !hints_[j].unused) require_no_doubt(column);
      return false;
    }
    if (is_date(j) || way == Way::kSecond ||
        column.levels[fit.first_ambiguous].find(',') != std::string_view::npos) {
      add_note(notes_, "two_readings",
               {cite(column, fit.first_ambiguous), ", which was read as ", shown(way),
                ". If that is wrong, ", remedy, "."});
    }
    return true;
  }

  void report_strays(size_t j) {
    const Column& column = table_.columns[j];
    const ColumnFit& fit = fits_[j];
    if (fit.first_stray == kNoCode) return;
    const std::string what = concat({cite(column, fit.first_stray), ", which is not a ",
                                     kColumnTypes[static_cast<size_t>(fit.type)]});
    const ColumnHint& hint = hints_[j];
    if (hint.saved_type && !hint.type && !hint.saved_strays && 2 * fit.stray_cells > fit.cells) {
      fail(Code::kInvalidData, {what, " as the model needs. Correct it, or leave it empty."});
    }
    add_note(notes_, "stray_cells",
             {what, ". Such cells were read as missing: ", fit.stray_cells, " in that column."});
  }

  bool finish_numeric(size_t j) {
    Column& column = table_.columns[j];
    const ColumnFit& fit = fits_[j];
    const Way way = way_of(j);
    if (!settle(j, way)) return false;
    report_strays(j);
    column.type = fit.type;
    column.format = fit.format;
    column.format.way = known_way(j);
    if (fit.first_ambiguous != kNoCode || (hints_[j].traits & kDoubtfulMark) != 0) {
      column.format.guessed = column.format.way == Way::kUnknown;
      column.format.way = way;
    }
    column.format.respelt |= (hints_[j].traits & kRespelt) != 0;
    comma_decimals_ |= !is_date(j) && fit.sure[1] > 0;
    note_values(column);

    column.numbers.resize(table_.rows, kMissing);
    decode(column.codes, fit.read(way), column.numbers);
    if (const Marks& marks = table_.origin.marks; marks.has_numbers()) {
      for (double& number : column.numbers) number = marks.contains(number) ? kMissing : number;
    }
    if (from_file()) {
      column.codes = std::vector<std::int32_t>();
      column.levels = {};
      column.format.counts_rows = counts_rows(column.numbers);
    }
    for (size_t i = 0; i < column.codes.size(); ++i) {
      if (std::isnan(column.numbers[i])) column.codes[i] = kNoCode;
    }
    return true;
  }

  void note_values(const Column& column) {
    const Format& format = column.format;
    if (!format.unit.empty()) {
      add_note(notes_, "unit",
               {"The numbers in ", in_quotes(column.name), " were read without their ",
                in_quotes(format.unit), "."});
    }
    for (size_t i = 0; i < format.blanked.size(); ++i) {
      if (const std::string_view mark = trimmed(format.blanked[i]); !mark.empty())
        marks_met_.add(mark);
    }
  }

  void finish_words(size_t j) {
    Column& column = table_.columns[j];
    const ColumnFit& fit = fits_[j];
    if (!is_numeric(j) && fit.code_cells > 0) {
      add_note(notes_, "codes",
               {in_quotes(column.name),
                " has leading zeros or very long digits, so it was read as "
                "labels, not as numbers."});
    } else if (!is_numeric(j) && fit.first_stray != kNoCode) {
      add_note(notes_, "mixed_column",
               {cite(column, fit.first_stray),
                ", so that column was read as labels, though most "
                "of its cells are numbers or dates."});
    }
    const std::optional<ColumnType> type =
        column.doubt.empty() ? hints_[j].stated_type() : ColumnType::kText;
    type_words(column, table_.rows, type, hints_[j].saved_labels, table_.origin.marks, notes_);
  }

  void note_file() {
    if (comma_decimals_ && !dialect_.decimal) {
      add_note(notes_, "decimal_comma", {"Numbers such as 2,5 were read with a decimal comma."});
    }
    if (marks_met_.size() > 0) {
      add_note(notes_, "missing_marks",
               {"Among numbers and dates, these cells were read as missing: ",
                listed(marks_met_.words()), "."});
    }
  }

  Table& table_;
  std::span<ColumnHint> hints_;
  const Dialect& dialect_;
  Notes& notes_;
  std::vector<ColumnFit> fits_;
  /// `ColumnFit::sure` over all number columns, and over all date columns.
  std::array<std::array<bool, 2>, 2> sure_in_file_{};
  bool comma_decimals_ = false;
  Dictionary marks_met_;
};

}  // namespace

Task<bool> type_columns(Table& table, std::span<ColumnHint> hints, const Dialect& dialect,
                        Notes& notes) {
  Typist typist(table, hints, dialect, notes);
  co_return co_await typist.run();
}

}  // namespace granulearn
