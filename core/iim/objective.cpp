#include "iim/objective.hpp"

#include <cmath>

#include "iim/tuning.hpp"

namespace granulearn::iim {

std::vector<float> Objective::errors() const {
  std::vector<float> out(scores.size());
  for (size_t row = 0; row < out.size(); ++row) out[row] = error(row);
  return out;
}

double Objective::loss(size_t row, float extra) const {
  const double score = scores[row] + extra;
  const double mean = mean_at(link, score);
  if (link == Link::kIdentity) return (mean - y[row]) * (mean - y[row]) / 2;
  return (link == Link::kLog ? mean : logarithm(1 + exponential(score))) - (y[row] * score);
}

double Objective::size_of_errors() const {
  double squares = 0;
  double slopes = 1e-30;
  const auto rows = std::span(training).first(std::min(training.size(), tuning::kSurveyRows));
  for (const size_t row : rows) {
    const double mean = mean_at(link, scores[row]);
    squares += (y[row] - mean) * (y[row] - mean);
    slopes += slope_at(link, mean);
  }
  const double size = std::sqrt(squares * static_cast<double>(rows.size())) / slopes;
  return link == Link::kIdentity ? size : std::min(size, tuning::kLargestLinkStep);
}

}  // namespace granulearn::iim
