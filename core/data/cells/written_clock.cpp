#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "data/cells/written.hpp"

namespace granulearn {
namespace {

constexpr double kHour = 3600;

/// Digits, and with `fraction` their decimals too. NaN if there are none.
double take_amount(std::string_view& text, bool fraction) {
  std::string plain(take_digits(text));
  if (plain.empty() || plain.size() > 9) return kMissing;
  if (fraction && text.size() > 1 && (text[0] == '.' || text[0] == ',') && is_digit(text[1])) {
    text.remove_prefix(1);
    (plain += '.') += take_digits(text);
  }
  return parse_plain(plain);
}

/// A colon and two digits below 60.
double take_sixtieths(std::string_view& text) {
  const bool paired = skip(text, ":") && text.size() >= 2 && is_digit(text[1]) && text[0] < '6' &&
                      (text.size() == 2 || !is_digit(text[2]));
  return paired ? take_amount(text, true) : kMissing;
}

/// How many seconds the word at the start of `text` stands for; NaN if it names no span of time.
double take_unit(std::string_view& text) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"|d|day|days|", "|h|hr|hrs|hour|hours|", "|m|min|mins|minute|minutes|",
       "|s|sec|secs|second|seconds|"});
  static constexpr auto kSeconds = std::to_array({24 * kHour, kHour, 60.0, 1.0});
  std::string word = take_letters(text);
  if (word == "dt") word = "d";  // ISO 8601: P1DT2H.
  for (size_t i = 0; i < kWords.size(); ++i) {
    if (is_among(word, kWords[i])) return kSeconds[i];
  }
  return kMissing;
}

/// The seconds in the rest of a clock that starts with `first`, read each way.
std::array<double, 2> read_clock(double first, std::string_view text) {
  std::array<double, 2> seconds{first * kHour, first * kHour};
  const bool has_colon = text.starts_with(':');
  if (has_colon) {
    const size_t length = text.size();
    const double second = take_sixtieths(text);
    if (text.starts_with(':')) {
      seconds.fill((first * kHour) + (second * 60) + take_sixtieths(text));
    } else {
      // Only seconds have decimals.
      seconds = {length - text.size() > 3 ? kMissing : (first * kHour) + (second * 60),
                 (first * 60) + second};
    }
  }
  std::string suffix = folded(text);
  std::erase(suffix, '.');
  if ((suffix == "am" || suffix == "pm") && first <= 12) {
    seconds.fill(seconds[0] + (((suffix == "pm" ? 12 : 0) - (first == 12 ? 12 : 0)) * kHour));
  } else if (!has_colon || !is_among(suffix, "||h|uhr|z|")) {
    seconds.fill(kMissing);
  }
  return seconds;
}

}  // namespace

Written parse_clock(std::string_view text) {
  text = trimmed(text);
  // 18.00.00, as Italian and Nordic programs write it.
  if (text.size() == 8 && text[2] == '.' && text[5] == '.' && text < "24") {
    return parse_clock(concat({text.substr(0, 2), ":", text.substr(3, 2), ":", text.substr(6)}));
  }
  const double sign = skip(text, "-") ? -1 : 1;
  // Without its T, an ISO duration's M is months.
  const bool is_iso =
      skip(text, "PT") || (text.find('D') != std::string_view::npos && skip(text, "P"));
  // 2D and 14H name things.
  if (!is_iso && text.size() > 1 && is_upper(text.back()) && text.back() != 'Z' &&
      is_digit(text[text.size() - 2]))
    return {};
  std::array<double, 2> seconds{kMissing, kMissing};
  double before = 0;
  for (double last_unit = HUGE_VAL; !text.empty();) {
    const double amount = take_amount(text, true);
    if (std::isnan(amount)) return {};
    const std::string_view rest = text;
    skip_space(text);
    const double unit = take_unit(text);
    if (std::isnan(unit) || unit >= last_unit) {
      seconds = read_clock(amount, rest);
      if (before > 0) seconds.fill(before + seconds[0]);
      break;
    }
    last_unit = unit;
    before += amount * unit;
    seconds.fill(before);
    skip(text, ",");
    skip_space(text);
  }
  return {.values = {sign * seconds[0] / kHour, sign * seconds[1] / kHour},
          .unit = kClock,
          .respelt = true};
}

std::string clock_text(double hours) {
  const double milliseconds = std::round(std::abs(hours) * kHour * 1000);
  const double minutes = std::floor(milliseconds / 60'000);
  const double whole_hours = std::floor(minutes / 60);
  const auto padded = [](double part) { return concat({part < 10 ? "0" : "", part}); };
  std::string out = concat(
      {hours < 0 ? "-" : "", padded(whole_hours), ":", padded(minutes - (60 * whole_hours))});
  const double seconds = (milliseconds - (minutes * 60'000)) / 1000;
  return seconds > 0 ? concat({out, ":", padded(seconds)}) : out;
}

}  // namespace granulearn
