// The soft vote, in which the boxes nearest to a row vote for their labels, and its blend with the
// global stage. With V_c a class's share of the vote and g_c its global score,
//
//     p_c = (1 - noise) * softmax_c(box_weight * ln(V_c + floor) + global_weight * g_c) + noise /
//     K.
#pragma once

#include <array>
#include <vector>

#include "qfam/artmap/network.hpp"

namespace granulearn::qfam {

/// A box near a row, with the traits that decide how much it counts. Lengths are in units of the
/// usual distance between neighbouring rows.
struct Ballot {
  enum Trait : std::uint8_t {
    kDistance,  ///< From the row, by way of half the box's size. Capped.
    kExcess,    ///< How much farther it is than its network's nearest box.
    kRelative,  ///< That excess, over the mean excess of its network's ballots.
    kSize,
    kLogRows,
    kLogQ,
    /// The part of the excess that is beyond any usual one. Its weight is fixed: trials come from
    /// crowded regions, and cannot show that far boxes must not outvote a lone near one.
    kRemoteness,
  };

  std::array<float, 8> traits{};
  std::uint32_t node = 0;
  int label = 0;

  void persist(Archive& archive);
};

/// Appends the ballots of a network that has just been scanned. `first` is the number of its first
/// node.
void add_ballots(const Network& network, size_t voters, double unit, size_t first, Search& search,
                 std::vector<Ballot>& ballots);

/// The least distance among the ballots.
[[nodiscard]] float least_distance(std::span<const Ballot> ballots);

struct VoteRule {
  size_t voters = 1;  ///< From each network.
  /// The logarithm of a ballot's vote is linear in its traits.
  std::array<float, 8> weights{};
  std::vector<float> biases;   ///< By label; 0 past the end.
  std::vector<float> reaches;  ///< By label: added to the weight of distance, for sparse classes.
  float box_weight = 1;
  float global_weight = 0;
  float floor = 0.002F;
  float noise = 0.002F;  ///< The share of labels that are as good as random.
  float familiar = 3;    ///< Few held-out rows had no box within this distance.

  /// Gives each ballot's share of the vote, and V, each class's.
  void weigh(std::span<const Ballot> ballots, std::vector<float>& votes,
             std::span<double> shares) const;
  /// The softmax above, over the classes that `out` has a place for.
  void blend(std::span<const double> shares, std::span<const double> scores,
             std::span<double> out) const;

  void persist(Archive& archive);
};

}  // namespace granulearn::qfam
