#include "data/schema/labels.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "data/cells/written.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// One character, or letters in pairs as in the genotype `AaBb`.
bool case_carries_meaning(std::string_view lower) {
  const auto starts_character = [](char c) { return (c & 0xC0) != 0x80; };
  if (std::ranges::count_if(lower, starts_character) == 1) return true;
  for (size_t i = 0; i < lower.size(); i += 2) {
    if (i + 1 == lower.size() || !is_letter(lower[i]) || lower[i] != lower[i + 1]) return false;
  }
  return true;
}

/// Equal for spellings of one category: `Yes` and `yes.`, `1` and `1.0`. Letter case is kept where
/// it is all that a label has to go by (`a` and `A`, `Aa` and `AA`), unless `caseless`.
std::string category_key(std::string_view text, bool caseless) {
  std::string key = folded(text);
  if (!caseless && case_carries_meaning(key)) return composed(text);
  if (key.find('.') == std::string::npos) return key;
  if (key.size() > 2 && key.back() == '.' && is_letter(key[key.size() - 2])) key.pop_back();
  // pandas writes whole numbers as 1.0 as soon as one cell of their column is missing.
  const Written number = parse_number(key);
  return number.reads(Way::kFirst) && !number.respelt ? number_text(number.values[0]) : key;
}

bool are_initials(const Column& column, std::span<const size_t> counts) {
  std::string letters;
  for (size_t level = 0; level < counts.size(); ++level) {
    if (counts[level] == 0) continue;
    const std::string_view text = trimmed(column.levels[level]);
    if (text.size() != 1) return false;
    if (letters.find(to_lower(text[0])) == std::string::npos) letters += to_lower(text[0]);
  }
  return is_among(letters, "|yn|ny|tf|ft|mf|fm|");
}

}  // namespace

std::vector<size_t> by_frequency(std::span<const size_t> counts) {
  std::vector<double> rarity(counts.size());
  for (size_t level = 0; level < counts.size(); ++level) {
    rarity[level] = -static_cast<double>(counts[level]);
  }
  return order_of(rarity);
}

Labels::Labels(const Column& column, std::span<const size_t> counts,
               std::vector<std::int32_t>& merged)
    : caseless_(are_initials(column, counts)) {
  merged.assign(counts.size(), kNoCode);
  for (const size_t level : by_frequency(counts)) {
    if (counts[level] > 0) merged[level] = add(column, level);
  }
}

std::int32_t Labels::find(std::string_view text) const {
  return keys_.find(category_key(text, caseless_));
}

std::int32_t Labels::add(const Column& column, size_t level) {
  const std::int32_t code = keys_.add(category_key(column.levels[level], caseless_));
  if (keys_.size() > size()) {
    values_.push_back(column.form(level) == Form::kString ? Value(composed(column.levels[level]))
                                                          : column.label(level));
  }
  return code;
}

void Labels::truncate(size_t count) {
  keys_.truncate(count);
  while (size() > count) values_.pop_back();
}

Labels Labels::in_order(std::span<const size_t> chosen) const {
  std::vector<double> numbers(size());
  for (const size_t code : chosen) {
    const Written written = parse_number(keys_.words()[code]);
    numbers[code] =
        written.is_value() && written.unit.empty() ? written.value(Way::kFirst) : HUGE_VAL;
  }
  const auto text = [&](size_t code) {
    const Value& value = values_[code];
    return value.is<std::string>() ? value.as<std::string>() : keys_.words()[code];
  };
  const auto before = [&](size_t a, size_t b) {
    return numbers[a] == numbers[b] ? text(a) < text(b) : numbers[a] < numbers[b];
  };
  // Heapsort is a fraction of the size of std::sort in the download.
  std::vector<size_t> order(chosen.begin(), chosen.end());
  std::ranges::make_heap(order, before);
  std::ranges::sort_heap(order, before);

  Labels out;
  out.caseless_ = caseless_;
  for (const size_t code : order) {
    out.keys_.add(keys_.words()[code]);
    out.values_.push_back(values_[code]);
  }
  return out;
}

void Labels::persist(Archive& archive) {
  archive(keys_, values_, caseless_);
  archive.require(keys_.size() == size() && std::ranges::all_of(values_, [](const Value& value) {
                    return value.is<std::string>() || value.is<double>() || value.is<bool>();
                  }));
}

}  // namespace granulearn
