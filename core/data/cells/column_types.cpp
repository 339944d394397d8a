#include "data/cells/column_types.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "data/cell_loops.hpp"
#include "data/cells/column_fit.hpp"
#include "data/cells/column_report.hpp"
#include "data/cells/column_sense.hpp"
#include "data/cells/column_words.hpp"
#include "data/file/scanner.hpp"

namespace granulearn {
namespace {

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

/// What a sheet's cell formats, or the model that the file is read for, say about a column.
Format known_format(const ColumnHint& hint, ColumnType type) {
  Format format;
  if (type == ColumnType::kNumber && (hint.traits & kHours) != 0) format.unit = kClock;
  if (type == ColumnType::kNumber && (hint.traits & kPercentages) != 0) format.unit = "%";
  if (const Format* saved = hint.saved_format) {
    format.flagged = saved->flagged;
    format.last_year = saved->last_year;
    format.missing_code = saved->missing_code;
    if (type == ColumnType::kNumber && saved->unit == kClock) {
      format.unit = kClock;
      format.way = saved->way;
    }
  }
  return format;
}

class Typist {
 public:
  Typist(Table& table, std::span<ColumnHint> hints, const Dialect& dialect)
      : table_(table), hints_(hints), dialect_(dialect) {}

  Task<bool> run(Notes& notes) {
    const size_t count = hints_.size();
    for (size_t j = 0; j < count; ++j) {
      fits_.push_back(co_await choose(j).during(share_of(j, count), share_of(j + 1, count)));
      co_await Progress{0};
    }
    weigh_file();
    bool ready = true;
    for (size_t j = 0; j < count; ++j) {
      if (!needs_text(j)) continue;
      hints_[j].as_text = true;
      ready = false;
    }
    if (!ready) co_return false;
    for (size_t j = 0; j < count; ++j) {
      if (!is_numeric(j) || !finish_numeric(j)) finish_words(j);
      fits_[j] = {};
      co_await Progress{1};
    }
    notes_.move_to(notes);
    if (comma_decimals_ && !dialect_.decimal) {
      add_note(notes, "decimal_comma", {"Numbers such as 2,5 were read with a decimal comma."},
               {.option = "decimal"});
    }
    co_return true;
  }

 private:
  [[nodiscard]] bool from_file() const { return table_.origin.kind <= Origin::Kind::kNoHeader; }
  [[nodiscard]] bool is_numeric(size_t j) const { return fits_[j].type != ColumnType::kCategory; }
  [[nodiscard]] bool is_date(size_t j) const { return fits_[j].type == ColumnType::kDate; }
  [[nodiscard]] std::optional<Way> option_for(ColumnType type) const {
    return type == ColumnType::kDate ? dialect_.date_order : dialect_.decimal;
  }
  [[nodiscard]] ColumnReport report(size_t j) {
    return {.column = table_.columns[j], .fit = fits_[j], .lines = dialect_.lines, .notes = notes_};
  }
  [[nodiscard]] bool is_ambiguous_with(size_t j, char mark) const {
    const std::int32_t level = fits_[j].first_ambiguous;
    return level != kNoCode && table_.columns[j].levels[level].find(mark) != std::string_view::npos;
  }

  /// The column's fit as numbers or dates; its type is `kCategory` if it is neither.
  Task<ColumnFit> choose(size_t j) {
    Column& column = table_.columns[j];
    const ColumnHint& hint = hints_[j];
    const std::optional<ColumnType> stated = hint.stated_type();
    if (!from_file()) spell_infinities(column, table_.rows);
    const std::vector<size_t> counts = count_codes(column.codes, column.levels.size());
    ColumnFit words{.type = ColumnType::kCategory};
    if (!stated && column.numbers.empty()) words.first_label = version_in(column, counts);
    for (const ColumnType type : {ColumnType::kNumber, ColumnType::kDate}) {
      if (stated.value_or(type) != type || words.first_label != kNoCode) continue;
      Format known = known_format(hint, type);
      ColumnFit fit;
      // Once more, if the years prove to be of another century.
      for (bool again = true; again;) {
        fit = co_await fit_column(column, counts, type, known, option_for(type),
                                  table_.origin.marks, stated.has_value());
        if (hint.saved_format != nullptr || fit.short_years.none()) break;
        again = known.last_year == kLastYear && last_year_for(fit.short_years) != kLastYear;
        known.last_year = last_year_for(fit.short_years);
      }
      const bool blank = fit.cells + fit.stray_cells == 0 && fit.format.blanked.size() == 0;
      if (stated || blank || is_convincing(fit, column)) {
        if ((hint.traits & kSureMark) != 0) ++fit.sure[static_cast<size_t>(dialect_.scanned)];
        fit.may_be_lists = !stated && type == ColumnType::kNumber && fit.sure[0] == 0 &&
                           fit.sure[1] > 0 && !dialect_.decimal && holds_lists(column, counts);
        co_return fit;
      }
      if (fit.cells > fit.stray_cells) {
        words.first_stray = fit.first_stray;
        words.first_label = fit.first_label;
      }
    }
    co_return words;
  }

