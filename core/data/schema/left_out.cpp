#include "data/schema/left_out.hpp"

#include <algorithm>
#include <numeric>

#include "base/spelling.hpp"
#include "data/cell_loops.hpp"

namespace granulearn {
namespace {

/// What a column's name says about it.
enum class Name : std::uint8_t { kId, kCounter, kAnonymous, kMeasure, kOther };

/// The words of `Passenger ID`, `passenger_id` or `PassengerId`, in lower case and without digits.
Strings words_of(std::string_view name) {
  Strings words;
  std::string word;
  for (size_t i = 0; i <= name.size(); ++i) {
    const char c = i < name.size() ? name[i] : ' ';
    const bool in_word = is_letter(c) || (c & 0x80) != 0;
    if (!word.empty() && (!in_word || (is_upper(c) && !is_upper(name[i - 1])))) {
      words.push_back(word);
      word.clear();
    }
    if (in_word) word += to_lower(c);
  }
  return words;
}

Name name_of(std::string_view name) {
  constexpr std::string_view kRecords =
      "|row|line|record|sample|case|obs|observation|instance|entry|item|serial|seq|sequence|s|sl|"
      "sr|subject|patient|participant|respondent|student|customer|client|employee|user|member|"
      "account|order|invoice|ticket|transaction|id|";
  constexpr std::string_view kCounters = "|number|no|nr|num|index|idx|key|name|names|";
  constexpr std::string_view kMeasures =
      "|x|y|z|t|f|feature|input|time|timestamp|year|yr|month|week|day|days|hour|hours|minute|"
      "minutes|second|seconds|"
      "age|price|cost|amount|income|salary|size|area|length|width|height|depth|weight|mass|"
      "distance|speed|temperature|temp|pressure|dose|score|level|value|count|position|angle|"
      "volume|quantity|duration|frequency|voltage|current|energy|force|load|altitude|elevation|";
  const Strings words = words_of(name);
  if (words.size() == 0) return name == "#" ? Name::kCounter : Name::kAnonymous;
  const std::string_view first = words[0];
  const std::string_view last = words[words.size() - 1];
  if (is_among(last, "|id|uuid|guid|uid|identifier|rownames|rownum|") ||
      (last.ends_with("id") && last.size() > 4 &&
       is_among(last.substr(0, last.size() - 2), kRecords)) ||
      first == "id" ||
      (words.size() == 2 && is_among(first, kRecords) && is_among(last, kCounters))) {
    return Name::kId;
  }
  if (words.size() == 1) {
    // R calls a column of row names X when it reads them back.
    if (name == "X" || is_among(first, "|column|v|")) return Name::kAnonymous;
    if (first == "unnamed" || is_among(first, kRecords) || is_among(first, kCounters)) {
      return first == "s" ? Name::kOther : Name::kCounter;
    }
  }
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_among(words[i], kMeasures)) return Name::kMeasure;
  }
  return Name::kOther;
}

struct Variety {
  size_t filled = 0;
  size_t distinct = 0;
};

Variety variety_of_labels(const Column& column) {
  Variety variety;
  for (const size_t count : count_codes(column.codes, column.levels.size())) {
    variety.filled += count;
    variety.distinct += count > 0 ? 1 : 0;
  }
  return variety;
}

/// Whole numbers that never repeat, though they lie so close that measurements would.
bool is_counter(const std::vector<double>& numbers, const Extent& extent) {
  const auto count = static_cast<double>(extent.count);
  const double span = extent.high - extent.low + 1;
  // Of `count` draws from `span` values, about count^2 / (2 span) pairs are equal.
  const bool telling = count * count >= 10 * span || (count >= 4 && span <= 2 * count);
  if (!telling || span < count || extent.low < 0) return false;
  std::int64_t step = 0;
  for (size_t i = 0; i < numbers.size() && step != 1; ++i) {
    if (!std::isnan(numbers[i]))
      step = std::gcd(step, static_cast<std::int64_t>(numbers[i] - extent.low));
  }
  // Most columns repeat a number early.
  const std::span head = std::span(numbers).first(std::min<size_t>(numbers.size(), 2000));
  return step == 1 && count_distinct(head, head.size()) == extent_of(head).count &&
         count_distinct(numbers, extent.count) == extent.count;
}

