// Every tuned number of IIM, with where it comes from.
//
// "Measured" figures are RMSE over CatBoost's, as a geometric mean, on the tuning sets: the small
// ones are auto-mpg, boston and the two energy sets, and the large ones bike-hourly, california,
// cpu-act, king-county and pol; ames and medical-expenses were watched too. Between seeds that mean
// moves by about 0.5% on the small sets and 3% on the large ones. "Inherited" numbers were tuned on
// the public regression sets for the first release, of which no figures were kept. The rest are
// reasoned, and were not searched.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace granulearn::iim::tuning {

// ---- Samples and pauses ----

/// Rows for a column's quantiles, which then lie within 1.6 points of the true ones.
inline constexpr size_t kProfileRows = 1024;
/// Rows for choosing terms and judging relevance: a share of 0.5% of the variance shows. Inherited.
inline constexpr size_t kSurveyRows = 2048;
/// The budget of work would not reach more rows than this.
inline constexpr size_t kMostRows = size_t{1} << 18U;
/// Each is well under a millisecond of work.
inline constexpr size_t kCellsPerPause = size_t{1} << 16U;
inline constexpr size_t kRowsPerPause = 1024;

// ---- Inputs ----

/// An outlier is this many times as far from the median as 98% of its column. Inherited.
inline constexpr double kOutlierDistance = 50;
/// A target this far out is one even if several rows have it, as with a code of -999999. Inherited.
inline constexpr double kAbsurdDistance = 1e4;
/// How far beyond the training range a cell still counts, as a share of that range. Inherited.
inline constexpr double kRangeMargin = 0.25;
/// The paper holds no cell. Measured on computer hardware, as the worst of ten means of 20 splits:
/// 21.7 at 0.25, 16.4 at 0.6, and 14.9 at 1 and at 3.
inline constexpr double kPaperRangeMargin = 1;
/// A fence lies `kRangeMargin` beyond this share of rows from each end. Measured: ames falls from
/// 1.23 to 1.10.
inline constexpr double kTailShare = 0.01;
/// Logarithms and fences are kept unless they raise the error by this factor. Inherited.
inline constexpr double kReadingAllowance = 1.02;
/// A cycle is told from a trend only once nearly all of it has come round twice.
inline constexpr double kTurnsOfCycle = 1.9;
/// Category flags: for one column, and for all of them together. Inherited.
inline constexpr size_t kMostFlags = 32;
inline constexpr size_t kFlagBudget = 256;
/// So few categories need no score beside their flags. Inherited.
inline constexpr size_t kMostWithoutScore = 4;
/// From this many rows on, one row's target hardly shows in its category's mean. Inherited.
inline constexpr double kCommonCategory = 64;
inline constexpr size_t kScoreFolds = 8;
inline constexpr size_t kMostScoreBins = 16;

// ---- The target's nature ----

/// With fewer rows, whole numbers or a maximum near 100 may be chance.
inline constexpr size_t kRowsForBounds = 30;
/// The share of rows at an end that makes it a cap, if they also outnumber their neighbours.
inline constexpr double kLeastPile = 0.01;
/// Grades go up to 10, and their top is commoner than the greatest of some counts would be.
inline constexpr double kHighestGrade = 10;
inline constexpr double kLeastTopGrade = 0.02;
/// How near to 1 or 100 shares and percentages must come.
inline constexpr double kNearEnd = 0.95;
/// A polynomial that leaves less than this share of the variance has found a formula.
inline constexpr double kFormulaError = 0.01;
/// The logit needs this share of rows in the top tenth of the range. Measured: at 0.03 it takes in
/// the capped prices of boston and california, which lose 9% and 4%.
inline constexpr double kLeastNearCeiling = 0.1;
/// Below this deviation over the mean, the logarithm is nearly a straight line.
inline constexpr double kLeastVariation = 0.3;
/// A link is kept unless it does worse by this factor. Measured: links take the mean over nine sets
/// from 1.10 to 1.05.
inline constexpr double kLinkAllowance = 1.05;
/// The first polynomial cannot read texts, so with one the link must win clearly. Measured: on job
/// salaries it wins by 0.77, and the whole model then loses 5%.
inline constexpr double kLinkAllowanceWithText = 0.7;
/// Added to a standard target before its logarithm: a zero counts as a twentieth of the mean.
inline constexpr double kLinkSoftening = 0.05;
/// Newton's step under a link overshoots beyond about a factor of e.
inline constexpr double kLargestLinkStep = 1;
inline constexpr double kLeastSlope = 1e-3;

