// One QFAM network: Algorithms 1 (`learn`) and 2 (`winner`) of the paper that options.hpp cites.
#pragma once

#include <span>
#include <vector>

#include "qfam/artmap/boxes.hpp"
#include "qfam/options.hpp"

namespace granulearn::qfam {

/// The symbols of the equations, and where the plan departs from them.
struct Constants {
  /// `options` are resolved. `youth` is for the plan's networks only: see `making_room`.
  Constants(const Options& options, const Plan& plan, double youth);

  double rho;
  double alpha;
  double beta;
  double xi;
  double gamma;
  double lambda;
  /// Eq. 7 asks for "a small positive value". At 0 an equal match is still tried, or each repeat of
  /// a row that has had two labels would add a node: G. A. Carpenter and N. Markuzon (1998),
  /// "ARTMAP-IC and medical diagnosis", Neural Networks 11(2).
  double delta;
  size_t room;  ///< The most nodes.
  double youth;
  bool penalises = true;  ///< Whether a wrong label counts against a node.
};

/// What a node has beside its box. With rho_b = rho_ab = 1, ART-b and the map field (Eq. 5 and 6)
/// come down to its label.
struct Rating {
  int label = 0;
  /// Either the sum of Eq. 12, raw, as normalizing would depend on how rows are batched, or a
  /// fading record of being right, from 0 to 1.
  double q = 0;
  double rewards = 1;  ///< The rows that it learned, the first one included.
  double penalties = 0;
  float log_rows = 0;  ///< These two follow from the above, and are kept for the soft vote.
  float log_q = 0;

  void refresh();
};

/// Where a row lies along an axis of the space, in fixed point: `kWhole` stands for 1.
using Place = std::int32_t;

/// How a network sees one axis of the space.
struct Gain {
  size_t axis = 0;
  std::int32_t length = 0;  ///< The coordinate of place 1.

  [[nodiscard]] std::int32_t coordinate(Place place) const {
    return static_cast<std::int32_t>(((std::int64_t{place} * length) + (kWhole / 2)) >> 24);
  }
  void persist(Archive& archive) { archive(axis, length); }
};

/// The greatest sum of gains without fine corners. Places stay within 2 of the ends of their axes,
/// so a span is at most five times this, which fits in 16 bits.
inline constexpr std::int32_t kLongestNetwork = 10'000;

/// Sets `search.point` to the coordinates of a row's places.
void find_point(std::span<const Gain> gains, std::span<const Place> places, Search& search);

class Network {
 public:
  Network() = default;
  /// A published network has fine corners, and Q-values by Eq. 12.
  Network(std::vector<Gain> gains, bool published);

  [[nodiscard]] const std::vector<Gain>& gains() const { return gains_; }
  [[nodiscard]] const Boxes& boxes() const { return boxes_; }
  [[nodiscard]] const std::vector<Rating>& ratings() const { return ratings_; }
  [[nodiscard]] size_t count() const { return ratings_.size(); }
  /// |A|: the sum of the gains.
  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] bool published() const { return boxes_.fine(); }

  /// Measures a row against every box. `learn`, `winner` and the soft vote follow this.
  void scan(std::span<const Place> places, Search& search) const;

  /// Algorithm 1, for one row.
  void learn(int label, const Constants& constants, Search& search);

  struct Winner {
    size_t node = 0;
    bool passed = false;  ///< The vigilance test.
  };
  /// Algorithm 2. The network must have a node. `handicaps`, by label, come off the strengths.
  [[nodiscard]] Winner winner(const Constants& constants, std::span<const double> handicaps,
                              Search& search) const;

  /// From 0 for the network's least Q-value to 1 for its greatest; 0 if all are equal.
  [[nodiscard]] double normalized_q(size_t node) const;
  /// How often the node is right, cautiously: its Q-value if that fades, else from its counts.
  [[nodiscard]] double record(size_t node) const;
  /// Rises with its record and with its rows.
  [[nodiscard]] double value(size_t node) const;

  /// Replaces a node, or adds one if `node` is `count()`.
  void put(size_t node, Point low, Point high, Rating rating);
  /// Drops the nodes whose flag is 0.
  void keep(std::span<const std::uint8_t> stays);

  /// Rounds Q-values that fade to what a byte of a file holds.
  void round_q();

  void persist(Archive& archive);

 private:
  /// Found when it is first asked for.
  struct QRange {
    double least = 0;
    double greatest = 0;
    bool known = false;
  };

  /// Eq. 4.
  [[nodiscard]] double match(double span) const { return (length_ - span) / length_; }
  /// Eq. 2, with alpha in units of the mean gain.
  [[nodiscard]] double choice(size_t node, double span, const Constants& constants) const {
    const double weight = length_ - boxes_.size(node);
    return (length_ - span) / ((constants.alpha * mean_gain_) + (weight < 0 ? 0 : weight));
  }
  /// Of those that pass the baseline vigilance.
  [[nodiscard]] double greatest_span(const Constants& constants) const;
  /// Eq. 3: the first of the greatest choice value.
  [[nodiscard]] Search::Near best_of(const Search& search, const Constants& constants) const;
  /// Finds all the nodes that learning a row can come to try.
  void find_candidates(int label, const Constants& constants, Search& search) const;
  void reinforce(size_t node, bool rewarded, double match, const Constants& constants);
  void sum_gains();

  std::vector<Gain> gains_;
  Boxes boxes_;
  std::vector<Rating> ratings_;
  double length_ = 0;
  double mean_gain_ = 0;
  mutable QRange q_range_;
};

}  // namespace granulearn::qfam
