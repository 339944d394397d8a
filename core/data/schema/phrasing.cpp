#include "data/schema/phrasing.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "prep/tokens.hpp"

namespace granulearn {
namespace {

/// Enough for shares to within a few points.
constexpr size_t kMostMeasured = 400;
/// The start of a long text shows what it is.
constexpr size_t kLongestMeasured = 256;

/// Also with a name before it, as in `Ada <ada@example.com>`.
bool is_email(std::string_view text, size_t parts) {
  const size_t at = text.find('@');
  if (at == std::string_view::npos || at == 0 || text[at - 1] == ' ') return false;
  const std::string_view domain = text.substr(at);
  return domain.find('.') != std::string_view::npos && domain.find(' ') == std::string_view::npos &&
         (parts == 1 || domain.back() == '>');
}

/// The tokenizer makes a word of each character of a script without spaces. Those all take three
/// bytes or more, and the first byte of a UTF-8 sequence says how many.
bool is_unspaced(std::string_view word) {
  const auto lead = static_cast<std::uint8_t>(word[0]);
  return lead >= 0xE0 && word.size() == (lead >= 0xF0 ? 4U : 3U);
}

size_t parts_without_digits(std::string_view text) {
  size_t count = 0;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(' ', start), text.size());
    count += end > start && !has_digit(text.substr(start, end - start)) ? 1 : 0;
    start = end + 1;
  }
  return count;
}

class Survey {
 public:
  void add(std::string_view text, Phrasing& sums) {
    const auto parts = static_cast<size_t>(std::ranges::count(text, ' ')) + 1;
    tokenizer_.split(text.substr(0, kLongestMeasured));
    ++cells_;
    bool unspaced = false;
    bool titled = false;
    for (size_t w = 0; w < tokenizer_.word_count(); ++w) {
      const std::string_view word = tokenizer_.word(w);
      unspaced |= is_unspaced(word);
      titled |= is_among(word, "|mr|mrs|ms|miss|dr|herr|frau|mme|sr|sra|");
      if (!has_digit(word)) count(word);
    }
    const bool phrase = parts > 1 || unspaced;
    const auto tally = [](double& sum, bool holds) { sum += holds ? 1 : 0; };
    tally(sums.emails, is_email(text, parts));
    tally(sums.codes, !phrase && (has_digit(text) || tokenizer_.word_count() <= 1));
    tally(sums.with_digits, has_digit(text));
    tally(sums.capitalised, !text.empty() && (!is_letter(text[0]) || is_upper(text[0])));
    tally(sums.titled, titled);
    tally(sums.phrases, phrase);
    sums.parts += static_cast<double>(parts_without_digits(text));
    sums.bytes += static_cast<double>(text.size());
  }

  void finish(Phrasing& sums) const {
    for (double* sum : {&sums.emails, &sums.codes, &sums.with_digits, &sums.capitalised,
                        &sums.titled, &sums.phrases, &sums.parts, &sums.bytes}) {
      *sum /= static_cast<double>(std::max<size_t>(cells_, 1));
    }
    sums.shares_words =
        std::ranges::any_of(cells_with_, [&](size_t cells) { return cells > 1 && cells < cells_; });
  }

 private:
  void count(std::string_view word) {
    const std::int32_t code = words_.add(word);
    cells_with_.resize(words_.size());
    ++cells_with_[code];
  }

  Tokenizer tokenizer_;
  Dictionary words_;
  std::vector<size_t> cells_with_;
  size_t cells_ = 0;
};

}  // namespace

bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

Phrasing phrasing_of(std::string_view cell) {
  Phrasing phrasing;
  Survey().add(trimmed(cell), phrasing);
  return phrasing;
}

Phrasing phrasing_of(const Column& column, std::span<const size_t> counts) {
  Phrasing phrasing;
  const size_t used = counts.size() - std::ranges::count(counts, 0);
  const size_t stride = 1 + (used / kMostMeasured);
  Survey survey;
  for (size_t level = 0; level < counts.size(); ++level) {
    if (counts[level] == 0) continue;
    phrasing.filled += counts[level];
    phrasing.rare_rows += counts[level] < kFewestRows ? counts[level] : 0;
    phrasing.nested |= column.form(level) == Form::kObject;
    if (phrasing.distinct++ % stride == 0) survey.add(trimmed(column.levels[level]), phrasing);
  }
  survey.finish(phrasing);
  return phrasing;
}

}  // namespace granulearn