// ---- The polynomial: all inherited ----

inline constexpr size_t kMostLinearTerms = 1024;
/// Up to this many terms, the full quadratic is fitted.
inline constexpr size_t kMostPaperTerms = 256;
inline constexpr size_t kMostSelectedTerms = 96;
/// Products are sought among this many features.
inline constexpr size_t kMostFactors = 32;
inline constexpr size_t kFirstSelectedTerms = 6;
inline constexpr size_t kSelectionRounds = 4;
/// With this many rows for each term, one fold's rows hardly move the polynomial.
inline constexpr size_t kRowsPerTerm = 50;

// ---- Folds ----

/// For tables with fewer rows than `below`: the folds, and for each the share of the rows that
/// calibrate and that validate, as one over these.
struct Split {
  size_t below;
  size_t folds;
  size_t calibration_parts;
  size_t validation_parts;
};
/// The counts of folds are inherited. Measured: holding out twelfths gains 0.5% on the small sets
/// over an eighth and a tenth, and two folds gain 0.5% on the large ones for a fifth more time.
inline constexpr std::array<Split, 4> kSplits = {
    {{200, 5, 5, 6}, {2000, 5, 10, 10}, {6000, 2, 8, 8}, {SIZE_MAX, 1, 10, 12}}};
/// So many rows place a 90% bound to within 0.7 points.
inline constexpr size_t kMostHeldRows = 2048;
/// With this many validation rows, their luck in choosing where to stop does no harm. Inherited.
inline constexpr size_t kRowsForFullTrust = 128;
/// Curves of fewer rows would have a handful in each step.
inline constexpr size_t kFewestAdditiveRows = 30;
/// Totals are balanced on this many rows, whose mean error is 1% of one row's.
inline constexpr size_t kBalancedRows = 8192;

// ---- The paper's network: all inherited ----

inline constexpr size_t kMostRules = 512;
/// Under `auto`, a context has 4 clusters from this many rows on, and the paper's 2 before.
inline constexpr size_t kRowsForMoreClusters = 100;
inline constexpr size_t kMostNetworkInputs = 64;
inline constexpr size_t kMostClusteredRows = 4096;
/// At 1, a rule falls to 1/e at its cluster's radius.
inline constexpr double kRbfSharpness = 0.5;
inline constexpr double kAnfnSharpness = 2;
inline constexpr size_t kHybridRounds = 6;
/// Of the least squares on conclusions.
inline constexpr size_t kMostUnknowns = 1024;
inline constexpr size_t kMostSolvedRows = 32768;

// ---- Back-propagation: inherited, except where it says ----

/// Adam's beta_1 and beta_2. The second is short, as a phase has few hundred steps.
inline constexpr float kFirstDecay = 0.9F;
inline constexpr float kSecondDecay = 0.98F;
inline constexpr float kSharpnessStep = 1.5F;
inline constexpr float kSharpest = 1e4F;
inline constexpr size_t kWarmUpSteps = 10;
inline constexpr size_t kFewestSteps = 24;
/// Steps fall to nothing over this last share of a phase.
inline constexpr double kFallingShare = 0.7;
inline constexpr double kSlopePriorRows = 100;
/// More rows than this are not shuffled between passes. They are in random order already and get
/// few passes, and reading them out of order misses the cache: a sixth of a fit on 200,000 rows.
inline constexpr size_t kMostShuffledRows = 32768;
/// Training ends after this many checks in a row without a better result.
inline constexpr size_t kPatience = 4;
/// The running average is taken this often, and reaches back over this share of the steps so far.
inline constexpr size_t kStepsPerBlend = 4;
inline constexpr double kAveragedShare = 0.15;

/// One spell of training, bounded both by a share of the work and by passes over the rows.
struct Phase {
  double work = 0;
  double passes = 0;
  double premises = 0;  ///< These three are as in `Schedule`.
  double conclusions = 0;
  size_t checks = 1;
};
inline constexpr Phase kNarrow{0.07, 10, 0.05, 0.05, 1};
inline constexpr Phase kBroad{0.08, 20, 0.015, 0.04, 3};
/// Measured: doubling either step from 0.02 and 0.04 moves the large sets by less than their noise,
/// though for the better.
inline constexpr Phase kJoint{0.63, 150, 0.03, 0.06, 8};
inline constexpr Phase kPolish{0.15, 0, 0.007, 0.014, 1};
inline constexpr Phase kNetwork{.premises = 0.02, .conclusions = 0.04, .checks = 12};

