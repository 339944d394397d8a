#include <chrono>

#include "base/inputs.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "data/cells/written.hpp"

namespace granulearn {
namespace {

constexpr double kMinute = 60'000;

/// A run of digits, or a month's name.
struct Part {
  int value = 0;
  size_t digits = 0;

  [[nodiscard]] bool is_short() const { return digits == 1 || digits == 2; }
  [[nodiscard]] bool is_name() const { return digits == 0 && value > 0; }
};

Part take_number(std::string_view& text) {
  Part part;
  for (; !text.empty() && is_digit(text[0]) && part.digits < 9; text.remove_prefix(1)) {
    part.value = (part.value * 10) + (text[0] - '0');
    ++part.digits;
  }
  return part;
}

Part take_part(std::string_view& text) {
  static constexpr auto kMonths = std::to_array<std::string_view>(
      {"january", "february", "march", "april", "may", "june", "july", "august", "september",
       "october", "november", "december"});
  if (text.empty() || !is_letter(text[0])) return take_number(text);
  const std::string name = take_letters(text);
  for (size_t i = 0; i < kMonths.size() && name.size() >= 3; ++i) {
    if (kMonths[i].starts_with(name)) return {.value = static_cast<int>(i) + 1};
  }
  return {};
}

/// The mark between two parts, or 0.
char take_separator(std::string_view& text) {
  if (skip(text, ", ") || skip(text, ". ") || skip_space(text)) return ' ';
  if (text.empty() || (text[0] != '-' && text[0] != '/' && text[0] != '.')) return 0;
  const char mark = text[0];
  text.remove_prefix(1);
  return mark;
}

double midnight(Part year, Part month, Part day) {
  namespace chrono = std::chrono;
  if (year.digits != 4 || month.digits > 2 || !day.is_short()) return kMissing;
  const auto date = chrono::year(year.value) / month.value / day.value;
  return date.ok() ? chrono::sys_days(date).time_since_epoch().count() * kDay : kMissing;
}

/// How far ahead of UTC the zone is; NaN if `text` is neither a zone nor empty.
double zone_offset(std::string_view text) {
  skip_space(text);
  static_cast<void>(skip(text, "Z") || skip(text, "UTC") || skip(text, "GMT"));
  if (text.empty()) return 0;
  const double sign = skip(text, "-") ? -1 : (skip(text, "+") ? 1 : kMissing);
  const Part first = take_number(text);
  const int minutes = first.digits == 4 ? (first.value / 100 * 60) + (first.value % 100)
                                        : (first.value % 100 * 60) +
                                              (skip(text, ":") ? take_number(text).value : 0);
  return text.empty() && first.digits > 0 && minutes < 24 * 60 ? sign * minutes * kMinute
                                                               : kMissing;
}

/// What follows a date, as milliseconds since its midnight; NaN if that is neither a time nor
/// empty.
double time_of_day(std::string_view text) {
  if (text.empty()) return 0;
  if (!skip(text, "T") && take_separator(text) != ' ') return kMissing;
  Part hour = take_number(text);
  if (!hour.is_short() || !skip(text, ":")) return kMissing;
  const Part minute = take_number(text);
  const int second = skip(text, ":") ? take_number(text).value : 0;
  double fraction = 0;
  if (skip(text, ".") || skip(text, ",")) {
    const Part part = take_number(text);
    fraction = part.value * 1000.0;
    for (size_t i = 0; i < part.digits; ++i) fraction /= 10;
  }
  std::string_view rest = text;
  skip_space(rest);
  if (const std::string half = take_letters(rest); half == "am" || half == "pm") {
    hour.value = (hour.value % 12) + (half == "pm" ? 12 : 0);
    text = rest;
  }
  if (hour.value > 24 || minute.digits != 2 || minute.value > 59 || second > 60) return kMissing;
  return (((hour.value * 60) + minute.value) * kMinute) + (second * 1000.0) + std::floor(fraction) -
         zone_offset(text);
}

void append_digits(std::string& out, const char* before, int value, int unit) {
  out += before;
  for (; unit > 0; unit /= 10) out += static_cast<char>('0' + (value / unit % 10));
}

}  // namespace

std::string take_letters(std::string_view& text) {
  std::string letters;
  for (; !text.empty() && is_letter(text[0]); text.remove_prefix(1)) letters += to_lower(text[0]);
  return letters;
}

Written parse_date(std::string_view text, std::int32_t last_year) {
  constexpr Part kFirstDay{.value = 1, .digits = 1};
  text = trimmed(text);
  const Part a = take_part(text);
  const char mark = take_separator(text);
  const Part b = take_part(text);
  if (mark == 0) return {};
  const bool named = a.is_name() || b.is_name();
  std::array<double, 2> days{kMissing, kMissing};
  int short_year = -1;
  if (text.empty()) {  // A month: 2024-01, Jan 2024.
    if (a.digits == 4 && b.digits == 2 && mark == '-') days.fill(midnight(a, b, kFirstDay));
    if (a.is_name() && b.digits == 4) days.fill(midnight(b, a, kFirstDay));
  } else if (const char again = take_separator(text); named || (again == mark && mark != ' ')) {
    Part c = take_number(text);
    const size_t year_digits = c.digits;
    if (a.digits != 4 && c.digits == 2) {
      short_year = c.value;
      c = {.value = last_year - ((last_year - c.value) % 100), .digits = 4};
    }
    if (a.digits == 4) {
      days.fill(midnight(a, b, c));
    } else if (named) {
      days.fill(a.is_name() ? midnight(c, a, b) : midnight(c, b, a));
    } else if (year_digits == 4 || mark == '/' ||
               a.digits + b.digits == 4) {  // Not version 1.2.10.
      days = {midnight(c, b, a), midnight(c, a, b)};
    }
  }
  const double time = time_of_day(text);
  for (double& day : days) day = is_date(day + time) ? day + time : kMissing;
  return {.values = days, .short_year = short_year};
}

Written parse_stamp(std::string_view text) {
  text = trimmed(text);
  std::string_view rest = text;
  const std::string_view digits = take_digits(rest);
  if (!rest.empty() && rest[0] != '.') return {};
  if (digits.size() == 8 || digits.size() == 14) {
    const auto pair = [&](size_t at) { return digits.size() > at ? digits.substr(at, 2) : "00"; };
    return parse_date(concat({digits.substr(0, 4), "-", pair(4), "-", pair(6), "T", pair(8), ":",
                              pair(10), ":", pair(12)}));
  }
  if (digits.size() == 5) {
    constexpr double kDayOf1970 = 25'569;  // As spreadsheets count days.
    const double time =
        std::round((parse_number(text).values[0] - kDayOf1970) * kDay / 1000) * 1000;
    return {.values = {time, time}};
  }
  // Seconds from 1973 to 2286, or milliseconds. Other digits could be anything.
  if (digits.size() < 9 || digits.size() == 11 || digits.size() > 13) return {};
  const double time = parse_number(text).values[0] * (digits.size() <= 10 ? 1000 : 1);
  return {.values = {time, time}};
}

bool is_date(double milliseconds) {
  return milliseconds >= -719'528 * kDay && milliseconds < 2'932'897 * kDay;
}

std::string date_text(double milliseconds) {
  namespace chrono = std::chrono;
  const double days = std::floor(std::floor(milliseconds) / kDay);
  const chrono::year_month_day date(chrono::sys_days(chrono::days(static_cast<int>(days))));
  const auto time = static_cast<int>(std::floor(milliseconds) - (days * kDay));
  std::string out;
  append_digits(out, "", static_cast<int>(date.year()), 1000);
  append_digits(out, "-", static_cast<int>(static_cast<unsigned>(date.month())), 10);
  append_digits(out, "-", static_cast<int>(static_cast<unsigned>(date.day())), 10);
  if (time == 0) return out;
  append_digits(out, "T", time / 3'600'000, 10);
  append_digits(out, ":", time / 60'000 % 60, 10);
  append_digits(out, ":", time / 1000 % 60, 10);
  append_digits(out, ".", time % 1000, 100);
  return out + 'Z';
}

}  // namespace granulearn
