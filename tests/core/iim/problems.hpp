// Generated regression problems, and short ways to fit and score them.
#pragma once

#include <cmath>
#include <functional>
#include <numbers>

#include "base/random.hpp"
#include "iim/fit.hpp"

namespace granulearn::iim {

using Cells = std::span<const double>;

struct Problem {
  Inputs inputs;
  std::vector<double> targets;
};

/// Uniform inputs in [0, 1), and a target with normal noise.
inline Problem generate(size_t rows, size_t columns, const std::function<double(Cells)>& truth,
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
inline double friedman(Cells x) {
  return (10 * std::sin(std::numbers::pi * x[0] * x[1])) + (20 * (x[2] - 0.5) * (x[2] - 0.5)) +
         (10 * x[3]) + (5 * x[4]);
}

inline Iim fit(const Problem& problem, const Options& options = {}, Notes* notes = nullptr) {
  Notes ignored;
  return fit(problem.inputs, problem.targets, options, notes != nullptr ? *notes : ignored)
      .finish();
}

inline std::vector<double> predictions(const Iim& model, const Problem& problem) {
  std::vector<double> out;
  for (const Components parts : model.components(problem.inputs)) out.push_back(parts.sum());
  return out;
}

inline double rmse(const Iim& model, const Problem& problem) {
  const std::vector<double> found = predictions(model, problem);
  double sum = 0;
  for (size_t i = 0; i < found.size(); ++i) sum += std::pow(found[i] - problem.targets[i], 2);
  return std::sqrt(sum / static_cast<double>(found.size()));
}

/// The share of the rows, of those that `counts`, that are inside their intervals.
inline double covered(const Iim& model, const Problem& test, double coverage = 0.9,
                      const std::function<bool(Cells)>& counts = {}) {
  size_t inside = 0;
  size_t rows = 0;
  for (size_t i = 0; i < test.targets.size(); ++i) {
    if (counts && !counts(test.inputs.cells.row(i))) continue;
    const auto [lower, upper] = model.interval(test.inputs.row(i), coverage);
    inside += lower <= test.targets[i] && test.targets[i] <= upper ? 1 : 0;
    ++rows;
  }
  return share_of(inside, rows);
}

/// Uniform inputs, and targets that `draw` makes of them.
inline Problem drawn(size_t rows, size_t columns, const std::function<double(Cells, Random&)>& draw,
                     std::uint64_t seed) {
  Random random(seed, 1);
  return generate(rows, columns, [&](Cells x) { return draw(x, random); }, 0, seed);
}

inline Options without(std::vector<std::string> stages) {
  Options options;
  options.without = std::move(stages);
  return options;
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
  if (global == Global::kQuadratic) {
    all.emplace_back();
    all.push_back(variant(Preset::kAuto, Global::kAdditive, Local::kRbf));
  }
  return all;
}

}  // namespace granulearn::iim
