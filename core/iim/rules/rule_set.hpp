// Fuzzy rules that share out each row between them: the linguistic model (Eq. 5), the radial basis
// function network (Eq. 7), and the Takagi-Sugeno-Kang rules of the ANFN (Eq. 9).
#pragma once

#include <span>
#include <vector>

#include "base/grid.hpp"
#include "iim/options.hpp"

namespace granulearn::iim {

/// With t = x - centre over the set's inputs, a rule concludes `offset + sum(slope * t)`. With
/// d = sum((sharpness * t)^2), it fires with exp(log_weight - d), or with d^(-1 / (m - 1)) in a
/// linguistic set (Eq. 3). Except in an RBF set, strengths are then divided by their sum.
struct RuleSet {
  /// The kernels take this many rules at a time.
  static constexpr size_t kBlock = 8;
  /// The rows of `parameters` that each input has; two more follow the last input's.
  enum Part : std::uint8_t { kCentre, kSharpness, kSlope, kParts };

  /// What the training rows say about a rule. It serves people, and plays no part in predictions.
  struct Summary {
    size_t context = 0;
    float share = 0;            ///< Its mean strength.
    std::vector<float> middle;  ///< The mean of each input, with rows weighted by its strength.
    std::vector<float> spread;  ///< And the standard deviation.

    void persist(Archive& archive) { archive(context, share, middle, spread); }
  };

  Local kind = Local::kAnfn;
  float fuzzifier = 2;
  std::vector<size_t> inputs;      ///< Indices of features.
  std::vector<Summary> summaries;  ///< One for each rule.
  Grid<float> parameters;          ///< A column for each rule, padded with ones that never fire.

  RuleSet() = default;
  RuleSet(Local local, std::vector<size_t> features, size_t rules);

  [[nodiscard]] size_t size() const { return summaries.size(); }
  [[nodiscard]] size_t padded_size() const { return parameters.columns(); }

  [[nodiscard]] static size_t row_of(Part part, size_t input) { return (input * kParts) + part; }
  [[nodiscard]] float at(Part part, size_t input, size_t rule) const {
    return parameters(row_of(part, input), rule);
  }
  float& at(Part part, size_t input, size_t rule) { return parameters(row_of(part, input), rule); }
  [[nodiscard]] size_t log_weight_row() const { return inputs.size() * kParts; }
  [[nodiscard]] size_t offset_row() const { return log_weight_row() + 1; }
  [[nodiscard]] bool is_conclusion(size_t row) const {
    return row == offset_row() || row % kParts == kSlope;
  }

  /// What a rule concludes in the middle of the rows that it applies to.
  [[nodiscard]] double typical_conclusion(size_t rule) const;

  /// Multiplies what every rule concludes.
  void scale_conclusions(float factor);

  void persist(Archive& archive);
};

using RuleSets = std::vector<RuleSet>;

/// What a set did with a few rows, kept for the backward pass and for explanations.
struct Firing {
  std::vector<float> inputs;       ///< For each row, the set's inputs.
  std::vector<float> weights;      ///< For each row, `padded_size()` of them.
  std::vector<float> conclusions;  ///< Likewise.
  std::vector<float> shares;       ///< For each row, what turns its weights into strengths.
  std::vector<float> outputs;      ///< One for each row.

  /// The strength of a rule for the first row.
  [[nodiscard]] float strength(size_t rule) const { return weights[rule] * shares[0]; }

  /// It only grows, so one that is reused stops allocating.
  void make_room(const RuleSet& set, size_t rows);
};

/// Eq. 5, 7 or 9 for the chosen rows of `features`. A row's result does not depend on the others.
void fire(const RuleSet& set, const Grid<float>& features, std::span<const size_t> rows,
          Firing& firing);

/// The gradient of half the sum of squared `errors` (output minus target), laid out like the
/// parameters, for an RBF or ANFN set. It uses up `firing`.
void differentiate(const RuleSet& set, Firing& firing, std::span<const float> errors,
                   Grid<float>& gradient);

/// Fills in where each rule applies, from the first few of `rows`.
void summarise_rules(RuleSet& set, const Grid<float>& x, std::span<const size_t> rows);

}  // namespace granulearn::iim
