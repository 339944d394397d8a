#include "base/inputs.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "prep/calendar.hpp"
#include "prep/target_encoding.hpp"
#include "prep/tokens.hpp"

namespace granulearn {
namespace {

std::string words_of(std::string_view text) {
  Tokenizer tokenizer;
  tokenizer.split(text);
  std::string words;
  for (size_t w = 0; w < tokenizer.word_count(); ++w) (words += tokenizer.word(w)) += '|';
  return words;
}

size_t shared_tokens(std::string_view a, std::string_view b) {
  const std::vector<Token> first = Tokenizer().split(a);
  const std::vector<Token> second = Tokenizer().split(b);
  return std::ranges::count_if(first, [&](const Token& token) {
    return std::ranges::find(second, token.hash, &Token::hash) != second.end();
  });
}

TEST_CASE("words are found in scripts with and without spaces") {
  CHECK(words_of("  SHELL #587, Main-St.") == "shell|587|main|st|");
  CHECK(words_of("счёт закрыт") == "счёт|закрыт|");
  CHECK(words_of("请退款。ok") == "请|退|款|ok|");
  CHECK(words_of("...").empty());
}

TEST_CASE("texts share the tokens of what they have in common") {
  // "shell" itself, its five pieces of three characters and its four of four.
  CHECK(shared_tokens("Shell", "shell 587") == 10);
  CHECK(shared_tokens("refund", "refnud") == 3);  // " re", "ref" and " ref"
  CHECK(shared_tokens("refund", "invoice") == 0);
  CHECK(shared_tokens("退款", "请退款吧") == 3);  // Both characters, and their pair.
}

TEST_CASE("a week starts on Monday, and dates at midnight teach no hour") {
  constexpr double kMonday = 1'704'067'200'000;  // 1 January 2024
  CHECK(phase_of(Cycle::kWeek, kMonday) == 0);
  CHECK(phase_of(Cycle::kDay, kMonday + (kDay / 4)) == 0.25);
  std::vector<double> dates(100);
  for (size_t i = 0; i < dates.size(); ++i) dates[i] = kMonday + (static_cast<double>(i) * kDay);
  CHECK(cycles_in(dates) == std::vector{Cycle::kWeek});
}

TEST_CASE("a category's score is its mean, shrunk toward the mean of all") {
  const std::vector<double> codes = {0, 0, 1, kMissing};
  const std::vector<float> targets = {1, 1, 0, 0};
  const TargetEncoding encoding(codes, targets, 2);
  CHECK(encoding.score(0) == 0.75);
  CHECK(encoding.score_without(1, 1, 0) == 0.5);
}

}  // namespace
}  // namespace granulearn