// ---- Growth: inherited, except where it says ----

/// The budget is a base and so much for each cell. Measured: 300 a cell loses 2% on the large
/// sets, and saves a third of the time; 180e6 for a small table gains 0.5% over 90e6.
inline constexpr double kBaseWork = 45e6;
inline constexpr double kSmallTableWork = 180e6;
inline constexpr double kWorkPerCell = 700;
inline constexpr double kMostWork = 1.5e9;
/// Joint training on many rows gets all its work if the sets have so far removed this share of the
/// squared errors, and less in proportion, down to the second share. Measured: they removed none on
/// medical-expenses, and from 26% up on the other large sets.
inline constexpr double kFullGain = 0.2;
inline constexpr double kLeastEffort = 0.15;
/// From here on a fold can feed more and sharper rules, in larger batches. Pairs of numbers below
/// are for fewer rows and for more.
inline constexpr size_t kManyRows = 1650;
inline constexpr std::array<double, 2> kBroadSharpness = {1.2, 2};
inline constexpr std::array<double, 2> kNarrowSharpness = {2.3, 3.3};
/// Measured: the large sets gain 1% over 64 rows, and 32 are slower for no more gain.
inline constexpr std::array<size_t, 2> kBatch = {32, 48};
inline constexpr size_t kMostGrownInputs = 32;
inline constexpr size_t kMostNarrowRules = 96;
/// The share of the squared errors that a narrow set must promise, before and after the broad ones.
inline constexpr double kStrongPattern = 0.15;
inline constexpr double kWeakPattern = 0.003;
/// A pattern's gain times the rows is about how many parameters it is worth.
inline constexpr double kLeastWorth = 8;
inline constexpr double kWorthPerRule = 4;
/// After this many features, a subspace takes only those with this share of the greatest relevance.
inline constexpr size_t kAlwaysKept = 12;
inline constexpr double kLeastRelevance = 0.002;
/// A low power, since relevance is a rough guess that training should be free to overturn.
inline constexpr double kRelevancePower = 0.35;
inline constexpr size_t kPairedForRelevance = 16;
inline constexpr size_t kPairedForGrids = 8;
inline constexpr size_t kGridRows = 8192;
inline constexpr size_t kGridRounds = 4;
inline constexpr size_t kFewestRowsPerCell = 4;

// ---- Boxes ----

/// Measured on the small sets: rates of 0.4 to 1, with priors of 5 to 20 rows, are within 1%. So
/// are 0.3 and 0.7 on the large ones, where a box comes from a sample and the lower rate is the
/// safer.
inline constexpr std::array<float, 2> kBoxRate = {0.7F, 0.4F};
inline constexpr double kBoxPriorRows = 10;
/// Measured: 4 sides cost 1.5% on the small sets.
inline constexpr size_t kMostBoxSides = 6;
/// More than a box needs to describe no one row.
inline constexpr size_t kFewestBoxRows = 4;
/// A further side must raise the gain by this factor, or it is only words.
inline constexpr float kLeastSideGain = 1.02F;
/// With at most so many values, a side may be one of them. Measured: energy-heating gains 2%.
inline constexpr size_t kMostLevels = 16;
/// Measured: 4,096 rows are no better on the large sets.
inline constexpr size_t kBoxSampleRows = 1024;
/// The search ends after this many boxes without a gain, and half as many again as were kept.
inline constexpr size_t kBoxPatience = 60;
/// Cells to read for each unit of the budget, which makes boxes at most a quarter of a fit.
inline constexpr double kBoxWork = 0.3;
/// Over all folds. Only tables with next to no noise get this far.
inline constexpr size_t kMostBoxes = 3000;
inline constexpr double kLargestBoxStep = 3;
/// So many of the strongest boxes are looked at again, and mended at this t-statistic, which chance
/// reaches in one model of a thousand.
inline constexpr size_t kMendedBoxes = 16;
inline constexpr double kClearT = 4;

// ---- Intervals ----