  /// Sees how the columns that leave no doubt are written.
  void weigh_file() {
    for (const size_t way : {0, 1}) {
      for (size_t j = 0; j < fits_.size(); ++j) {
        // Among decimal points, `1,3` is two answers to one question.
        if (way == 1 && fits_[j].may_be_lists && sure_in_file_[0][0] && dialect_.delimiter != ';') {
          const Column& column = table_.columns[j];
          const auto list = std::ranges::find_if(column.codes, [&](std::int32_t code) {
            return code != kNoCode && column.levels[code].find(',') != std::string_view::npos;
          });
          fits_[j] = {.type = ColumnType::kCategory, .first_label = *list};
        }
        sure_in_file_[is_date(j) ? 1 : 0][way] |= fits_[j].sure[way] > 0;
      }
    }
  }

  /// How column `j` is written, as far as the options, the cells or the model tell.
  [[nodiscard]] Way known_way(size_t j) const {
    const ColumnFit& fit = fits_[j];
    if (fit.format.unit == kClock) return fit.format.way;
    if (const std::optional<Way> option = option_for(fit.type)) return *option;
    if (fit.sure[0] + fit.sure[1] > 0) return fit.way();
    const auto [first, second] = sure_in_file_[is_date(j) ? 1 : 0];
    const Way in_file = first == second ? Way::kUnknown : (first ? Way::kFirst : Way::kSecond);
    // Between commas, `1,2` in one column is too often a list to make `1.234` in another 1234.
    const bool doubtful = !is_date(j) && in_file == Way::kSecond && dialect_.delimiter == ',';
    if (in_file != Way::kUnknown && !doubtful) return in_file;
    return hints_[j].saved_format != nullptr ? hints_[j].saved_format->way : Way::kUnknown;
  }

  /// The known way, or else the usual one where that is safe.
  [[nodiscard]] Way way_of(size_t j) const {
    const ColumnFit& fit = fits_[j];
    const Way known = known_way(j);
    if (known != Way::kUnknown || fit.sure[1] > 0) return known;
    // Those who part a date with points put the day first.
    if (is_date(j)) {
      const bool dotted =
          is_ambiguous_with(j, '.') && !is_ambiguous_with(j, '/') && !is_ambiguous_with(j, '-');
      return dotted ? Way::kFirst : known;
    }
    const auto [points, commas] = sure_in_file_[0];
    const bool has_comma = is_ambiguous_with(j, ',');
    // Semicolons are what a decimal comma makes necessary.
    if (dialect_.delimiter == ';') return has_comma && !points ? Way::kSecond : known;
    const bool safe = has_comma ? dialect_.delimiter == ',' && !commas
                                : !is_currency(fit.format.unit) && (points || !commas);
    return safe ? Way::kFirst : Way::kUnknown;
  }

  [[nodiscard]] bool needs_text(size_t j) const {
    const Column& column = table_.columns[j];
    const ColumnFit& fit = fits_[j];
    const unsigned traits = hints_[j].traits;
    if (!from_file() || column.numbers.empty()) return false;
    if (fit.type != column.type) return true;
    if (dialect_.typed) return false;
    const unsigned marked =
        option_for(ColumnType::kNumber) ? kSureMark | kDoubtfulMark : kDoubtfulMark;
    // With both marks in one column, it takes the text to count which is the slip.
    const bool doubted = fit.first_ambiguous != kNoCode && fit.sure[0] > 0 && fit.sure[1] > 0;
    // One decimal in some cells, and a last zero in others: see `version_in`.
    const bool uneven = (traits & kOneDecimal) != 0 && (traits & kRespelt) != 0 &&
                        dialect_.scanned == Way::kFirst && !hints_[j].stated_type() &&
                        count_distinct(column.numbers, kMostVersions) < kMostVersions;
    return doubted || uneven || ((traits & marked) != 0 && way_of(j) != dialect_.scanned);
  }

