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

  void read_categories(std::vector<double>& out) const {
    if (!column_.raw) require_labels_kept();
    Column spelt;
    if (!column_.numbers.empty()) {
      spelt = column_;
      spelt.spell_numbers(rows_);
    }
    const Column& words = column_.numbers.empty() ? column_ : spelt;
    const std::vector<size_t> counts = count_codes(words.codes, words.levels.size());
    std::vector<double> values(counts.size());
    for (size_t level = 0; level < counts.size(); ++level) {
      if (counts[level] == 0) continue;
      if (words.form(level) == Form::kObject) refuse(level, "a category");
      const std::int32_t code = feature_.labels.find(words.levels[level]);
      values[level] = code != kNoCode ? code : kUnseen;
      if (code == kNoCode && marks_.among_categories(words.levels[level])) values[level] = kMissing;
    }
    out.assign(rows_, kMissing);
    decode(words.codes, values, out);
  }

  const double* read_values(std::vector<double>& out) const {
    const Extent extent = extent_of(column_.numbers);
    if (extent.count > 0) require_same_reading();
    const bool sound = extent.count == 0 || (is_sound(extent.low) && is_sound(extent.high));
    const bool has_words = !column_.is_numeric() && !column_.codes.empty();
    if (sound && !has_words && !marks_.has_numbers() && !column_.numbers.empty()) {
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
      if (std::isnan(out[i]) || (is_sound(out[i]) && !marks_.contains(out[i]))) continue;
      if (!feature_.format.strays && !marks_.contains(out[i])) {
        refuse_cell(i, number_text(out[i]), is_date() ? "a date" : "a finite number");
      }
      out[i] = kMissing;
    }
    return out.data();
  }

 private:
  [[nodiscard]] bool is_date() const { return feature_.kind == InputKind::kDate; }
  [[nodiscard]] bool is_sound(double value) const {
    return is_date() ? granulearn::is_date(value) : std::isfinite(value);
  }

  [[noreturn]] void refuse_cell(size_t row, std::string_view cell, std::string_view needed,
                                Code code = Code::kInvalidData) const {
    fail(code, {"Row ", row + 1, " of ", in_quotes(column_.name), " holds ", cell,
                ", where the model needs ", needed, ". Correct it, or leave it empty (null)."});
  }

  [[noreturn]] void refuse(size_t level, std::string_view needed,
                           Code code = Code::kInvalidData) const {
    const auto cell = std::ranges::find(column_.codes, static_cast<std::int32_t>(level));
    const std::string_view text = column_.levels[level];
    refuse_cell(cell - column_.codes.begin(),
                column_.form(level) == Form::kString ? in_quotes(text) : text, needed, code);
  }

  void refuse_typing_if(bool lost, std::string_view what) const {
    if (!lost) return;
    fail(Code::kInvalidData,
         {"The column ", in_quotes(column_.name), " was read differently than for training: ", what,
          ". Read the file with readTable(source, { like: model })."});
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
    const Format& format = column_.format;
    refuse_typing_if(format.guessed && feature_.format.way == Way::kSecond,
                     "its decimal mark differs");
    if (!unit_fits(format.unit)) {
      fail(Code::kInvalidData,
           {"The numbers in ", in_quotes(column_.name), " are in ", in_quotes(format.unit),
            ", unlike those that the model learned from. Convert them."});
    }
  }

  [[nodiscard]] bool unit_fits(std::string_view unit) const {
    const std::string& saved = feature_.format.unit;
    return unit.empty() || unit == saved || (saved.empty() && is_currency(unit));
  }

  [[nodiscard]] double read_word(size_t level) const {
    const std::string_view text = column_.levels[level];
    if (column_.form(level) == Form::kBoolean && !is_date()) return text == "true" ? 1 : 0;
    const Written written = is_date() ? parse_date(text) : parse_number(text);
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

void Feature::persist(Archive& archive) {
  archive(name, source, kind, open, format, labels);
  archive.require(kind <= InputKind::kDate && labels.size() <= kMaxLevels &&
                  (labels.size() == 0 || (kind == InputKind::kCategory && !open)) &&
                  (!open || kind == InputKind::kCategory));
}

InputKind kind_of(ColumnType type) {
  if (type == ColumnType::kNumber) return InputKind::kNumber;
  return type == ColumnType::kDate ? InputKind::kDate : InputKind::kCategory;
}

}  // namespace granulearn
