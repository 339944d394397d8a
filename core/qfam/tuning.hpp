// The numbers of the auto preset that were chosen rather than derived. Each gives its reason and,
// where it was measured, what else was tried. The sets are those of docs/accuracy.md that are not
// kept out of tuning: "the small sets" are nine of under 800 rows, and "loss" is the geometric mean
// of their log losses. Accuracy on them moves by 0.2 points by chance.
#pragma once

#include <array>
#include <cstddef>

namespace granulearn::qfam::tuning {

// Axes.

/// Pieces of a scale. Relevance fits a stretch for each, so more would need more rows.
inline constexpr size_t kKnots = 12;
/// A category's class rates start from the table's, counted as this many rows.
inline constexpr double kRatePrior = 8;
/// The most axes of class rates for one column, and the most categories that get an axis each.
inline constexpr size_t kRateAxes = 4;
inline constexpr size_t kOneHot = 8;
/// Categories beyond this many are told apart by their rates alone: few rows would share one.
inline constexpr size_t kMostIdentities = 256;
/// The weights that axes start from, where a number's is 1. Those that span their whole length in
/// one step start lighter, so that they do not drown the numbers before relevance has spoken.
inline constexpr double kTwoLevelWeight = 0.7;
inline constexpr double kIdentityWeight = 0.15;
inline constexpr double kBlankWeight = 0.25;
inline constexpr double kCycleWeight = 0.3;
/// The most axes. It bounds the time of relevance and of a search, however wide the table.
inline constexpr size_t kMostAxes = 320;

// Relevance.

/// Rows in a batch, and the fewest and most anchors among them. Between those, anchors follow the
/// error rate, because the more often they are wrong, the noisier the gradient is.
inline constexpr size_t kNeighbours = 512;
inline constexpr size_t kFewestAnchors = 40;
inline constexpr size_t kMostAnchors = 160;
inline constexpr float kAnchorsPerError = 400;
inline constexpr double kRelevanceSteps = 100;
inline constexpr double kRelevanceRate = 0.25;
/// Added to an anchor's chance inside the logarithm, so that a wrong label pulls only so hard.
inline constexpr float kChanceFloor = 0.1F;
/// The priors, in rows: toward an axis's first weight, toward no stretch, and toward the stretch of
/// the next piece.
inline constexpr float kWeightPrior = 6;
inline constexpr float kStretchPrior = 10;
inline constexpr float kBendPrior = 20;

// Networks. The unit of length is the usual distance from a row to its third nearest.

/// Vigilance allows a box this many units. A unit is at least `kLeastUnit` of all axes together: in
/// dense data, smaller boxes would only be more. On the small sets, 1.2 units raised the loss by
/// 0.7% and 3.5 by 1.9%.
inline constexpr double kUnitsPerBox = 2.2;
inline constexpr double kLeastUnit = 0.015;
/// Coordinates to a unit, for each square root of the axes, as rounding errors add up so. On the
/// small sets 30 gained nothing, and made files a tenth larger.
inline constexpr double kResolution = 12;
/// A member's weights are multiplied by exponential random numbers to this power. On the small
/// sets 0.3 raised the loss by 0.9%.
inline constexpr double kVariety = 0.6;
/// A member drops its lightest axes, up to this share of their total effect.
inline constexpr double kDroppedEffect = 0.09;
/// Q moves by at least this share of xi, so at the default it remembers about 50 outcomes.
inline constexpr double kLeastQRate = 1.0 / 16;
/// What being the newest adds to the logarithm of a box's value when a full network makes room.
/// By value alone only crowded regions would keep boxes. A shuffled table's early boxes are a fair
/// sample of it, and a stream's newest must get their chance.
inline constexpr double kTableYouth = -10;
inline constexpr double kStreamYouth = 4;

// The size of a committee, from the pilot's to the full one.

struct Size {
  double members;
  double rows;   ///< That each member learns.
  double nodes;  ///< For each member.
  double steps;  ///< The share of relevance's steps.
};
/// The pilot is what a table of weak columns keeps. With 3 members it scored the same there, and
/// took about a third longer to predict.
inline constexpr Size kPilot{.members = 2, .rows = 2400, .nodes = 480, .steps = 0.25};
inline constexpr Size kFull{.members = 8, .rows = 10'000, .nodes = 2560, .steps = 1};
/// A small table can afford more members. On the small sets 20 were within chance of this.
inline constexpr double kMostMembers = 30;
/// A stream renews its committee many times, and pays for each member at every row.
inline constexpr double kStreamMembers = 5;
inline constexpr double kStreamSteps = 0.5;
/// The share of the global stage's loss that the pilot must save for a committee to grow at all,
/// and to reach its full size. Pilots saved under 1% on adult, magic and telco-churn. With 6% for
/// the second, covertype got a third of the size and lost half a point or more.
inline constexpr double kLeastGain = 0.008;
inline constexpr double kFullGain = 0.035;
/// Rows held out, over all folds, that calibration would like to have.
inline constexpr double kTrialRows = 2400;

// The global stage.

/// The most classes for which it has pairs, in a fit and in a stream's renewals. Pairs take most
/// of its time, for each class anew. Without them letter, with 26, lost 1.6 points.
inline constexpr double kPairClasses = 30;
inline constexpr double kStreamPairClasses = 3;

// The vote.

/// A class of so few rows, and a small share of all, is not left to the blend alone.
inline constexpr double kRareRows = 20;

/// Boxes that vote, from each network. On the small sets 6 and 16 moved the loss by 0.2% at most.
inline constexpr size_t kVoters = 10;
/// The weights of a ballot's traits before calibration, in the order of `Ballot::Trait`.
inline constexpr std::array<float, 8> kTraitWeights = {0, -2, -1.5F, 0, 0.5F, 1, -4};
/// The blend before calibration. On the small sets box weights of 0.7 and 1 gave the same loss.
inline constexpr float kFirstBoxWeight = 0.85F;
inline constexpr float kFirstGlobalWeight = 0.45F;
inline constexpr float kFirstFloor = 0.01F;
inline constexpr float kFirstNoise = 0.02F;
/// About three passes over the trials of a large table.
inline constexpr size_t kCalibrationSteps = 150;
inline constexpr size_t kCalibrationBatch = 48;
inline constexpr double kCalibrationRate = 0.2;
/// A trial is by some of the members, which lack a fifth of the rows, so it is less sure than a
/// vote by all. The boxes' weight is raised by this factor afterwards.
inline constexpr float kWholeCommittee = 1.12F;

// Streams.

/// A committee is outgrown when the rows of its classes have grown by this factor, so all renewals
/// together cost about three times the last.
inline constexpr double kEra = 1.5;
/// The same for one class, however small a part of the rows it is.
inline constexpr double kClassEra = 4;
/// How many of the latest rows each short memory holds, and how many of them vote.
inline constexpr std::array<size_t, 4> kHorizons = {1, 24, 256, 2048};
inline constexpr size_t kShortVoters = 6;
/// The size of the gradient steps on the memories' say. On insects-gradual 0.003 lost 0.3 points.
inline constexpr double kSayRate = 0.01;
/// So many rows of one class in a run are a file in class order, or a lesson, and not a trend,
/// unless the class has come and gone this often.
inline constexpr double kLongestRun = 48;
inline constexpr double kRegularTurns = 10;
/// A change is suspected once errors, less the usual rate and this slack, add up to the alarm. At a
/// usual rate of 25% chance does that about once in ten million rows.
inline constexpr double kErrorSlack = 0.15;
inline constexpr double kAlarm = 10;
/// The log loss per row that the short memories must save for a slow change to be suspected.
inline constexpr double kStaleLoss = 0.04;
/// The size of the global stage's steps: this, plus the next times its terms over its rows. At 1, a
/// fit lost two points to 25 missed rows; 0.3 gained the streams 0.1 to 0.4 points.
inline constexpr double kGlobalRate = 0.03;
inline constexpr double kTermRate = 20;

}  // namespace granulearn::qfam::tuning
