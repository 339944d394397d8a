#pragma once

#include <functional>

#include "base/random.hpp"
#include "global/trainer.hpp"

namespace granulearn::global {

struct Sample {
  Inputs inputs;
  std::vector<double> targets;
};

/// Cells start uniform from 0 to 1. `fill` may change them, and gives the row's target.
inline Sample sample_of(size_t rows, std::vector<InputKind> kinds, std::uint64_t seed,
                        const std::function<double(std::span<double>, Strings&, Random&)>& fill) {
  Sample sample{{.kinds = std::move(kinds)}};
  sample.inputs.cells = Grid<double>(rows, sample.inputs.kinds.size());
  Random random(seed);
  for (size_t i = 0; i < rows; ++i) {
    for (double& cell : sample.inputs.cells.row(i)) cell = random.uniform();
    sample.targets.push_back(fill(sample.inputs.cells.row(i), sample.inputs.texts, random));
  }
  return sample;
}

inline std::vector<InputKind> numbers(size_t count) { return {count, InputKind::kNumber}; }

/// The cell that stands for a new text.
inline double text_cell(Strings& texts, std::string_view text) {
  texts.push_back(text);
  return static_cast<double>(texts.size() - 1);
}

inline std::vector<size_t> every_fifth(size_t rows, size_t first = 0) {
  std::vector<size_t> held;
  for (size_t i = first; i < rows; i += 5) held.push_back(i);
  return held;
}

inline Additive fitted(const Sample& sample, Problem problem = {}) {
  problem.inputs = &sample.inputs;
  problem.targets = sample.targets;
  Trainer trainer;
  trainer.prepare(problem).finish();
  trainer.fit_fold(every_fifth(sample.targets.size())).finish();
  return trainer.finish().finish();
}

inline std::vector<double> scores_of(const Additive& model, Row row) {
  Workspace workspace;
  std::vector<double> scores(model.outputs());
  model.score(row, scores, workspace);
  return scores;
}

inline double score_of(const Additive& model, const std::vector<double>& cells) {
  return scores_of(model, {cells})[0];
}

inline std::vector<double> scores_of_text(const Additive& model, std::string_view text) {
  Strings texts;
  const std::vector<double> cells = {text_cell(texts, text)};
  return scores_of(model, {cells, &texts});
}

}  // namespace granulearn::global
