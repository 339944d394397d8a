// The incremental model: a global model, plus local granules that correct its errors (Eq. 8).
// This is all that predicts; iim/fit.hpp and iim/stream/stream.hpp make one.
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "global/additive.hpp"
#include "iim/growth/boxes.hpp"
#include "iim/inputs/feature.hpp"
#include "iim/intervals/intervals.hpp"
#include "iim/polynomial/polynomial.hpp"
#include "iim/rules/contexts.hpp"
#include "iim/rules/rule_set.hpp"
#include "iim/target.hpp"
#include "iim/time/trend.hpp"

namespace granulearn::iim {

/// The two parts of a row's score, before the link and the adjustment.
struct Scores {
  double global = 0;
  double local = 0;
  double scaled_local = 0;  ///< Times the target's scale, which under the identity link is E.

  [[nodiscard]] double sum() const { return global + local; }
};

/// Eq. 8: a prediction is z + E, in the target's units.
struct Components {
  double global = 0;
  double local = 0;

  [[nodiscard]] double sum() const { return global + local; }
};

struct Interval {
  double lower = 0;
  double upper = 0;
};

/// What one fuzzy rule or box does for one row.
struct Vote {
  size_t rule = 0;  ///< Counted through all the sets, and then the boxes.
  size_t context = 0;
  double strength = 0;
  double score = 0;  ///< Its strength times its conclusion.
};

/// What a stream's latest rows say about the model's errors. A mean m, in standard units, becomes
/// (1 + gain) m + shift(x), and intervals are `stretch` times as wide.
struct Adjustment {
  double gain = 0;
  Polynomial shift;
  double stretch = 1;

  void persist(Archive& archive) {
    archive(gain, shift, stretch);
    archive.require(std::abs(gain) <= 1e12 && stretch > 0 && stretch <= 1e30);
  }
};

/// How a fit went.
struct Report {
  enum class Stop : std::uint8_t {
    kFixed,      ///< The options said how many rules there are.
    kNoGain,     ///< Held-out rows gained nothing from any rule.
    kConverged,  ///< They had stopped gaining.
    kBudget,     ///< They were still gaining when the work allowed for was done.
  };

  size_t rows = 0;
  size_t folds = 0;
  size_t calibration_rows = 0;
  /// Root mean square errors on those rows, in the target's units.
  double global_error = kMissing;
  double error = kMissing;
  Stop stop = Stop::kFixed;

  void persist(Archive& archive) {
    archive(rows, folds, calibration_rows, global_error, error, stop);
    archive.require(stop <= Stop::kBudget);
  }
};

/// Predicting reuses buffers in the model, so one model serves one thread at a time.
class Iim {
 public:
  Options options;  ///< Resolved.
  Features features;
  Target target;
  // The global model. It and the local one add up to a score, which `target` turns into a mean.
  Polynomial polynomial;
  global::Additive additive;
  Trend trend;
  // The local model.
  Contexts contexts;
  RuleSets sets;
  Boxes boxes;

  Intervals calibration;
  Adjustment adjustment;
  Report report;

  /// In the target's units. Their sum is the prediction, bit for bit.
  [[nodiscard]] std::vector<Components> components(const Inputs& inputs) const;
  [[nodiscard]] Components components(Row row) const;
  [[nodiscard]] double predict(Row row) const { return components(row).sum(); }

  /// Bounds that hold the target in this share of new rows, and always hold the prediction. They
  /// are infinite if too few rows were held out to vouch for that share.
  [[nodiscard]] Interval interval(Row row, double coverage) const;

  [[nodiscard]] Scores scores(Row row) const;
  /// The standard features of the row that was last scored.
  [[nodiscard]] std::span<const float> last_features() const { return encoded_.row(0); }
  /// In standard units and before the adjustment, for the row that was last scored.
  [[nodiscard]] Reach reach(Row row, double score, double coverage) const;
  /// The prediction's parts for a score, where the features are `x`.
  [[nodiscard]] Components components_at(Scores score, std::span<const float> x) const;

  /// One for each fuzzy rule, and for each box that holds the row. Their scores add up to the local
  /// score.
  [[nodiscard]] std::vector<Vote> votes(Row row) const;
  /// How far Eq. 5's lower and upper bounds are from its mode, for a linguistic model.
  [[nodiscard]] Reach fuzzy_reach(Row row) const;

  /// Whether it can score rows with so many cells.
  [[nodiscard]] bool fits(size_t columns) const;
  void persist(Archive& archive);

 private:
  static constexpr size_t kChunkRows = 32;

  /// The scores of at most `kChunkRows` rows, whose cells follow those of `first`.
  void score_rows(Row first, std::span<Scores> out) const;

  mutable Grid<float> encoded_;
  mutable Firing firing_;
  mutable global::Workspace workspace_;
};

}  // namespace granulearn::iim
