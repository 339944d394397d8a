#include "iim/stream/memory.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "iim/tuning.hpp"
#include "prep/tokens.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// With mean 0 and deviation 1, and nearly normal.
double bell(Random& random) {
  return 2 * (random.uniform() + random.uniform() + random.uniform() - 1.5);
}

}  // namespace

Example example_of(std::span<const InputKind> kinds, Row row, double target, double arrival) {
  Example out{.cells = {row.cells.begin(), row.cells.begin() + kinds.size()},
              .target = target,
              .arrival = arrival};
  for (size_t j = 0; j < kinds.size(); ++j) {
    if (kinds[j] != InputKind::kText || std::isnan(row[j])) continue;
    out.cells[j] = static_cast<double>(out.texts.size());
    out.texts.push_back(row.text(j).substr(0, Tokenizer::kLongest));
  }
  return out;
}

size_t memory_capacity(size_t columns, std::optional<double> half_life) {
  const size_t most = std::clamp(kMemoryCells / (columns + 1), kLeastMemoryRows, kMostMemoryRows);
  if (!half_life) return most;
  return static_cast<size_t>(
      std::clamp<double>(*half_life / std::numbers::ln2, kFirstChangeRows, most));
}

Example rehearse(const Iim& model, size_t columns, Random& random) {
  using Kind = Feature::Kind;
  Example out{.cells = std::vector(columns, kMissing), .made_up = true};
  std::vector<size_t> flags(columns);
  for (const Feature& feature : model.features) {
    double& cell = out.cells[feature.column];
    if (feature.is_quantity()) {
      // Half are drawn evenly, so that the edges of what it knew have rows too.
      const double even = std::sqrt(12.0) * (random.uniform() - 0.5);
      const double reading = feature.reading_at(random.below(2) == 0 ? bell(random) : even);
      cell = feature.kind == Kind::kLog ? exponential(reading) + feature.parameter : reading;
      if (cell < feature.least || cell > feature.most)
        cell = feature.least + (random.uniform() * (feature.most - feature.least));
    } else if (feature.kind == Kind::kScore && !feature.scores.empty()) {
      cell = static_cast<double>(random.below(feature.scores.size()));
    } else if (feature.kind == Kind::kLevel) {
      // One flag stands for two categories; of several, each is as likely as the others.
      const size_t count = ++flags[feature.column];
      if (count == 1 || random.below(count) == 0) cell = feature.parameter;
    }
  }
  for (size_t j = 0; j < columns; ++j) {
    if (flags[j] == 1 && out.cells[j] <= 1) out.cells[j] = static_cast<double>(random.below(2));
  }
  for (const global::Words& words : model.additive.words) {
    std::string text;
    for (size_t k = 2 + random.below(3); k > 0 && words.spelled.size() > 0; --k)
      text += concat({words.spelled[random.below(words.spelled.size())], " "});
    out.cells[words.column] = static_cast<double>(out.texts.size());
    out.texts.push_back(text);
  }
  if (const Trend& trend = model.trend; trend.exists())
    out.cells[trend.column] = trend.first + (random.uniform() * (trend.last - trend.first));

  const Target& target = model.target;
  const Row row = out.row();
  const double score = model.scores(row).sum();
  // Its own errors are added too, or a refit would take the model for exact.
  const Reach reach = model.reach(row, score, 0.68);
  const double draw = bell(random);
  const double noise = std::isfinite(reach.above) ? draw * std::min(reach.below, reach.above) : 0;
  out.target = target.value_of(mean_at(target.link, score) + noise);
  if (target.whole) out.target = std::floor(out.target + random.uniform());
  return out;
}

}  // namespace granulearn::iim
