// One QFAM network: Algorithms 1 and 2 of Pourpanah, Lim and Hao (2018).
#pragma once

#include <span>
#include <vector>

#include "qfam/boxes.hpp"
#include "qfam/options.hpp"

namespace granulearn::qfam {

/// What a node has beside its box. With rho_b = rho_ab = 1, ART-b and the map field (Eq. 5 and 6)
/// come down to its label.
struct Rating {
  int label = 0;
  double q = 0;  ///< Eq. 12, raw: normalizing as rows come would depend on how they are batched.
  double rewards = 1;
  double penalties = 0;

  void persist(Archive& archive);
};

/// How a network sees one axis of the space.
struct Gain {
  size_t axis = 0;
  std::int32_t length = 0;  ///< The coordinate of place 1.

  [[nodiscard]] std::int32_t coordinate(double place) const;
  void persist(Archive& archive) { archive(axis, length); }
};

class Network {
 public:
  Network() = default;
  Network(std::vector<Gain> gains, bool fine);

  [[nodiscard]] const std::vector<Gain>& gains() const { return gains_; }
  [[nodiscard]] const Boxes& boxes() const { return boxes_; }
  [[nodiscard]] const std::vector<Rating>& ratings() const { return ratings_; }
  [[nodiscard]] size_t count() const { return ratings_.size(); }
  [[nodiscard]] double length() const { return length_; }

  /// The coordinates of a row's places. They last until this thread's next call.
  [[nodiscard]] Point point(std::span<const double> places) const;

  /// Algorithm 1, for one row. `options` are resolved.
  void learn(Point point, int label, const Options& options);

  struct Winner {
    size_t node = 0;
    bool passed = false;  ///< The vigilance test.
  };
  /// Algorithm 2. The network must have a node.
  [[nodiscard]] Winner winner(Point point, const Options& options) const;

  /// From 0 for the network's least Q-value to 1 for its greatest; 0 if all are equal.
  [[nodiscard]] double normalized_q(size_t node) const;
  [[nodiscard]] double value(size_t node) const;

  /// Keeps the nodes listed, in that order.
  void keep(std::span<const size_t> nodes);

  void persist(Archive& archive);

 private:
  /// Eq. 4.
  [[nodiscard]] double match(double span) const { return (length_ - span) / length_; }
  /// Eq. 2.
  [[nodiscard]] double choice(size_t node, double span, const Options& options) const;
  /// The nodes that pass the baseline vigilance. The list lasts until this thread's next call.
  [[nodiscard]] std::vector<Boxes::Near>& candidates(Point point, const Options& options) const;
  void reinforce(size_t node, bool rewarded, double match, const Options& options);
  void find_q_range();

  std::vector<Gain> gains_;
  Boxes boxes_;
  std::vector<Rating> ratings_;
  double length_ = 0;  ///< |A|: the sum of the gains.
  double least_q_ = 0;
  double greatest_q_ = 0;
  size_t at_least_q_ = 0;  ///< How many nodes have `least_q_`.
};

}  // namespace granulearn::qfam
