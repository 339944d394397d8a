// Generated regression problems, and short ways to fit and score them.
#pragma once

#include <cmath>
#include <functional>
#include <numbers>

#include "base/random.hpp"
#include "iim/iim.hpp"

namespace granulearn::iim {

using Row = std::span<const double>;

struct Problem {
  Inputs inputs;
  std::vector<double> targets;
};

/// Uniform inputs in [0, 1), and a target with normal noise.
inline Problem generate(size_t rows, size_t columns, const std::function<double(Row)>& truth,
                        double noise, std::uint64_t seed) {
  Random random(seed);
  Problem problem{{std::vector(columns, InputKind::kNumber), Grid<double>(rows, columns)}, {}};
  for (size_t i = 0; i < rows; ++i) {
    for (double& cell : problem.inputs.cells.row(i)) cell = random.uniform();
    problem.targets.push_back(truth(problem.inputs.cells.row(i)) + (noise * random.normal()));
  }
  return problem;
}

/// Friedman's first problem.
inline double friedman(Row x) {
  return (10 * std::sin(std::numbers::pi * x[0] * x[1])) + (20 * (x[2] - 0.5) * (x[2] - 0.5)) +
         (10 * x[3]) + (5 * x[4]);
}

inline Iim fit(const Problem& problem, const Options& options = {}, Notes* notes = nullptr) {
  Notes ignored;
  Iim model;
  model.fit(problem.inputs, problem.targets, options, notes != nullptr ? *notes : ignored).finish();
  return model;
}

inline double rmse(const Iim& model, const Problem& problem) {
  const std::vector<double> predictions = model.predict(problem.inputs.cells);
  double sum = 0;
  for (size_t i = 0; i < predictions.size(); ++i)
    sum += std::pow(predictions[i] - problem.targets[i], 2);
  return std::sqrt(sum / static_cast<double>(predictions.size()));
}

inline Options variant(Preset preset, Global global, Local local,
                       std::optional<Training> training = {}) {
  Options options;
  options.preset = preset;
  options.global = global;
  options.local = local;
  options.training = training;
  return options;
}

/// Every kind of local model with every way to train it, under both presets.
inline std::vector<Options> variants(Global global) {
  std::vector<Options> all;
  for (const Preset preset : {Preset::kPaper, Preset::kAuto}) {
    for (const Local local : {Local::kNone, Local::kLinguistic})
      all.push_back(variant(preset, global, local));
    for (const Training training : {Training::kLse, Training::kBackprop, Training::kHybrid}) {
      for (const Local local : {Local::kRbf, Local::kAnfn})
        all.push_back(variant(preset, global, local, training));
    }
  }
  return all;
}

}  // namespace granulearn::iim
