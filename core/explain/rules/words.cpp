#include "explain/rules/words.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/spelling.hpp"
#include "numeric/statistics.hpp"
#include "prep/tokens.hpp"

namespace granulearn::rules {
namespace {

/// Each costs the search as much as a column does. A list of the usual length has 44 conditions.
constexpr size_t kMostWords = 96;

/// The first byte of a character from U+00C0 to U+053F.
bool leads_letter(char byte) {
  return static_cast<std::uint8_t>(byte) >= 0xC3 && static_cast<std::uint8_t>(byte) <= 0xD4;
}

bool joins(char byte) { return is_letter(byte) || is_digit(byte) || leads_letter(byte); }

/// The z-score of the class that the rows with a word have most in excess.
double surprise(std::span<const size_t> labels, std::span<const double> shares) {
  std::vector<double> counts(shares.size());
  for (const size_t label : labels) counts[label] += 1;
  double greatest = 0;
  for (size_t c = 0; c < shares.size(); ++c) {
    const double expected = static_cast<double>(labels.size()) * shares[c];
    greatest = std::max(greatest, (counts[c] - expected) / std::sqrt(expected + 1));
  }
  return greatest;
}

}  // namespace

bool has_word(std::string_view text, std::string_view word) {
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    const bool joined = (at > 0 && joins(text[at - 1])) || (at > 1 && leads_letter(text[at - 2])) ||
                        (end < text.size() && joins(text[end]));
    if (!joined || !joins(word[0])) return true;
  }
  return false;
}

Grid<double> with_words(const Inputs& inputs, std::span<const Word> words) {
  const size_t width = inputs.kinds.size();
  Grid<double> cells(inputs.rows(), width + words.size());
  for (size_t i = 0; i < cells.rows(); ++i) {
    std::ranges::copy(inputs.cells.row(i), cells.row(i).begin());
    std::string text;
    for (size_t w = 0; w < words.size(); ++w) {
      const size_t j = words[w].feature;
      if (w == 0 || j != words[w - 1].feature) text = folded(inputs.row(i).text(j));
      cells(i, width + w) = has_word(text, words[w].text) ? 1 : 0;
    }
  }
  return cells;
}

std::vector<Word> telling_words(std::span<const LabelledTexts> sources, size_t classes) {
  std::vector<double> shares(classes);
  for (const LabelledTexts& source : sources) {
    for (const size_t label : source.labels) shares[label] += 1;
  }
  const double all = sum(shares);
  for (double& share : shares) share /= all;

  std::vector<Word> found;
  std::vector<double> scores;
  Tokenizer tokenizer;
  const std::vector<InputKind>& kinds = sources[0].inputs->kinds;
  for (size_t j = 0; j < kinds.size(); ++j) {
    if (kinds[j] != InputKind::kText) continue;
    Dictionary words;
    std::vector<std::vector<size_t>> labels;  // By word: of each row that has it.
    std::vector<size_t> last_rows;
    size_t row = 0;
    for (const LabelledTexts& source : sources) {
      for (size_t i = 0; i < source.labels.size(); ++i) {
        tokenizer.split(source.inputs->row(i).text(j));
        ++row;
        for (size_t w = 0; w < tokenizer.word_count(); ++w) {
          const auto word = static_cast<size_t>(words.add(tokenizer.word(w)));
          labels.resize(words.size());
          last_rows.resize(words.size());
          if (std::exchange(last_rows[word], row) != row) labels[word].push_back(source.labels[i]);
        }
      }
    }
    for (size_t word = 0; word < words.size(); ++word) {
      if (labels[word].size() < kFewestRows) continue;
      found.push_back({j, std::string(words.words()[word])});
      scores.push_back(surprise(labels[word], shares));
    }
  }
  const std::vector<size_t> order = descending_order_of(scores);
  std::vector<Word> chosen;
  for (size_t k = 0; k < found.size(); ++k) {
    // In the order found, which keeps those of one text together.
    const double least = scores[order[std::min(order.size(), kMostWords) - 1]];
    if (scores[k] >= least && chosen.size() < 2 * kMostWords) chosen.push_back(std::move(found[k]));
  }
  return chosen;
}

}  // namespace granulearn::rules