/// Long numbers that hardly repeat and, unlike prices, are not round.
bool are_serials(const std::vector<double>& numbers, const Extent& extent) {
  const auto round = static_cast<size_t>(
      std::ranges::count_if(numbers, [](double x) { return std::floor(x / 10) * 10 == x; }));
  return extent.count >= 20 && extent.low >= 1e4 && 3 * round < extent.count &&
         10 * count_distinct(numbers, extent.count) >= 8 * extent.count;
}

}  // namespace

Flaw content_flaw(const Column& column) {
  if (column.is_numeric()) {
    const Extent extent = extent_of(column.numbers);
    if (extent.count == 0) return Flaw::kEmpty;
    return extent.low == extent.high ? Flaw::kConstant : Flaw::kNone;
  }
  const auto [filled, distinct] = variety_of_labels(column);
  if (filled == 0) return Flaw::kEmpty;
  // One value and blanks, such as a tick, is a category of two.
  return distinct == 1 && filled == column.codes.size() ? Flaw::kConstant : Flaw::kNone;
}

Flaw identity_flaw(const Column& column, bool classifies, const Setting& setting) {
  if (column.type == ColumnType::kDate) return Flaw::kNone;
  const Name name = name_of(column.name);
  if (!column.is_numeric()) {
    const auto [filled, distinct] = variety_of_labels(column);
    if (column.type == ColumnType::kText) return name == Name::kId ? Flaw::kId : Flaw::kText;
    if (is_named_id(column.name, distinct, filled)) return Flaw::kId;
    return distinct == filled && filled >= 8 ? Flaw::kLikelyId : Flaw::kNone;
  }
  if (name == Name::kMeasure || !all_whole(column.numbers)) return Flaw::kNone;
  const Extent extent = extent_of(column.numbers);
  if (name == Name::kId &&
      is_named_id(column.name, count_distinct(column.numbers, (extent.count / 4) + 1),
                  extent.count)) {
    return Flaw::kId;
  }
  if (name == Name::kCounter && extent.count >= 4 &&
      count_distinct(column.numbers, extent.count) == extent.count) {
    return Flaw::kRowNumber;
  }
  // With a number as the target, a column that counts may well be the x of a curve.
  const bool nameless = name == Name::kAnonymous && setting.is_first &&
                        (classifies || column.name != "X" || setting.other_inputs > 1);
  if (!nameless && (!classifies || extent.count < 10)) return Flaw::kNone;
  const bool years = extent.low >= 1800 && extent.high <= 2200;
  const bool starts_low = extent.low <= 1 + ((extent.high - extent.low) / 2);
  if (column.format.counts_rows ||
      (!years && (nameless || starts_low) && is_counter(column.numbers, extent))) {
    return Flaw::kLikelyRowNumber;
  }
  return nameless && are_serials(column.numbers, extent) ? Flaw::kLikelyId : Flaw::kNone;
}

Flaw evident_flaw(const Column& column) {
  const Name name = name_of(column.name);
  if (name == Name::kId) return Flaw::kId;
  const bool counts = (column.format.counts_rows && name != Name::kMeasure) ||
                      is_among(folded(column.name), "||#|row|index|idx|unnamed: 0|");
  return counts ? Flaw::kRowNumber : Flaw::kNone;
}

bool is_named_id(std::string_view name, size_t distinct, size_t filled) {
  return name_of(name) == Name::kId && (4 * distinct > filled || folded(name) == "id");
}

bool is_named_person(std::string_view name) {
  constexpr std::string_view kPeople =
      "|name|names|first|last|full|given|family|surname|firstname|lastname|fullname|person|"
      "customer|client|patient|passenger|employee|student|user|member|contact|author|owner|"
      "applicant|respondent|nombre|apellido|nom|prénom|nome|naam|vorname|nachname|имя|фамилия|фио|"
      "姓名|氏名|名前|이름|";
  const Strings words = words_of(name);
  for (size_t i = 0; i < words.size(); ++i) {
    if (!is_among(folded(words[i]), kPeople)) return false;
  }
  return words.size() > 0;
}

}  // namespace granulearn
