// QFAM: a committee of fuzzy ARTMAP networks whose boxes are rated by Q-learning.
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/notes.hpp"
#include "base/task.hpp"
#include "qfam/committee.hpp"
#include "qfam/sides.hpp"
#include "qfam/stream.hpp"
#include "qfam/training.hpp"

namespace granulearn::qfam {

struct Node {
  size_t member = 0;
  int label = 0;
  double q = 0;        ///< Normalized to [0, 1] over the member's nodes.
  double value = 0;    ///< Rises with its Q-value, and falls with its penalties.
  double rewards = 0;  ///< Rows that it learned, the first one included.
  double penalties = 0;
  std::vector<Side> sides;  ///< One per input.
};

struct Vote {
  size_t node = 0;
  double share = 0;             ///< Of the whole vote.
  std::vector<size_t> outside;  ///< The inputs on which the row is outside the box.
};

struct Explanation {
  std::vector<Vote> votes;           ///< Every box that voted, the largest share first.
  bool unfamiliar = false;           ///< The row is unlike anything learned.
  std::vector<double> filled;        ///< The row, with what stood in for its missing cells.
  std::vector<size_t> out_of_range;  ///< The inputs whose value is beyond all that was learned.
};

/// How much each class counts in a prediction.
struct ClassWeights {
  bool balanced = false;        ///< In inverse proportion to its rows.
  std::vector<double> weights;  ///< By label; 1 past the end.
};

/// Labels are 0, 1, 2, ... Nodes are numbered member by member, in order of creation.
class Qfam {
 public:
  Qfam() = default;
  /// An empty model, for a stream.
  explicit Qfam(const Options& options);

  static Task<Qfam> fit(const Inputs& inputs, std::span<const int> labels, Options options,
                        Notes& notes);

  /// Learns one more row. The kind of an input may change while all its cells have been missing.
  void learn(std::span<const InputKind> kinds, std::span<const double> row, int label);

  void set_class_weights(ClassWeights weights);

  /// Fills `out`, which has `class_count()` places. The prediction is the first greatest of them.
  void probabilities(std::span<const double> row, std::span<double> out) const;
  /// The same for many rows, with the same results.
  [[nodiscard]] Grid<double> probabilities(const Grid<double>& cells) const;
  [[nodiscard]] Explanation explain(std::span<const double> row) const;

  /// Without the nodes whose `q` is below `min_q`, and then down to `max_nodes` without surplus
  /// members and the least reliable nodes. Every class keeps a node.
  [[nodiscard]] Qfam pruned(double min_q, size_t max_nodes) const;

  [[nodiscard]] size_t input_count() const;
  [[nodiscard]] size_t class_count() const;
  /// By label: how many rows were learned.
  [[nodiscard]] std::span<const double> class_rows() const { return class_rows_; }
  [[nodiscard]] const ClassWeights& class_weights() const { return class_weights_; }
  [[nodiscard]] size_t node_count() const;
  [[nodiscard]] Node node(size_t index) const;
  /// The node count as rows were learned, at a bounded number of points.
  [[nodiscard]] std::vector<GrowthPoint> growth() const;
  /// Every option, as resolved.
  [[nodiscard]] Options options() const;

  void persist(Archive& archive);

 private:
  void count_row(int label);
  void weigh_classes();

  Options asked_;
  Committee committee_;
  std::vector<double> class_rows_;
  ClassWeights class_weights_;
  Leanings leanings_;  ///< From the two above.
  std::vector<GrowthPoint> growth_;
  Stream stream_;
};

}  // namespace granulearn::qfam
