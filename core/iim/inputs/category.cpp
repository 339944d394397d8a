#include "iim/inputs/category.hpp"

#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"
#include "prep/target_encoding.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// Gives each row of a `rare` category the score that the rows of the other folds give it.
void score_out_of_fold(const TargetEncoding& encoding, std::span<const double> codes,
                       std::span<const float> targets, std::span<const size_t> originals,
                       const std::vector<bool>& rare, std::span<float> scores) {
  Grid<float> counts(encoding.levels(), kScoreFolds);
  Grid<float> sums(encoding.levels(), kScoreFolds);
  for (const bool counted : {false, true}) {
    for (size_t i = 0; i < codes.size(); ++i) {
      if (!(codes[i] >= 0) || !rare[static_cast<size_t>(codes[i])]) continue;
      const auto code = static_cast<size_t>(codes[i]);
      float& count = counts(code, originals[i] % kScoreFolds);
      float& sum = sums(code, originals[i] % kScoreFolds);
      if (counted) {
        scores[i] =
            static_cast<float>(encoding.score_without(code, count, sum) - encoding.overall());
      } else {
        count += 1;
        sum += targets[i];
      }
    }
  }
}

}  // namespace

std::vector<float> add_category(size_t column, const ColumnView& cells,
                                std::span<const float> targets, std::span<const size_t> originals,
                                size_t most_flags, Features& features) {
  std::vector<double> codes(cells.size());
  for (size_t i = 0; i < codes.size(); ++i) codes[i] = cells[i];
  const TargetEncoding encoding(codes, targets);
  const std::span<const double> counts = encoding.counts();
  std::vector<size_t> present = descending_order_of(counts);
  while (!present.empty() && counts[present.back()] == 0) present.pop_back();
  const double rows = sum(counts);

  const auto add_flag = [&](size_t code) {
    features.push_back(flag(column, Feature::Kind::kLevel, static_cast<double>(code)));
  };
  // Of two categories, a flag for the rarer says it all; of one, there is nothing to say.
  if (present.size() <= 2 && rows == static_cast<double>(codes.size())) {
    if (present.size() == 2) add_flag(present[1]);
    return {};
  }
  const size_t flags = std::min(present.size(), most_flags);
  for (size_t k = 0; k < flags; ++k) add_flag(present[k]);
  if (flags == present.size() &&
      (flags <= kMostWithoutScore || counts[present[flags / 2]] < kCommonCategory))
    return {};

  Feature score{.column = column,
                .kind = Feature::Kind::kScore,
                .scores = std::vector<double>(counts.size())};
  std::vector<bool> rare(counts.size());
  double squares = 0;
  for (size_t k = 0; k < present.size(); ++k) {
    const size_t code = present[k];
    // Beside a flag, a score that varies by fold would give away the targets of the row's fold.
    if (counts[code] < (k < flags ? kCommonCategory : kFewestRows)) continue;
    rare[code] = counts[code] < kCommonCategory;
    score.scores[code] = encoding.score(code) - encoding.overall();
    squares += counts[code] * score.scores[code] * score.scores[code];
  }
  // The floor keeps a column that says nothing from being blown up to the size of one that does.
  score.scale = std::max(std::sqrt(squares / rows), 0.1);

  std::vector<float> trained(codes.size());
  for (size_t i = 0; i < codes.size(); ++i) trained[i] = static_cast<float>(score.read(codes[i]));
  score_out_of_fold(encoding, codes, targets, originals, rare, trained);
  for (float& value : trained) value /= static_cast<float>(score.scale);
  features.push_back(std::move(score));
  return trained;
}

}  // namespace granulearn::iim
