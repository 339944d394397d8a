#include "data/schema/labels.hpp"

#include <algorithm>
#include <optional>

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

std::optional<bool> truth_of(std::string_view key) {
  if (is_among(key, "|true|yes|1|")) return true;
  return is_among(key, "|false|no|0|") ? std::optional(false) : std::nullopt;
}

// No UTF-8 text starts with either of these bytes, so no cell has such a key.
constexpr std::string_view kFingerprint = "\xFE";
constexpr std::string_view kWithheld = "\xFF";

std::string fingerprint_key(std::string_view key) {
  return key.starts_with(kFingerprint) ? std::string(key)
                                       : concat({kFingerprint, fingerprint(key)});
}

/// A level as it comes back to the user.
Value label_of(const Value& given) {
  return given.is<std::string>() ? Value(composed(given.as<std::string>())) : given;
}

}  // namespace

std::vector<size_t> by_frequency(std::span<const size_t> counts) {
  return descending_order_of(std::vector<double>(counts.begin(), counts.end()));
}

std::uint32_t fingerprint(std::string_view text) {
  std::uint32_t hash = 0x811C9DC5U;
  for (const char byte : text) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x01000193U;
  return hash;
}

Labels::Labels(const Column& column, std::span<const size_t> counts,
               std::vector<std::int32_t>& merged)
    : caseless_(are_initials(column, counts)) {
  merged.assign(counts.size(), kNoCode);
  bool truths = true;
  for (size_t level = 0; level < counts.size() && truths; ++level) {
    truths = counts[level] == 0 || truth_of(folded(column.levels[level])).has_value();
  }
  for (const size_t level : by_frequency(counts)) {
    if (counts[level] == 0) break;
    const std::string key = category_key(column.levels[level], caseless_);
    // Only labels given in code mix forms. In a file, `yes` and `1` are what their writer meant.
    if (truths && !column.forms.empty()) merged[level] = find_truth(key);
    if (merged[level] == kNoCode) merged[level] = keys_.add(key);
    if (keys_.size() > size()) values_.push_back(label_of(column.label(level)));
  }
}

std::int32_t Labels::find_truth(std::string_view key) const {
  const std::optional<bool> truth = truth_of(key);
  std::int32_t found = kNoCode;
  for (size_t code = 0; truth && code < size(); ++code) {
    const std::optional<bool> known = truth_of(keys_.words()[code]);
    if (!known) return kNoCode;
    if (known == truth) found = static_cast<std::int32_t>(code);
  }
  return found;
}

std::int32_t Labels::find(std::string_view text) const {
  const std::string key = category_key(text, caseless_);
  std::int32_t code = keys_.find(key);
  if (code == kNoCode && fingerprinted_) code = keys_.find(fingerprint_key(key));
  return code == kNoCode ? find_truth(key) : code;
}

std::int32_t Labels::add(const Value& label) {
  const std::string text = label.text();
  std::int32_t code = find(text);
  if (code == kNoCode) code = keys_.add(category_key(text, caseless_));
  values_.resize(keys_.size());
  if (values_[code].is_null()) values_[code] = label_of(label);
  return code;
}

std::int32_t Labels::add_withheld(const Value& label) {
  const std::int32_t code = add(label);
  lacking_.resize(size());
  // `true` and `false` are nobody's words.
  lacking_[code] = label.is<bool>() ? 0 : kFewestRows;
  if (keys_.words()[code].starts_with(kFingerprint)) keep_findable(code);
  return code;
}

void Labels::count_row(size_t code) {
  if (code < lacking_.size() && lacking_[code] > 0) --lacking_[code];
}

void Labels::keep_findable(size_t code) {
  findable_.resize(size());
  findable_[code] = 1;
}

bool Labels::are_letter_codes() const {
  const auto is_code = [](const Value& label) {
    const std::string text = label.text();
    return text.size() >= 2 && text.size() <= 5 && std::ranges::all_of(text, is_upper) &&
           !truth_of(folded(text));
  };
  return size() > 0 && std::ranges::all_of(values_, is_code);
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
    return value.is<std::string>() ? std::string_view(value.as<std::string>())
                                   : keys_.words()[code];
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

Labels Labels::published() const {
  Labels out;
  out.caseless_ = caseless_;
  out.values_ = values_;
  for (size_t code = 0; code < size(); ++code) {
    const std::string_view key = keys_.words()[code];
    if (code >= lacking_.size() || lacking_[code] == 0) {
      out.keys_.add(key);
      continue;
    }
    out.values_[code] = Value();
    if (code < findable_.size() && findable_[code] != 0) out.keys_.add(fingerprint_key(key));
    if (out.keys_.size() == code) out.keys_.add(concat({kWithheld, code}));
  }
  return out;
}

void Labels::persist(Archive& archive) {
  if (archive.publishing() && !lacking_.empty()) return published().persist(archive);
  archive(keys_, values_, caseless_);
  archive.private_section("RARE", lacking_, findable_);
  if (!archive.reading()) return;
  archive.require(keys_.size() == size());
  for (size_t code = 0; code < size(); ++code) {
    const Value& value = values_[code];
    const std::string_view key = keys_.words()[code];
    fingerprinted_ |= key.starts_with(kFingerprint);
    archive.require(value.is<std::string>() || value.is<double>() || value.is<bool>() ||
                    value.is_null());
  }
}

}  // namespace granulearn
