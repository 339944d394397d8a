// The incremental model: a global polynomial, plus fuzzy rules that correct its errors (Eq. 8).
#pragma once

#include <span>
#include <vector>

#include "base/inputs.hpp"
#include "base/notes.hpp"
#include "base/task.hpp"
#include "iim/contexts.hpp"
#include "iim/polynomial.hpp"
#include "iim/rule_set.hpp"

namespace granulearn::iim {

/// All that a fit learns. Everything after `target` is in standard units.
struct Learned {
  Options options;  ///< Resolved.
  Features features;
  Feature target;
  Polynomial polynomial;
  Contexts contexts;
  RuleSets sets;
  std::vector<double> held_out_errors;  ///< Their sizes, rising.
};

/// A prediction is the sum of these, in the target's units. It and `global` are held between the
/// target's `low` and `high`.
struct Components {
  double global = 0;
  double local = 0;
};

/// What one rule does for one row.
struct Vote {
  size_t set = 0;
  size_t rule = 0;  ///< Within its set.
  double strength = 0;
  double contribution = 0;  ///< In the target's units.
};

/// Predicting reuses buffers in the model, so one model serves one thread at a time.
class Iim {
 public:
  /// To be run once, on a new model. `targets` has a number for each row of `inputs`.
  Task<> fit(const Inputs& inputs, std::span<const double> targets, Options options, Notes& notes);

  [[nodiscard]] const Learned& learned() const { return learned_; }

  [[nodiscard]] std::vector<Components> components(const Grid<double>& cells) const;
  [[nodiscard]] std::vector<double> predict(const Grid<double>& cells) const;
  [[nodiscard]] Components components(std::span<const double> row) const;
  [[nodiscard]] double predict_one(std::span<const double> row) const;

  /// One for each rule, set after set. The contributions add up to the local component.
  [[nodiscard]] std::vector<Vote> votes(std::span<const double> row) const;

  /// How far from the prediction the target lies in this share of new rows, by conformal
  /// prediction. It is infinite if too few rows were held out to vouch for that share.
  [[nodiscard]] double margin(double coverage) const;

  /// How far Eq. 5's lower and upper bounds are from its mode, for a linguistic model.
  [[nodiscard]] std::pair<double, double> fuzzy_reach(std::span<const double> row) const;

  void persist(Archive& archive);

 private:
  static constexpr size_t kChunkRows = 32;

  /// For at most `kChunkRows` rows that follow one another in `cells`.
  void evaluate(std::span<const double> cells, std::span<Components> out) const;

  Learned learned_;
  mutable Grid<float> encoded_;
  mutable Firing firing_;
};

}  // namespace granulearn::iim
