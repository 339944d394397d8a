#include "data/schema/feature.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "data/cell_loops.hpp"

namespace granulearn {
namespace {

class Reader {
 public:
  Reader(const Feature& feature, const Column& column, size_t rows, const Marks& marks)
      : feature_(feature), column_(column), rows_(rows), marks_(marks) {}

  void require_words() const {
    if (!column_.raw && feature_.kind == InputKind::kCategory) require_labels_kept();
    for (size_t level = 0; level < column_.forms.size(); ++level) {
      if (column_.forms[level] == Form::kObject && row_of(level) < rows_) refuse(level, "a word");
    }
  }

  void read_categories(std::vector<double>& out) const {
    read_levels(out, [&](std::string_view text) -> double {
      const std::int32_t code = feature_.labels.find(text);
      if (code != kNoCode) return code;
      return marks_.among_categories(text) ? kMissing : kUnseen;
    });
  }

  void read_texts(std::vector<double>& out, Strings& texts) const {
    read_levels(out, [&](std::string_view text) {
      if (marks_.among_categories(text)) return kMissing;
      texts.push_back(text);
      return static_cast<double>(texts.size() - 1);
    });
  }

  const double* read_values(std::vector<double>& out) const {
    const Extent extent = extent_of(column_.numbers);
    if (extent.count > 0) require_same_reading();
    const bool sound = extent.count == 0 || (is_sound(extent.low) && is_sound(extent.high));
    const bool has_words = !column_.is_numeric() && !column_.codes.empty();
    if (sound && !has_words && !marks_.has_numbers() && std::isnan(feature_.format.missing_code) &&
        !column_.numbers.empty()) {
      return column_.numbers.data();
    }
    out = column_.numbers;
    out.resize(rows_, kMissing);
    if (has_words) {
      const std::vector<size_t> counts = count_codes(column_.codes, column_.levels.size());
      std::vector<double> values(counts.size());
      for (size_t level = 0; level < counts.size(); ++level) {
        if (counts[level] > 0) values[level] = read_word(level);
      }
      decode(column_.codes, values, out);
    }
    for (size_t i = 0; i < rows_; ++i) {
      if (out[i] == feature_.format.missing_code) out[i] = kMissing;
      if (std::isnan(out[i]) || (is_sound(out[i]) && !marks_.contains(out[i]))) continue;
      if (!feature_.format.strays && !marks_.contains(out[i])) {
        refuse_cell(i, number_text(out[i]), is_date() ? "a date" : "a finite number");
      }
      out[i] = kMissing;
    }
    return out.data();
  }

 private:
  /// Sets each cell to `value_of` its text, which is asked once for each distinct one.
  void read_levels(std::vector<double>& out, auto&& value_of) const {
    require_words();
    Column copy;
    const Column& words = as_words(column_, rows_, copy);
    std::vector<double> values(words.levels.size());
    const std::vector<size_t> counts = count_codes(words.codes, values.size());
    for (size_t level = 0; level < counts.size(); ++level) {
      if (counts[level] > 0) values[level] = value_of(words.levels[level]);
    }
    out.assign(rows_, kMissing);
    decode(words.codes, values, out);
  }

  /// `Date.now() / 1000` would be read as a day in January 1970.
  void refuse_seconds() const {
    // As milliseconds this is 1973, and as seconds the year 5138.
    constexpr double kLeastMilliseconds = 1e11;
    for (size_t i = 0; i < column_.numbers.size(); ++i) {
      if (!(std::abs(column_.numbers[i]) < kLeastMilliseconds)) continue;
      if (marks_.contains(column_.numbers[i])) continue;
      refuse_cell(i, number_text(column_.numbers[i]),
                  "a date: a Date, an ISO date, or milliseconds (not seconds) since 1970");
    }
  }

  [[nodiscard]] bool is_date() const { return feature_.kind == InputKind::kDate; }
  [[nodiscard]] bool is_sound(double value) const {
    return is_date() ? granulearn::is_date(value) : std::isfinite(value);
  }

  [[noreturn]] void refuse_cell(size_t row, std::string_view cell, std::string_view needed,
                                Code code = Code::kInvalidData) const {
    fail(code,
         {"Row ", row + 1, " of ", in_quotes(column_.name), " holds ", cell,
          ", where the model needs ", needed, ". Correct it, or leave it empty (null)."},
         {.column = column_.name, .row = row + 1});
  }

  [[nodiscard]] size_t row_of(size_t level) const {
    return std::ranges::find(column_.codes, static_cast<std::int32_t>(level)) -
           column_.codes.begin();
  }

  [[noreturn]] void refuse(size_t level, std::string_view needed,
                           Code code = Code::kInvalidData) const {
    const std::string_view text = column_.levels[level];
    refuse_cell(row_of(level), column_.form(level) == Form::kString ? in_quotes(text) : text,
                needed, code);
  }

