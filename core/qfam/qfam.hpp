// QFAM: a committee of fuzzy ARTMAP networks whose boxes are rated by Q-learning.
//
//     artmap/  one network: the published method
//     space/   the axes that stand between a row and the networks, and their relevance
//     vote/    the soft vote, its blend with core/global, and its calibration
//     fit/     from a table to a committee
//     stream/  row by row: short memories, renewals and corrections
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/notes.hpp"
#include "base/task.hpp"
#include "qfam/fit/training.hpp"
#include "qfam/space/sides.hpp"
#include "qfam/stream/corrections.hpp"
#include "qfam/stream/stream.hpp"

namespace granulearn::qfam {

struct Node {
  size_t member = 0;
  int label = 0;
  double q = 0;        ///< Normalized to [0, 1] over the member's nodes.
  double value = 0;    ///< Rises with its record of being right, and with its rows.
  double rewards = 0;  ///< Rows that it learned, the first one included.
  double penalties = 0;
  std::vector<Side> sides;  ///< One per input.
};

struct Vote {
  size_t node = 0;
  /// Its part of its class's probability. The parts of all boxes are scaled to add up to 1.
  double share = 0;
  std::vector<size_t> outside;  ///< The inputs on which the row is outside the box.
};

struct Explanation {
  std::vector<Vote> votes;  ///< Every box that voted, the largest share first.
  bool unfamiliar = false;  ///< The row is unlike anything learned.
  bool corrected = false;   ///< A correction has a say in it.

  std::vector<double> boxes;         ///< By class: its share of the boxes' vote.
  std::vector<double> filled;        ///< The row, with what stood in for its missing cells.
  std::vector<size_t> out_of_range;  ///< The inputs whose value is beyond all that was learned.
};

/// How much each class counts in a prediction.
struct ClassWeights {
  bool balanced = false;        ///< In inverse proportion to its rows.
  std::vector<double> weights;  ///< By label; 1 past the end.
};

/// All that a model file holds of a `Qfam`.
struct State {
  Options asked;
  std::vector<double> class_rows;  ///< By label.
  ClassWeights class_weights;
  Committee committee;
  Corrections corrections;
  std::vector<GrowthPoint> growth;
  Record record;
  /// No box has been added or changed since the networks were last made fit to publish.
  bool is_publishable = true;
  Stream stream;  ///< Only in a file to resume from.

  void persist(Archive& archive);
};

/// Labels are 0, 1, 2, ... Nodes are numbered member by member, in order of creation. Even its
/// const methods write on a workspace, so one model serves one thread.
class Qfam {
 public:
  Qfam() = default;
  /// An empty model, for a stream.
  explicit Qfam(const Options& options);

  static Task<Qfam> fit(const Inputs& inputs, std::span<const int> labels, Options options,
                        Notes& notes);

  /// Learns one more row, which may be wider than those before. The kind of an input may change
  /// while all its cells have been missing.
  void learn(std::span<const InputKind> kinds, Row row, int label);
  /// Learns it too, and from now on gives its label to it and to rows much like it.
  void correct(std::span<const InputKind> kinds, Row row, int label);
  /// At most so many bytes are allocated by either, apart from a renewal, which can do without.
  [[nodiscard]] size_t headroom() const;

  void set_class_weights(ClassWeights weights);

  /// Fills `out`, which has `class_count()` places. The prediction is the first greatest of them.
  void probabilities(Row row, std::span<double> out) const;
  /// The same for many rows, with the same results.
  [[nodiscard]] Grid<double> probabilities(const Grid<double>& cells,
                                           const Strings* texts = nullptr) const;
  [[nodiscard]] Explanation explain(Row row) const;

  /// Without the nodes whose `q` is below `min_q`, and then down to `max_nodes` without surplus
  /// members and the nodes of worst record. Every class keeps a node.
  [[nodiscard]] Qfam pruned(double min_q, size_t max_nodes) const;
  /// Lowers the option `max_nodes`, for all that it learns from now on.
  void limit_nodes(size_t max_nodes);
  /// Without its stream, and without the boxes of too few rows that a stream has added.
  [[nodiscard]] Qfam published() const;
  /// Whether that would write the same public file.
  [[nodiscard]] bool is_publishable() const { return state_.is_publishable; }

  [[nodiscard]] size_t input_count() const { return state_.committee.space.columns.size(); }
  [[nodiscard]] size_t class_count() const { return state_.class_rows.size(); }
  /// By label: how many rows were learned.
  [[nodiscard]] std::span<const double> class_rows() const { return state_.class_rows; }
  [[nodiscard]] const ClassWeights& class_weights() const { return state_.class_weights; }
  [[nodiscard]] size_t node_count() const { return state_.committee.node_count(); }
  [[nodiscard]] Node node(size_t index) const;
  /// The node count as rows were learned, at a bounded number of points.
  [[nodiscard]] std::vector<GrowthPoint> growth() const;
  /// Every option, as resolved.
  [[nodiscard]] Options options() const { return state_.committee.options; }
  /// The global stage, the vote and the report of the latest fit.
  [[nodiscard]] const Committee& committee() const { return state_.committee; }
  [[nodiscard]] const Record& record() const { return state_.record; }
  [[nodiscard]] size_t correction_count() const { return state_.corrections.count(); }

  void persist(Archive& archive);

 private:
  /// A copy without the stream.
  [[nodiscard]] Qfam settled() const;
  void take_in(std::span<const InputKind> kinds, Example example);
  void weigh_classes();
  /// The last steps of a prediction. Says whether a correction had a say.
  bool conclude(Row row, Poll& poll, std::span<double> out) const;

  State state_;
  std::vector<double> weights_;    ///< By label: factors of the probabilities. The greatest is 1.
  std::vector<double> handicaps_;  ///< By label: what comes off a node's strength in Eq. 14.
  mutable Workspace workspace_;
};

}  // namespace granulearn::qfam
