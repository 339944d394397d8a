#include "data/marks.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "data/cells/written.hpp"

namespace granulearn {

Marks::Marks(const Value& option) : usual_(false) {
  const auto is_mark = [](const Value& mark) {
    return mark.is<double>() || mark.is<std::string>();
  };
  if (!option.is<Value::List>() || !std::ranges::all_of(option.as<Value::List>(), is_mark)) {
    fail(Code::kInvalidOption, {"Option \"missing\" must be an array of strings and numbers."});
  }
  for (const Value& mark : option.as<Value::List>()) {
    words_.emplace_back(mark.is<double>() ? mark.describe() : trimmed(mark.as<std::string>()));
    const Written number = parse_number(words_.back());
    if (number.is_value() && number.unit.empty()) numbers_.push_back(number.value(Way::kFirst));
  }
}

bool Marks::among_categories(std::string_view text) const {
  text = trimmed(text);
  if (text.empty()) return true;
  if (!usual_) return std::ranges::find(words_, text) != words_.end();
  return text.size() <= 4 && is_among(text, "|?|NA|N/A|n/a|NaN|nan|null|NULL|#N/A|<NA>|\\N|");
}

bool Marks::among_numbers(std::string_view text) const {
  if (among_categories(text)) return true;
  text = trimmed(text);
  // Most cells are told at once not to be marks.
  const char first = to_lower(text[0]);
  if (!usual_ || text.size() > 12 || is_digit(first) ||
      (is_letter(first) && first != 'n' && first != 'm'))
    return false;
  text = without_flag(text);
  // A spreadsheet's errors, and whatever is drawn rather than written: `:`, `---`, `..`.
  const bool is_error =
      text.size() > 2 && text[0] == '#' && (text.back() == '!' || text.back() == '?');
  return is_error || text.find_first_not_of("-.:_*/ ") == std::string_view::npos ||
         is_among(folded(text), "|na|n/a|n.a.|nan|-nan|nat|null|none|nil|missing|–|—|…|");
}

bool Marks::contains(double number) const {
  return std::ranges::find(numbers_, number) != numbers_.end();
}

}  // namespace granulearn