  void refuse_typing_if(bool lost, std::string_view what) const {
    if (!lost) return;
    fail(Code::kInvalidData,
         {"The column ", in_quotes(column_.name), " was read differently than for training: ", what,
          "."},
         {.option = "like",
          .column = column_.name,
          .advice = "Read the file with readTable(source, { like: model })."});
  }

  void require_labels_kept() const {
    const Format& format = column_.format;
    for (size_t i = 0; i < format.blanked.size(); ++i) {
      refuse_typing_if(feature_.labels.find(format.blanked[i]) != kNoCode,
                       "one of the model's categories became a missing cell");
    }
    if (!column_.is_numeric() || !column_.codes.empty() || feature_.open) return;
    const bool dates = column_.type == ColumnType::kDate;
    const auto is_lost = [&](const Value& label) {
      if (!label.is<std::string>()) return false;
      const Written date = parse_date(label.as<std::string>());
      if (dates && date.is_value()) return label != Value(date_text(date.value(Way::kFirst)));
      return format.respelt || format.strays;
    };
    refuse_typing_if((dates || format.respelt || format.strays) &&
                         std::ranges::any_of(feature_.labels.values(), is_lost),
                     "its labels became numbers or dates, as 007 becomes 7");
  }

  void require_same_reading() const {
    const bool holds_dates = column_.type == ColumnType::kDate;
    // In objects, a number may stand for a date, as `Date.now()` does.
    if (holds_dates != is_date() && (holds_dates || !column_.raw)) {
      const auto cell =
          std::ranges::find_if(column_.numbers, [](double x) { return !std::isnan(x); });
      refuse_cell(cell - column_.numbers.begin(), holds_dates ? "a date" : number_text(*cell),
                  is_date() ? "a date" : "a number");
    }
    if (is_date() && !holds_dates) refuse_seconds();
    const Format& format = column_.format;
    refuse_typing_if(format.guessed && feature_.format.way == Way::kSecond,
                     "its decimal mark differs");
    if (!unit_fits(format.unit)) {
      fail(Code::kInvalidData,
           {"The numbers in ", in_quotes(column_.name), " are in ", in_quotes(format.unit),
            ", unlike those that the model learned from. Convert them."},
           {.column = column_.name});
    }
  }

  [[nodiscard]] bool unit_fits(std::string_view unit) const {
    const std::string& saved = feature_.format.unit;
    return unit.empty() || unit == saved || (saved.empty() && is_currency(unit));
  }

  [[nodiscard]] double read_word(size_t level) const {
    const std::string_view text = column_.levels[level];
    if (column_.form(level) == Form::kBoolean && !is_date()) return text == "true" ? 1 : 0;
    const Written written =
        parse_cell(text, is_date() ? ColumnType::kDate : ColumnType::kNumber, feature_.format);
    if (!written.is_value() || !unit_fits(written.unit)) {
      if (feature_.format.strays || marks_.among_numbers(text) || Marks().among_numbers(text))
        return kMissing;
      refuse(level, is_date() ? "a date" : "a number");
    }
    const Way way = feature_.format.way;
    // A form gives 1.234 with a decimal point even where the training file had commas.
    const bool doubtful = is_date()
                              ? way == Way::kUnknown
                              : way == Way::kSecond && text.find('.') != std::string_view::npos;
    if (written.is_ambiguous() && doubtful) {
      refuse(level,
             is_date() ? "a date that has one reading, such as 2024-01-31"
                       : "a number that has one reading",
             Code::kAmbiguousData);
    }
    return written.value(way);
  }

  const Feature& feature_;
  const Column& column_;
  size_t rows_;
  const Marks& marks_;
};

}  // namespace

const double* Feature::read(const Column& column, size_t rows, const Marks& marks,
                            std::vector<double>& buffer) const {
  const Reader reader(*this, column, rows, marks);
  if (kind != InputKind::kCategory) return reader.read_values(buffer);
  reader.read_categories(buffer);
  return buffer.data();
}

const double* Feature::read_text(const Column& column, size_t rows, const Marks& marks,
                                 std::vector<double>& buffer, Strings& texts) const {
  Reader(*this, column, rows, marks).read_texts(buffer, texts);
  return buffer.data();
}

void Feature::require_words(const Column& column, size_t rows) const {
  Reader(*this, column, rows, Marks()).require_words();
}

void Feature::persist(Archive& archive) {
  archive(name, source, kind, open, format, labels, retired);
  archive.require(kind <= InputKind::kText && labels.size() <= kMaxLevels &&
                  (labels.size() == 0 || (kind == InputKind::kCategory && !open)) &&
                  (!open || kind == InputKind::kCategory));
}

const Column& as_words(const Column& column, size_t rows, Column& copy) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): sparing the copy is the point.
  if (column.numbers.empty()) return column;
  copy = column;
  copy.spell_numbers(rows);
  return copy;
}

InputKind kind_of(ColumnType type) {
  if (type == ColumnType::kNumber) return InputKind::kNumber;
  return type == ColumnType::kDate ? InputKind::kDate : InputKind::kCategory;
}

}  // namespace granulearn
