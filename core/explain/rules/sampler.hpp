// A model keeps no rows, but its boxes say where they were and how many.
#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "qfam/qfam.hpp"

namespace granulearn::rules {

/// Rows, or points that stand in for them.
struct Cases {
  Grid<double> cells;
  std::vector<double> labels;
  std::vector<double> rows;   ///< How many rows each stands for.
  std::vector<size_t> boxes;  ///< Where each point was drawn, as a place in `Sampler::boxes`.
  std::vector<int> answers;   ///< The model's.

  [[nodiscard]] double total_rows() const;
};

class Sampler {
 public:
  Sampler(const qfam::Qfam& model, std::span<const InputKind> kinds, Random& random);

  [[nodiscard]] const qfam::Qfam& model() const { return *model_; }
  [[nodiscard]] std::span<const InputKind> kinds() const { return kinds_; }
  [[nodiscard]] double learned_rows() const;
  /// The model's boxes; of a very large model, an even sample of them.
  [[nodiscard]] const std::vector<qfam::Node>& boxes() const { return boxes_; }
  /// The model's number for one of `boxes`.
  [[nodiscard]] size_t node_index(size_t box) const { return nodes_[box]; }
  /// Whether the model looks at an input at all.
  [[nodiscard]] bool is_bounded(size_t input) const { return !usual_[input].empty(); }

  /// Points from the boxes in proportion to their rewards, though rare classes get more than their
  /// share. A cell comes from another box of the class with the chance `stray`.
  [[nodiscard]] Cases draw(size_t count, double stray);
  /// A sample of real rows, of a size that a call can afford.
  [[nodiscard]] Cases take(const Grid<double>& cells, std::span<const double> labels);
  /// One cell inside a box.
  [[nodiscard]] double draw_cell(size_t box, size_t input);

 private:
  void read_boxes();
  void round_dates(size_t input);
  [[nodiscard]] size_t affordable(size_t cases) const;
  void learn_usual(size_t input, std::span<const size_t> boxes);
  [[nodiscard]] std::vector<size_t> choose_boxes(size_t count);
  [[nodiscard]] double draw_end(const qfam::Side& side, size_t input);

  const qfam::Qfam* model_;
  std::span<const InputKind> kinds_;
  Random* random_;
  std::vector<qfam::Node> boxes_;
  std::vector<size_t> nodes_;
  std::vector<double> chances_;             ///< By box; they add up to 1.
  std::vector<double> typical_;             ///< By input: what the model puts in a missing cell.
  std::vector<std::vector<double>> usual_;  ///< By input: a sample of the values at boxes' ends.
};

}  // namespace granulearn::rules