  /// Reports a column that has cells with two readings. False if nothing settles which is right.
  bool settle(size_t j, Way way) {
    const std::int32_t level = fits_[j].first_ambiguous;
    if (level == kNoCode || fits_[j].way() != Way::kUnknown) return true;
    const ColumnReport told = report(j);
    const Subject subject{
        .option = is_date(j) ? "dateOrder" : "decimal",
        .advice = is_date(j)
                      ? R"(Set "dateOrder" to "day-first" or "month-first" to say which is meant.)"
                      : R"(Set "decimal" to "." or "," to say which is meant.)"};
    if (way == Way::kUnknown) {
      const std::string problem =
          concat({told.cite(level), ", which could be ", told.shown(level, Way::kFirst), " or ",
                  told.shown(level, Way::kSecond), "."});
      if (from_file() && !hints_[j].unused)
        fail(Code::kAmbiguousData, {problem}, told.at(level, subject));
      table_.columns[j].doubt = message_of({problem}, subject);
      return false;
    }
    if (is_date(j) || way == Way::kSecond || is_ambiguous_with(j, ',')) {
      told.note("two_readings", level,
                {", which has two readings and was read as ", told.shown(level, way), "."},
                subject);
    }
    return true;
  }

  /// Strays become missing, unless they show that a type which was asked for is wrong.
  void require_type(size_t j) {
    const ColumnFit& fit = fits_[j];
    const ColumnHint& hint = hints_[j];
    const bool refused =
        hint.type ? is_date(j) && fit.stray_cells > fit.cells && !hint.unused
                  : hint.saved_type && !hint.saved_strays && 2 * fit.stray_cells > fit.cells;
    if (!refused || fit.first_stray == kNoCode) return;
    const ColumnReport told = report(j);
    fail(Code::kInvalidData,
         {told.cite(fit.first_stray), ", which is not a ",
          kColumnTypes[static_cast<size_t>(fit.type)],
          hint.type ? " such as 2024-01-31" : " as the model needs",
          ". Correct it, or leave it empty."},
         told.at(fit.first_stray, {.option = hint.type ? "types" : ""}));
  }

  bool finish_numeric(size_t j) {
    Column& column = table_.columns[j];
    const ColumnFit& fit = fits_[j];
    const Way way = way_of(j);
    if (!settle(j, way)) return false;
    require_type(j);
    column.type = fit.type;
    column.format = fit.format;
    column.format.way = known_way(j);
    if (fit.first_ambiguous != kNoCode || (hints_[j].traits & kDoubtfulMark) != 0) {
      column.format.guessed = column.format.way == Way::kUnknown;
      column.format.way = way;
    }
    column.format.respelt |= (hints_[j].traits & kRespelt) != 0;
    comma_decimals_ |= !is_date(j) && fit.sure[1] > 0;
    report(j).note_values(column.format);
    note_marks(column, notes_);

    column.numbers.resize(table_.rows, kMissing);
    decode(column.codes, fit.read(way), column.numbers);
    blank_missing_codes(j);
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

  void blank_missing_codes(size_t j) {
    Column& column = table_.columns[j];
    const Marks& marks = table_.origin.marks;
    double& code = column.format.missing_code;
    if (marks.has_numbers()) {
      for (double& number : column.numbers) number = marks.contains(number) ? kMissing : number;
    }
    // What the model learned as a value stays one.
    if (from_file() && marks.is_usual() && !is_date(j) && hints_[j].saved_format == nullptr) {
      code = missing_code_of(column.numbers,
                             column.codes.empty() ? fits_[j].plain : extent_of(column.numbers));
    }
    const size_t count = std::isnan(code) ? 0 : blank_out(column.numbers, code);
    if (count == 0) return;
    notes_.add("missing_code",
               {"In ", in_quotes(column.name), ", ", code,
                " lies far from the other numbers, and was read as a code for a missing value in ",
                count, count == 1 ? " row." : " rows."},
               {.option = "missing",
                .column = column.name,
                .advice = R"(If it is real, set the option "missing".)"},
               number_text(code));
  }

  void finish_words(size_t j) {
    Column& column = table_.columns[j];
    if (!is_numeric(j)) report(j).note_labels();
    const std::optional<ColumnType> type =
        column.doubt.empty() ? hints_[j].stated_type() : ColumnType::kText;
    type_words(column, table_.rows, type, hints_[j].saved_labels, table_.origin.marks, notes_);
  }

  Table& table_;
  std::span<ColumnHint> hints_;
  const Dialect& dialect_;
  ColumnNotes notes_;
  std::vector<ColumnFit> fits_;
  /// `ColumnFit::sure` over all number columns, and over all date columns.
  std::array<std::array<bool, 2>, 2> sure_in_file_{};
  bool comma_decimals_ = false;
};

}  // namespace

Task<bool> type_columns(Table& table, std::span<ColumnHint> hints, const Dialect& dialect,
                        Notes& notes) {
  Typist typist(table, hints, dialect);
  co_return co_await typist.run(notes);
}

}  // namespace granulearn
