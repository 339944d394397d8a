#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "data/cells/written.hpp"

namespace granulearn {
namespace {

constexpr auto kCurrencies =
    std::to_array<std::string_view>({"R$", "US$", "$", "€", "£", "¥", "₹", "₩", "₽", "₺"});

std::string_view take_currency(std::string_view& text) {
  for (const std::string_view sign : kCurrencies) {
    if (!skip(text, sign)) continue;
    skip_space(text);
    return sign;
  }
  return {};
}

bool take_minus(std::string_view& text) { return skip(text, "-") || skip(text, "\u2212"); }

/// Appends the groups that follow the first: threes, or twos and a last three as in India.
bool take_groups(std::string_view& text, std::string_view group_mark, std::string& plain) {
  size_t last = 3;
  for (std::string_view rest = text;
       skip(rest, group_mark) || skip(rest, "'") || skip(rest, "\u2019") || skip_space(rest);) {
    const std::string_view group = take_digits(rest);
    if (group.empty()) break;
    last = group.size();
    if (last != 3 && (last != 2 || group_mark != ",")) return false;
    plain += group;
    text = rest;
  }
  return last == 3;
}

void take_exponent(std::string_view& text, std::string& plain) {
  std::string_view rest = text;
  if (!skip(rest, "e") && !skip(rest, "E")) return;
  const bool negative = take_minus(rest);
  if (!negative) skip(rest, "+");
  const std::string_view digits = take_digits(rest);
  if (digits.empty()) return;
  plain += negative ? "e-" : "e";
  plain += digits;
  text = rest;
}

bool is_unit(std::string_view text) {
  constexpr size_t kLongest = 10;
  return text.size() <= kLongest && std::ranges::all_of(text, [](char c) {
           return is_letter(c) || c == '%' || c == '$' || c == '/' || (c & 0x80) != 0;
         });
}

/// Reads an unsigned number and what follows it one way, and records that in `out`.
void read_way(std::string_view text, Way way, double sign, Written& out) {
  constexpr size_t kExactDigits = 15;
  const std::string_view whole = take_digits(text);
  const bool padded = whole.size() > 1 && whole[0] == '0';
  std::string plain(whole);
  if (!whole.empty() && whole.size() <= 3 && whole[0] != '0' &&
      !take_groups(text, way == Way::kFirst ? "," : ".", plain)) {
    return;
  }
  const bool grouped = plain.size() > whole.size();
  const std::string_view fraction =
      skip(text, way == Way::kFirst ? "." : ",") ? take_digits(text) : std::string_view();
  if (plain.empty() && fraction.empty()) return;
  if (!fraction.empty()) (plain += '.') += fraction;
  const size_t before_exponent = plain.size();
  take_exponent(text, plain);
  skip_space(text);
  if (!text.empty() && (!out.unit.empty() && out.unit != text)) return;
  const double value = is_unit(text) ? parse_plain(plain) : kMissing;
  if (!std::isfinite(value)) return;

  out.values[static_cast<size_t>(way)] = sign * value;
  if (!text.empty()) out.unit = text;
  const bool is_whole = fraction.find_first_not_of('0') == std::string_view::npos;
  out.respelt |= padded || grouped || !out.unit.empty() || plain.size() > before_exponent ||
                 (!is_whole && (whole.empty() || fraction.ends_with('0') || way == Way::kSecond));
  out.is_code = plain == whole && out.unit.empty() && sign > 0 &&
                (padded ? whole.size() > 2 : whole.size() > kExactDigits && value >= 0x1p53);
}

/// Takes accountants' signs off both ends of `text`, and says whether they make it negative:
/// `(12.34)`, `$(12.34)`, `(12.34) €`, `2.50-`. The currency, if any, goes into `out`.
bool take_signs(std::string_view& text, Written& out) {
  const auto drop = [&](std::string_view end) {
    if (!text.ends_with(end)) return false;
    text = trimmed(text.substr(0, text.size() - end.size()));
    return true;
  };
  bool opened = skip(text, "(");
  out.respelt = opened || skip(text, "+");
  bool negative = take_minus(text);
  if (text.empty() || !is_digit(text[0])) out.unit = take_currency(text);
  opened = opened || skip(text, "(");
  negative = negative || take_minus(text);
  bool closed = opened && drop(")");
  for (size_t i = 0; i < kCurrencies.size() && out.unit.empty() && !text.empty(); ++i) {
    if (!is_digit(text.back()) && drop(kCurrencies[i])) out.unit = kCurrencies[i];
  }
  closed = closed || (opened && drop(")"));
  if (opened != closed) text = "(";
  if (negative || opened) return true;
  // In a price, `5,-` is a round five; and `2-` is a grade.
  if (text.size() <= 2 || !text.ends_with('-')) return false;
  out.respelt = true;
  return !drop(",-") && !drop(".-") && drop("-");
}

}  // namespace

std::string_view take_digits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

Written parse_number(std::string_view text) {
  Written out;
  text = trimmed(text);
  if (text.empty() || (is_letter(text[0]) && text.find('$') == std::string_view::npos)) return out;
  if (text.starts_with("\xEF\xBC")) {  // Full-width digits, as East Asian keyboards type them.
    const std::string narrow = folded(text);
    if (!narrow.starts_with("\xEF")) out = parse_number(narrow);
    return out.unit.empty() ? out : Written();
  }
  const bool negative = take_signs(text, out);
  if (negative && !out.unit.empty() && trimmed(text).empty()) {  // A spreadsheet's zero: `$ -`.
    return {.values = {0, 0}, .unit = out.unit, .respelt = true};
  }
  read_way(text, Way::kFirst, negative ? -1 : 1, out);
  if (std::ranges::none_of(text, [](char c) { return c == '.' || c == ','; })) {
    out.values[1] = out.values[0];
  } else if (!out.is_value() || (out.unit != "$" && out.unit != "£")) {
    read_way(text, Way::kSecond, negative ? -1 : 1, out);
  }
  return out;
}

bool is_flag(std::string_view letters) {
  // Eurostat's, less those that are also multiples or common units: k, m, g, t, l, h.
  return !letters.empty() && letters.size() <= 2 &&
         letters.find_first_not_of("bcdefinprsuxzEPR") == std::string_view::npos;
}

std::string_view without_flag(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || is_digit(text.back())) return text;
  size_t end = text.find_last_not_of('*') + 1;
  if (end == text.size()) {
    const bool bracketed = text.back() == ')' || text.back() == ']';
    end = text.find_last_of(bracketed ? "([" : " ");
    if (end == std::string_view::npos ||
        (bracketed ? text.size() - end > 3 : !is_flag(text.substr(end + 1)))) {
      return text;
    }
  }
  const std::string_view rest = trimmed(text.substr(0, end));
  return rest.empty() || is_currency(rest) ? text : rest;
}

bool is_currency(std::string_view unit) {
  return std::ranges::find(kCurrencies, unit) != kCurrencies.end();
}

bool is_symbol(std::string_view unit) { return unit == "%" || is_currency(unit); }

}  // namespace granulearn
