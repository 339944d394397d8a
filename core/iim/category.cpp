#include "iim/category.hpp"

#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

constexpr size_t kMostWithoutScore = 4;
/// From this many rows on, one row's target hardly shows in its category's mean.
constexpr double kCommon = 64;
constexpr size_t kFolds = 8;

/// For each code, in each fold and then in all of them: the rows, and the sum of their targets.
struct Tally {
  Grid<double> counts;
  Grid<double> sums;
  double squares = 0;
  double rows = 0;
};

Tally tally_of(std::span<const double> codes, std::span<const float> targets) {
  size_t levels = 0;
  for (const double code : codes) {
    if (code >= 0) levels = std::max(levels, static_cast<size_t>(code) + 1);
  }
  Tally tally{Grid<double>(levels, kFolds + 1), Grid<double>(levels, kFolds + 1)};
  for (size_t i = 0; i < codes.size(); ++i) {
    if (!(codes[i] >= 0)) continue;
    for (const size_t fold : {i % kFolds, kFolds}) {
      tally.counts(static_cast<size_t>(codes[i]), fold) += 1;
      tally.sums(static_cast<size_t>(codes[i]), fold) += targets[i];
    }
    tally.squares += targets[i] * targets[i];
    tally.rows += 1;
  }
  return tally;
}

/// How many rows of average target to add to each category before taking its mean: the variance
/// within categories over that between them, by a one-way analysis of variance.
double prior_rows(const Tally& tally, std::span<const size_t> present) {
  double explained = 0;
  for (const size_t code : present) {
    explained += tally.sums(code, kFolds) * tally.sums(code, kFolds) / tally.counts(code, kFolds);
  }
  const auto levels = static_cast<double>(present.size());
  const double within = (tally.squares - explained + 1) / (tally.rows - levels + 1);
  return within / std::max((explained - (levels * within)) / tally.rows, within / 100);
}

}  // namespace

std::vector<float> add_category(size_t column, const ColumnView& cells,
                                std::span<const float> targets, size_t most_flags,
                                Features& features) {
  std::vector<double> codes(cells.size());
  for (size_t i = 0; i < codes.size(); ++i) codes[i] = cells[i];
  const Tally tally = tally_of(codes, targets);
  const auto count = [&](size_t code) { return tally.counts(code, kFolds); };
  std::vector<double> rarity(tally.counts.rows());
  for (size_t code = 0; code < rarity.size(); ++code) rarity[code] = -count(code);
  std::vector<size_t> present = order_of(rarity);
  while (!present.empty() && count(present.back()) == 0) present.pop_back();

  const auto add_flag = [&](size_t code) {
    features.push_back(flag(column, Feature::Kind::kLevel, static_cast<double>(code)));
  };
  // Of two categories, a flag for the rarer says it all; of one, there is nothing to say.
  if (present.size() <= 2 && tally.rows == static_cast<double>(codes.size())) {
    if (present.size() == 2) add_flag(present[1]);
    return {};
  }
  const size_t flags = std::min(present.size(), most_flags);
  for (size_t k = 0; k < flags; ++k) add_flag(present[k]);
  if (flags == present.size() &&
      (flags <= kMostWithoutScore || count(present[flags / 2]) < kCommon))
    return {};

  const double prior = prior_rows(tally, present);
  Feature score{.column = column,
                .kind = Feature::Kind::kScore,
                .scores = std::vector<double>(rarity.size())};
  std::vector<bool> rare(rarity.size());
  double squares = 0;
  for (size_t k = 0; k < present.size(); ++k) {
    const size_t code = present[k];
    // Beside a flag, a score that varies by fold would give away the targets of the row's fold.
    if (k < flags && count(code) < kCommon) continue;
    rare[code] = count(code) < kCommon;
    score.scores[code] = tally.sums(code, kFolds) / (count(code) + prior);
    squares += count(code) * score.scores[code] * score.scores[code];
  }
  score.scale = std::max(std::sqrt(squares / tally.rows), 0.1);

  std::vector<float> blind(codes.size());
  for (size_t i = 0; i < codes.size(); ++i) {
    if (!(codes[i] >= 0)) continue;
    const auto code = static_cast<size_t>(codes[i]);
    const double others = (tally.sums(code, kFolds) - tally.sums(code, i % kFolds)) /
                          (count(code) - tally.counts(code, i % kFolds) + prior);
    blind[i] = static_cast<float>((rare[code] ? others : score.scores[code]) / score.scale);
  }
  features.push_back(std::move(score));
  return blind;
}

}  // namespace granulearn::iim
