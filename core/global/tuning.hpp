// The global stage's tuned numbers. "Tried" figures are of the stage alone: the change in the
// geometric mean of its log loss or RMSE over 29 public tables, or on 3 tables with texts. The
// tables that docs/accuracy.md keeps out of tuning were not among them.
#pragma once

#include <cstddef>

namespace granulearn::global {

// Memory. These follow from a budget, not from scores.

/// Of one category's curve, or one column's words: 16 MB.
inline constexpr size_t kMostWeights = 1U << 22U;
/// Of one column, so that looking one up stays in the processor's cache.
inline constexpr size_t kMostTokens = 1U << 18U;
/// Rows times outputs, of which a fit holds about six floats each: 200 MB. Beyond it, and beyond
/// `kMostTextBytes`, the fit learns from a sample of the rows.
inline constexpr size_t kMostScores = 1U << 23U;
/// A byte of text makes about two tokens of four bytes: 200 MB.
inline constexpr size_t kMostTextBytes = 24'000'000;

// Bins and bands.

/// The rows that bins are cut by: some 30 for each of the most bins that there can be.
inline constexpr size_t kSampleRows = 8192;
inline constexpr size_t kMostBins = 255;
/// Bins for each square root of the rows. Tried 5: no gain, and 18% slower.
inline constexpr double kBinsPerRoot = 2;
/// The weeks of a year, or the half hours of a day.
inline constexpr size_t kMostPhaseBins = 53;
/// The bands of a column in a pair: a table of 32 x 32 can be drawn, and stays in the cache.
inline constexpr size_t kMostBands = 32;
/// Bands for each square root of the rows. Tried 0.35: +0.2%.
inline constexpr double kBandsPerRoot = 0.7;
/// How much of a bin's position is its rank. Tried 0.1 to 0.5: within 0.2%, but less finds more of
/// a rare class.
inline constexpr double kRankShare = 0.25;

// Curves.

/// Sweeps before the pairs, whose rounds bring more. Tried 4: no change.
inline constexpr size_t kFewestSweeps = 3;
/// More follow while each removes this share of the loss, or so, and the held rows gain.
inline constexpr double kLeastSweepGain = 0.05;
inline constexpr size_t kMostSweeps = 12;
/// The first sweep goes slowly, so that like columns share what they have in common.
inline constexpr double kFirstCurveRate = 0.3;
/// Tried 0.5, 0.7 and 1: +0.8%, 0 and -0.7%. Just under 1 keeps two rival classes from swinging.
inline constexpr double kCurveRate = 0.9;
/// In log-odds or logs. A step of 2 already multiplies the curvature by up to 7.
inline constexpr double kLongestStep = 2;
/// Of a prior. A deviation of 10 in log-odds is certainty, and in a number ten times its spread.
inline constexpr double kMostVariance = 100;
/// Evidence asked of a walk, in nats. Tried 0, 1 and 2.5: -0.3%, 0 and +0.2%.
inline constexpr double kWalkCost = 0.3;
/// Evidence asked of an ordered curve's nuggets, which make it jagged. Tried 5: no change.
inline constexpr double kNuggetCost = 2;
/// Before any sweep, at most about so many curves are expected to have an effect.
inline constexpr double kExpectedCurves = 30;
/// Evidence granted to every curve, as a weak one costs less to keep than to lose. Tried -0.5:
/// +0.4%; 3: no change.
inline constexpr double kBenefitOfDoubt = 1;
/// A curve that is less likely than this to have an effect is not fitted, which saves its time.
inline constexpr double kLeastProbability = 0.02;

// Pairs.

/// The curves whose pairs are considered. Tried 16 and 24: within 0.2%.
inline constexpr size_t kMostPaired = 20;
/// Tables of one fold. Tried 200, with twice the visits: -0.1%.
inline constexpr size_t kMostPairs = 64;
/// The share of its Newton step that a rectangle takes. Tried 0.15 and 0.5: +0.2% and -0.1%.
inline constexpr float kPairRate = 0.3F;
/// Steps in one visit. Tried 3 and 6: +0.9% and +0.4%.
inline constexpr size_t kPairSteps = 15;
/// The most that one visit moves a cell under a link, in log-odds or logs. Newton's steps overshoot
/// there: unbounded, one huge target can give its cell a mean of thousands of times its own. Tried
/// 4 and 30 on classes: no better.
inline constexpr float kLongestVisit = 2;
/// Tried 0.3, 3, 5 and 20: -0.2%, +0.5%, +0.7% and +1.8%.
inline constexpr float kPairRidge = 1;
/// The lowest that the least gain goes, if held rows never say stop. Tried 0.3, 2, 4 and 8: from
/// -0.3% to +5%.
inline constexpr double kLeastGain = 0.5;
/// The same without held rows: about the best gain that noise gives in a table of 32 x 32.
inline constexpr double kNoiseGain = 16;
/// What each round divides the least gain by. Tried 1.5: no change.
inline constexpr double kGainDecay = 2;
/// Visits for each paired curve, which bound the time. Tried 20: +0.3%.
inline constexpr size_t kPairVisits = 40;

// Early stopping.

/// Rounds without progress. Tried 1 and 4: +0.4% and no change.
inline constexpr size_t kPatience = 2;
/// The share of the held rows' loss that counts as progress. Tried 0 and 0.003: no change.
inline constexpr double kLeastProgress = 0.001;

// Words.

/// The prior variance C goes from 0.5 to 128. The best was 13 for a number, and about 100 for
/// classes.
inline constexpr double kFirstWordVariance = 0.5;
inline constexpr double kWordGrowth = 4;
inline constexpr size_t kWordRounds = 5;
inline constexpr size_t kWordEpochs = 4;
/// Epochs end when their steps' squares are this share of the duals'. Tried 0.2: up to 6% more
/// RMSE.
inline constexpr double kWordTolerance = 0.05;
/// The same for the last fit. Against `kWordTolerance`, it gains about a point with 77 classes.
inline constexpr double kLastWordTolerance = 0.005;
/// The share of a dual step that is taken. Tried 0.6 and 1: 0.6 had 1% less RMSE, and equal
/// accuracy.
inline constexpr float kWordRate = 0.7F;
/// With more than two classes, smaller steps are skipped. Tried 0.002: no change.
inline constexpr float kLeastWordStep = 0.04F;

// Rounding, which makes the file small.

/// Of curves and pairs, in deviations of the noise, or in log-odds.
inline constexpr double kStep = 1.0 / 128;
/// Of words, in those steps: their inputs are about 1/40 each. Tried 4 to 64: no change.
inline constexpr float kWordStep = 32;

// Learning row by row. These are reasoned, not tuned.

/// A step moves the bins within an eighth of an ordered curve.
inline constexpr size_t kOnlineBumps = 8;
/// A category's prior is worth two rows of a number, or eight of two even classes.
inline constexpr double kOnlineCategoryPrecision = 2;
/// One row moves a text's log-odds by up to about 3, as a dual step of a fit does.
inline constexpr float kOnlineWordVariance = 4;
/// In weights, so that one wild target cannot overflow them.
inline constexpr double kLongestOnlineStep = 100;

}  // namespace granulearn::global
