// Generated classification problems, and ways to train and score on them.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "base/random.hpp"
#include "qfam/qfam.hpp"

namespace granulearn::qfam {

inline const Options kPaper{{.preset = Preset::kPaper}};
inline const std::array kBothPresets = {Options{}, kPaper};

struct Problem {
  Inputs inputs;
  std::vector<int> labels;

  [[nodiscard]] size_t rows() const { return labels.size(); }
  [[nodiscard]] std::span<const double> row(size_t i) const { return inputs.cells.row(i); }
  [[nodiscard]] Problem take(std::span<const size_t> chosen) const {
    Problem taken{inputs.take(chosen)};
    for (const size_t i : chosen) taken.labels.push_back(labels[i]);
    return taken;
  }
};

/// Is given cells that are uniform in [0, 1), may change them, and returns the label.
using Maker = std::function<int(std::span<double>, Random&)>;

inline Problem generate(size_t rows, size_t columns, std::uint64_t seed, const Maker& make) {
  Problem problem{{std::vector<InputKind>(columns), {rows, columns}}};
  Random random(seed);
  for (size_t i = 0; i < rows; ++i) {
    for (double& cell : problem.inputs.cells.row(i)) cell = random.uniform();
    problem.labels.push_back(make(problem.inputs.cells.row(i), random));
  }
  return problem;
}

/// Section 5.1: a circle with half the area of its square, in the first two columns.
inline Maker circle(double noise = 0) {
  return [noise](std::span<double> x, Random& random) {
    const double squared = ((x[0] - 0.5) * (x[0] - 0.5)) + ((x[1] - 0.5) * (x[1] - 0.5));
    return (squared < 0.5 / std::numbers::pi) != (random.uniform() < noise) ? 1 : 0;
  };
}

/// One class for each of so many equal strips of the first column.
inline Maker strips(int classes) {
  return [classes](std::span<double> x, Random&) { return static_cast<int>(x[0] * classes); };
}

inline Qfam fit(const Problem& problem, const Options& options = {}) {
  Notes notes;
  return Qfam::fit(problem.inputs, problem.labels, options, notes).finish();
}

inline void learn(Qfam& model, const Problem& problem, size_t from = 0, size_t to = SIZE_MAX) {
  for (size_t i = from; i < std::min(to, problem.rows()); ++i) {
    model.learn(problem.inputs.kinds, problem.inputs.row(i), problem.labels[i]);
  }
}

inline Qfam streamed(const Problem& problem, const Options& options = {}) {
  Qfam model(options);
  learn(model, problem);
  return model;
}

inline std::vector<double> chances(const Qfam& model, std::span<const double> row) {
  std::vector<double> out(model.class_count());
  model.probabilities({row}, out);
  return out;
}

inline int predict(const Qfam& model, std::span<const double> row) {
  const std::vector<double> out = chances(model, row);
  return static_cast<int>(std::ranges::max_element(out) - out.begin());
}

inline double accuracy(const Qfam& model, const Problem& problem) {
  size_t right = 0;
  for (size_t i = 0; i < problem.rows(); ++i) {
    right += predict(model, problem.row(i)) == problem.labels[i] ? 1 : 0;
  }
  return share_of(right, problem.rows());
}

inline double log_loss(const Qfam& model, const Problem& problem) {
  const Grid<double> out = model.probabilities(problem.inputs.cells, &problem.inputs.texts);
  double loss = 0;
  for (size_t i = 0; i < problem.rows(); ++i) loss -= std::log(out(i, problem.labels[i]));
  return loss / static_cast<double>(problem.rows());
}

inline Qfam reloaded(const Qfam& model) { return from_bytes<Qfam>(to_bytes(model)); }

/// What a plain `save` writes of it.
inline Bytes public_bytes(const Qfam& model) {
  Qfam copy = model.is_publishable() ? model : model.published();
  Archive archive(Archive::Keep::kPublic);
  archive(copy);
  return archive.take();
}

}  // namespace granulearn::qfam
