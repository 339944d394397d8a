// The global stage, learning row by row.
#include <algorithm>
#include <cassert>
#include <cmath>

#include "global/additive.hpp"
#include "global/tuning.hpp"

namespace granulearn::global {
namespace {

/// Gives a new category a bin, which starts like that of unseen ones.
void admit(Curve& curve, double cell) {
  const size_t most = kMostWeights / curve.weights.width();
  if (curve.ordered || !(cell >= 0 && cell < static_cast<double>(most))) return;
  for (size_t bin = curve.bins(); bin <= static_cast<size_t>(cell) + 2; ++bin) {
    curve.counts.push_back(0);
    curve.weights.resize(bin + 1);
    curve.weights.add_to_row(bin, curve.weights.row(Curve::kUnseenBin));
    if (!curve.bands.empty()) curve.bands.push_back(curve.bands[Curve::kUnseenBin]);
  }
}

/// Moves a bin, and an ordered curve's neighbouring bins by less, so that it stays smooth.
void move(Curve& curve, size_t bin, const float* change, double factor) {
  const bool has_neighbours = curve.ordered && bin != Curve::kMissingBin;
  const size_t reach = has_neighbours ? curve.bins() / kOnlineBumps : 0;
  const size_t from = has_neighbours ? std::max(bin, reach + 1) - reach : bin;
  for (size_t b = from; b <= std::min(bin + reach, curve.bins() - 1); ++b) {
    const auto apart = static_cast<double>(std::max(b, bin) - std::min(b, bin));
    curve.weights.add_to_row(b, change, static_cast<float>(factor * (1 - (apart / (reach + 1.0)))));
  }
}

}  // namespace

void Additive::grow_to_classes(size_t classes, double score) {
  if (classes <= std::max<size_t>(outputs(), 2)) return;
  // The log-odds of the second of two classes become its own score, and the first scores 0.
  const size_t shift = outputs() == 1 ? 1 : 0;
  intercept.insert(intercept.begin(), shift, 0);
  intercept.resize(classes, score);
  for (Curve& curve : curves) curve.weights.widen(width(), shift);
  for (Pair& pair : pairs) pair.weights.widen(width(), shift);
  for (Words& term : words) {
    term.weights.widen(width(), shift);
    term.typical.insert(term.typical.begin(), shift, 0);
    term.typical.resize(width());
  }
}

// A Kalman step with a diagonal covariance: a term of variance v moves by v g / (1 + h sum(v)),
// which never overshoots however many terms there are.
void Additive::learn(Row row, std::span<const double> gradient, double curvature, double rate,
                     Workspace& workspace) {
  assert(gradient.size() == outputs());
  if (scale == 0) return;
  const double share = rate / static_cast<double>(curves.size() + 1);
  const auto variance_of = [&](const Curve& curve, size_t bin) {
    if (curve.ordered || rate == 0) return share;
    return std::max(share, 1 / (kOnlineCategoryPrecision + (curvature * curve.counts[bin])));
  };
  double total = share + (kOnlineWordVariance * 2 * static_cast<double>(words.size()));
  workspace.bins.clear();
  for (Curve& curve : curves) {
    admit(curve, curve.cell(row));
    workspace.bins.push_back(curve.bin(curve.cell(row)));
    total += variance_of(curve, workspace.bins.back());
  }

  std::vector<float>& change = workspace.sums;
  change.assign(width(), 0);
  for (size_t k = 0; k < outputs(); ++k) {
    const double step = gradient[k] / (1 + (curvature * total));
    intercept[k] += share * step;
    change[k] =
        static_cast<float>(std::clamp(step / scale, -kLongestOnlineStep, kLongestOnlineStep));
  }
  for (size_t c = 0; c < curves.size(); ++c) {
    const size_t bin = workspace.bins[c];
    move(curves[c], bin, change.data(), variance_of(curves[c], bin));
    ++curves[c].counts[bin];
  }
  for (float& step : change) {
    step *= kOnlineWordVariance;
    if (outputs() > 1 && std::abs(step) < kLeastWordStep) step = 0;
  }
  for (Words& term : words) {
    term.observe(term.text(row), workspace.text);
    const Bag bag = term.bag(term.text(row), workspace.text);
    bag.move(term.weights, term.squared_idfs.data(), change.data());
  }
}

}  // namespace granulearn::global
