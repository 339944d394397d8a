#include "explain/word_parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/spelling.hpp"
#include "global/effects.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

constexpr size_t kMostWords = 12;

/// A place in a text.
struct Mark {
  size_t byte = 0;
  size_t unit = 0;  ///< Of UTF-16.
};

/// Where each of the tokenizer's words starts and ends in the text as it was given. Folding changes
/// lengths, so each character is folded alone, with its accents. A word that is not found is empty.
std::vector<std::array<Mark, 2>> find_places(std::string_view text, const Tokenizer& tokenizer) {
  std::string plain;
  std::vector<std::array<Mark, 2>> sources;  // By byte of `plain`: its character.
  const auto byte_at = [&](size_t at) { return static_cast<std::uint8_t>(text[at]); };
  for (Mark end; end.byte < std::min(text.size(), Tokenizer::kLongest);) {
    const Mark start = end;
    do {
      const std::uint8_t byte = byte_at(end.byte++);
      if (byte >> 6U != 2) end.unit += byte >= 0xF0 ? 2 : 1;
      // What follows a first byte, and the combining marks from U+0300 on.
    } while (end.byte < text.size() &&
             (byte_at(end.byte) >> 6U == 2 || byte_at(end.byte) >> 1U == 0x66));
    const std::string part = folded(text.substr(start.byte, end.byte - start.byte));
    plain += part.empty() ? " " : part;
    sources.resize(plain.size(), {start, end});
  }
  std::vector<std::array<Mark, 2>> places(tokenizer.word_count());
  size_t from = 0;
  for (size_t w = 0; w < places.size(); ++w) {
    const size_t at = plain.find(tokenizer.word(w), from);
    if (at == std::string::npos) continue;
    from = at + tokenizer.word(w).size();
    places[w] = {sources[at][0], sources[from - 1][1]};
  }
  return places;
}

/// What each word adds to the score of `output`. Of many classes, that is its gain on the others,
/// each weighted by its probability.
std::vector<double> word_scores(const Grid<double>& effects, size_t output,
                                std::span<const double> answers) {
  std::vector<double> scores(effects.rows());
  for (size_t w = 0; w < scores.size(); ++w) {
    if (effects.columns() == 1) {
      scores[w] = answers.size() > 1 && output == 0 ? -effects(w, 0) : effects(w, 0);
      continue;
    }
    for (size_t c = 0;
         c < std::min(effects.columns(), answers.size()) && output < effects.columns(); ++c) {
      scores[w] += (answers[c] + 1e-12) * (effects(w, output) - effects(w, c));
    }
  }
  return scores;
}

Value strongest_words(std::string_view text, std::span<const double> scores, double change,
                      const Tokenizer& tokenizer) {
  std::vector<double> sizes(scores.size());
  for (size_t w = 0; w < scores.size(); ++w) sizes[w] = std::abs(scores[w]);
  // The words share out the change in the answer, unless they so nearly cancel that it is no guide.
  const double factor = std::abs(change) / std::max(std::abs(sum(scores)), sum(sizes) / 4);
  const std::vector<std::array<Mark, 2>> places = find_places(text, tokenizer);
  Value::List words;
  for (const size_t w : descending_order_of(sizes)) {
    const auto [start, end] = places[w];
    if (sizes[w] == 0 || start.byte == end.byte || words.size() == kMostWords) continue;
    words.push_back(object({{"word", text.substr(start.byte, end.byte - start.byte)},
                            {"start", start.unit},
                            {"end", end.unit},
                            {"amount", factor * scores[w]}}));
  }
  return words;
}

}  // namespace

Value word_parts(const Model& model, const Inputs& inputs, const Contributions& contributions,
                 size_t i) {
  const Explainer& explainer = Explainer::of(model);
  const global::Additive* stage = model.global_part().stage;
  const size_t output = contributions.outputs[i];
  global::Workspace workspace;
  Value out;
  for (const std::vector<size_t>& features : explainer.columns()) {
    const size_t j = features.back();
    if (inputs.kinds[j] != InputKind::kText) continue;
    Value& words = out.at(model.schema().feature_name(j)) = Value::List();
    if (stage == nullptr) continue;
    const auto term = std::ranges::find(stage->words, j, &global::Words::column);
    if (term == stage->words.end()) continue;

    Inputs both = inputs.take(std::array{i, i});
    for (const size_t feature : features) both.cells(1, feature) = kMissing;
    const Grid<double> answers = explainer.answers(both);
    const std::string_view text = inputs.row(i).text(j);
    const std::vector<double> scores =
        word_scores(global::word_effects(*stage, *term, text, workspace), output, answers.row(0));
    words = strongest_words(text, scores, answers(0, output) - answers(1, output),
                            workspace.text.tokenizer);
  }
  return out;
}

}  // namespace granulearn
