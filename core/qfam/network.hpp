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
  float support = 0;  ///< Logarithms that follow from the above, kept for the vote.
  float trust = 0;

  void refresh();
  /// Rises with Q. Eq. 12 never lowers Q, but penalties do lower this.
  [[nodiscard]] double value() const;
  /// A cautious estimate, below 1, of how often it is right.
  [[nodiscard]] double reliability() const { return rewards / (rewards + (2 * penalties) + 3); }
  void persist(Archive& archive);
};

/// The sum of a network's gains under the auto preset. With `kAutoReach` beyond both ends of every
/// axis, a span is at most five times this, which fits in 16 bits.
inline constexpr std::int32_t kAutoLength = 10'000;

/// How a network sees one axis of the space.
struct Gain {
  size_t axis = 0;
  std::int32_t length = 0;  ///< The coordinate of place 1.

  [[nodiscard]] std::int32_t coordinate(Place place) const {
    return static_cast<std::int32_t>(((std::int64_t{place} * length) + (kWhole / 2)) >> 24);
  }
  void persist(Archive& archive) { archive(axis, length); }
};

/// Where rows come from, which decides the nodes that a full network gives up.
enum class Source : std::uint8_t { kTable, kStream };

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
  [[nodiscard]] Point point(std::span<const Place> places) const;

  /// Algorithm 1, for one row. `options` are resolved. Returns whether it needed no match
  /// tracking.
  bool learn(Point point, int label, const Options& options, Source source);

  void add(Point low, Point high, Rating rating);

  struct Winner {
    size_t node = 0;
    bool passed = false;  ///< The vigilance test.
  };
  /// Algorithm 2. The network must have a node. `handicaps`, by label, come off the strengths.
  [[nodiscard]] Winner winner(Point point, const Options& options,
                              std::span<const double> handicaps) const;

  /// From 0 for the network's least Q-value to 1 for its greatest; 0 if all are equal.
  [[nodiscard]] double normalized_q(size_t node) const;

  /// Drops the nodes whose flag is 0.
  void keep(std::span<const std::uint8_t> stays);

  void persist(Archive& archive);

 private:
  /// Eq. 4.
  [[nodiscard]] double match(double span) const { return (length_ - span) / length_; }
  /// Eq. 2.
  [[nodiscard]] double choice(size_t node, double span, const Options& options) const;
  /// Of those that pass the baseline vigilance.
  [[nodiscard]] double greatest_span(const Options& options) const;
  /// Eq. 3: the first of the greatest choice value.
  [[nodiscard]] Boxes::Near best_of(std::span<const Boxes::Near> nodes,
                                    const Options& options) const;
  /// Lists, for this thread, all the nodes that learning a row can come to try.
  void find_candidates(Point point, int label, const Options& options) const;
  void reinforce(size_t node, bool rewarded, double match, const Options& options);
  void sum_gains();
  void find_q_range();

  std::vector<Gain> gains_;
  Boxes boxes_;
  std::vector<Rating> ratings_;
  double length_ = 0;     ///< |A|: the sum of the gains.
  double mean_gain_ = 0;  ///< The unit that alpha is given in.
  double least_q_ = 0;
  double greatest_q_ = 0;
  size_t at_least_q_ = 0;  ///< How many nodes have `least_q_`.
};

}  // namespace granulearn::qfam
