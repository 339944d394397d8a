#include "iim/rules/rule_set.hpp"

#include <cmath>

namespace granulearn::iim {
namespace {

constexpr float kNeverFires = -1e35F;
constexpr float kLargestParameter = 1e7F;

size_t padded(size_t rules) {
  return (rules + RuleSet::kBlock - 1) / RuleSet::kBlock * RuleSet::kBlock;
}

}  // namespace

RuleSet::RuleSet(Local local, std::vector<size_t> features, size_t rules)
    : kind(local),
      inputs(std::move(features)),
      summaries(rules),
      parameters(offset_row() + 1, padded(rules)) {
  for (size_t r = rules; r < padded_size(); ++r) parameters(log_weight_row(), r) = kNeverFires;
}

double RuleSet::typical_conclusion(size_t rule) const {
  double sum = parameters(offset_row(), rule);
  for (size_t j = 0; j < inputs.size(); ++j) {
    sum += at(kSlope, j, rule) * (summaries[rule].middle[j] - at(kCentre, j, rule));
  }
  return sum;
}

void RuleSet::scale_conclusions(float factor) {
  for (size_t row = 0; row < parameters.rows(); ++row) {
    if (!is_conclusion(row)) continue;
    for (float& value : parameters.row(row)) value *= factor;
  }
}

void Firing::make_room(const RuleSet& set, size_t rows) {
  const auto grow = [](std::vector<float>& values, size_t size) {
    if (values.size() < size) values.resize(size);
  };
  grow(inputs, rows * set.inputs.size());
  grow(shares, rows);
  grow(weights, rows * set.padded_size());
  grow(conclusions, rows * set.padded_size());
  grow(outputs, rows);
}

void RuleSet::persist(Archive& archive) {
  archive(kind, fuzzifier, inputs, summaries, parameters);
  if (!archive.reading()) return;
  archive.require(kind > Local::kNone && kind <= Local::kAnfn && fuzzifier >= 1 && size() > 0 &&
                  parameters.rows() == offset_row() + 1 && padded_size() == padded(size()));
  for (const Summary& summary : summaries) {
    archive.require(summary.middle.size() == inputs.size() &&
                    summary.spread.size() == inputs.size() && summary.share >= 0 &&
                    summary.share <= 2);
    for (size_t j = 0; j < inputs.size(); ++j) {
      archive.require(std::abs(summary.middle[j]) + std::abs(summary.spread[j]) <=
                      kLargestParameter);
    }
  }
  for (size_t row = 0; row < parameters.rows(); ++row) {
    for (size_t r = 0; r < padded_size(); ++r) {
      const float value = parameters(row, r);
      const float padding = row == log_weight_row() ? kNeverFires : 0;
      // Only ANFN rules have a height of their own.
      if (r < size() && row == log_weight_row())
        archive.require(kind == Local::kAnfn || value == 0);
      archive.require(r < size() ? std::abs(value) <= kLargestParameter : value == padding);
    }
  }
}

}  // namespace granulearn::iim