/// Fewer errors than this show neither a pattern in their sizes, nor two tails of 5%.
inline constexpr size_t kRowsForSpread = 60;
inline constexpr size_t kRowsForTwoTails = 100;
/// The spread looks at one input for so many rows, and its terms are this large beside the score's.
inline constexpr size_t kRowsPerSpreadInput = 40;
inline constexpr size_t kMostSpreadInputs = 12;
inline constexpr double kSpreadFeatureScale = 0.3;
inline constexpr size_t kSpreadRounds = 3;
/// Added to every error, as a share of the mean one, so that an exact row has a logarithm.
inline constexpr double kLeastSpread = 0.02;
/// An exponential error is this many times its mean in one row of 400.
inline constexpr double kLargestSpreadRatio = 6;
/// A group's coverage of 90% is then right to about 2 points.
inline constexpr size_t kRowsPerGroup = 200;
inline constexpr size_t kMostGroups = 5;
inline constexpr size_t kMostNoveltyInputs = 32;
/// A centre is the mean of many rows, and so tells of none.
inline constexpr size_t kRowsPerCentre = 24;
inline constexpr size_t kMostCentres = 16;
inline constexpr double kRadiusMargin = 1.2;
/// Target deviations for each of an input's. A straight line through all the rows needs 1.
inline constexpr double kWidthPerNovelty = 1.5;

// ---- Time ----

inline constexpr size_t kFewestSeriesRows = 12;
/// The share of the span that tests look ahead, and the stretches that folds are made of.
inline constexpr double kBacktestShare = 0.25;
inline constexpr size_t kStretches = 40;
/// One backtest is one draw of the future.
inline constexpr double kDriftMargin = 1.25;
inline constexpr size_t kMostKnots = 256;
/// In spans of the training rows: how far a slope is carried on, and how soon the last level gives
/// way to the lasting one.
inline constexpr double kLongestForecast = 4;
inline constexpr double kLevelFade = 0.03;
/// So many equal rises are a calendar. Measured: without the year beside the date, the last quarter
/// of daily bike hires falls from 1.58 to 0.71, and that of hourly ones from 1.14 to 0.97.
inline constexpr size_t kFewestClockSteps = 3;

// ---- Streams: measured as MAE on air-quality and seoul-bikes ----

/// A Kalman filter on the first `terms`, whose weights fade by `keep` and wander with this variance
/// from row to row, beside a noise of 1. Its memory is about 1 / sqrt(wander) rows.
struct FilterKind {
  size_t terms;
  double keep;
  double wander;
};
inline constexpr size_t kMostTrackedInputs = 16;
inline constexpr size_t kAllTerms = SIZE_MAX;
inline constexpr std::array<FilterKind, 7> kFilters = {{{0, 0, 0},
                                                        {1, 0.85, 3},
                                                        {1, 0.97, 0.1},
                                                        {2, 0.999, 1e-3},
                                                        {kAllTerms, 0.98, 0.1},
                                                        {kAllTerms, 0.999, 1e-3},
                                                        {kAllTerms, 0.9999, 1e-5}}};
/// Slopes wander less than the level does.
inline constexpr double kInputWander = 0.3;
/// The rows that a filter's record fades over; one that is 10% worse gets e^-3 of the say.
inline constexpr double kRecordRows = 100;
inline constexpr double kSayByRecord = 30;
/// In mean errors: six standard deviations of a normal one.
inline constexpr double kLargestInnovation = 8;
/// In a steady stream, widths then wander by about 8%.
inline constexpr double kStretchRate = 0.05;
/// Slow enough to add 0.1% to the squared error.
inline constexpr double kAdditiveRate = 0.002;
inline constexpr double kRecentRows = 200;

/// The memory is 4 MB of cells, within these counts of rows.
inline constexpr size_t kMemoryCells = size_t{1} << 19U;
inline constexpr size_t kLeastMemoryRows = 2048;
inline constexpr size_t kMostMemoryRows = 16384;
inline constexpr size_t kRehearsedRows = 2048;
/// A refit starts when the memory has grown by one part in so many. It takes half as many rows, and
/// its trial a quarter.
inline constexpr size_t kRefitShare = 4;
inline constexpr size_t kLongestTrial = 256;
/// About the most that a fit has.
inline constexpr double kPausesPerFit = 4000;
/// A challenger of fewer rows must beat the model by this factor.
inline constexpr double kUpsetGain = 0.95;

/// The alarm goes off after 14 surprises in a row, or in the end if over 40% of rows are; a model
/// that fits has 10%.
inline constexpr double kSurpriseAllowance = 0.4;
inline constexpr double kAlarm = 8;
inline constexpr size_t kRowsToNotice = 50;
inline constexpr size_t kFirstChangeRows = 32;
/// A change is real if the rows since it give this share of the old model's error. Measured: 0.6
/// forgets seasons that come back, and costs 4% beside 0.3.
inline constexpr double kChangeGain = 0.4;
inline constexpr size_t kMostChanges = 100;

}  // namespace granulearn::iim::tuning
