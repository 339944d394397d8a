#include "global/fit/smoother.hpp"

#include <cmath>
#include <utility>

#include "global/tuning.hpp"
#include "numeric/exp_log.hpp"

namespace granulearn::global {
namespace {

using lanes::Doubles;

/// Outputs go along the chain two at a time, as each step waits on a division in the one before.
constexpr size_t kAbreast = 2;

/// One bin. The log-likelihood of a weight f there is pull f - precision f^2 / 2.
template <class Number>
struct Bin {
  Number pull{};
  Number precision{};
};

/// What the bins up to one say of the walk there, in the same form. `by_slope` is how much of
/// `pull` a slope of 1 would explain.
struct Message {
  Doubles pull{};
  Doubles precision{};
  Doubles by_slope{};
};

/// One output, with the level, the walk and the nuggets integrated out.
struct Integral {
  double evidence = 0;  ///< Without a slope, and up to a constant.
  Bin<double> slope;    ///< What is left for the slope.
};

class Chain {
 public:
  Chain(const Curve& curve, const Table& weights, std::span<const double> positions,
        const Table& sums, size_t outputs, double dispersion)
      : positions_(positions),
        first_(curve.ordered ? 1 : 0),
        sloped_(curve.ordered && !curve.cycle),
        bins_((outputs + 1) / kAbreast, curve.bins()),
        messages_(curve.bins()),
        integrals_(outputs) {
    const size_t width = weights.width();
    for (size_t k = 0; k < outputs; ++k) {
      Bin<Doubles>* bins = &bins_(k / kAbreast, 0);
      for (size_t b = 0, count = messages_.size(); b < count; ++b) {
        const double h = sums.row(b)[width + k];
        bins[b].pull[k % kAbreast] = (sums.row(b)[k] + (h * weights.row(b)[k])) / dispersion;
        precision_ += bins[b].precision[k % kAbreast] = h / dispersion;
      }
    }
    precision_ /= static_cast<double>(outputs);
  }

  /// The variance that all rows together could just tell from 0.
  [[nodiscard]] double least_variance() const { return 1 / (precision_ + 1e-9); }

  /// The log marginal likelihood, with the slope's variance at its best.
  double evidence(double walk, double nugget, bool with_slope = true) {
    double evidence = 0;
    double excess = 0;
    double precision = 1e-9;
    for (size_t k = 0; k < integrals_.size(); ++k) {
      if (k % kAbreast == 0) integrate(k, walk, nugget);
      const Integral& integral = integrals_[k];
      evidence += integral.evidence;
      excess += (integral.slope.pull * integral.slope.pull / integral.slope.precision) - 1;
      precision += integral.slope.precision;
    }
    slope_ = sloped_ && with_slope ? std::clamp(excess / precision, 0.0, 4 * kMostVariance) : 0;
    for (const Integral& integral : integrals_) {
      const double shrink = 1 + (slope_ * integral.slope.precision);
      evidence +=
          ((slope_ * integral.slope.pull * integral.slope.pull / shrink) - logarithm(shrink)) / 2;
    }
    // A prior against each kind of roughness, which keeps noise from being taken for it.
    return evidence - (walk > 0 ? kWalkCost : 0) - (nugget > 0 && first_ > 0 ? kNuggetCost : 0);
  }

  /// Writes the posterior mean of one output, at the variances last given to `evidence`. Returns
  /// its level, and adds the evidence for an effect of missing cells. To be called for each in
  /// turn.
  double solve(size_t k, Smoothing& smoothing, Table& curve) {
    const size_t lane = k % kAbreast;
    if (lane == 0) integrate(k, smoothing.walk, smoothing.nugget);
    const Bin<Doubles>* bins = &bins_(k / kAbreast, 0);
    const Bin<double> rest = integrals_[k].slope;
    const double slope = slope_ * rest.pull / (1 + (slope_ * rest.precision));
    double walk = 0;
    Bin<double> total{0, kTiny};
    for (size_t b = messages_.size(); b-- > first_;) {
      const double pull = messages_[b].pull[lane] - (slope * messages_[b].by_slope[lane]);
      const double step = b + 1 == messages_.size() ? 1 / kTiny : smoothing.walk * gap_after(b);
      walk = (walk + (pull * step)) / (1 + (messages_[b].precision[lane] * step));
      const double smooth = walk + (slope * position(b));
      const double weight = (smooth + (smoothing.nugget * bins[b].pull[lane])) /
                            (1 + (smoothing.nugget * bins[b].precision[lane]));
      curve.row(b)[k] = static_cast<float>(weight);
      total = {total.pull + (weight * bins[b].precision[lane]),
               total.precision + bins[b].precision[lane]};
    }
    const double level = total.pull / total.precision;
    for (size_t b = first_; b < messages_.size(); ++b) curve.row(b)[k] -= static_cast<float>(level);
    if (first_ > 0) {
      // The missing cells' weight has a variance of its own, which makes it James and Stein's.
      const double pull = bins[0].pull[lane] - (level * bins[0].precision[lane]);
      const double squared_z = pull * pull / (bins[0].precision[lane] + kTiny);
      if (squared_z > 1) {
        curve.row(0)[k] = static_cast<float>(
            pull / (bins[0].precision[lane] + (1 / kMostVariance)) * (1 - (1 / squared_z)));
        smoothing.evidence += (squared_z - 1 - logarithm(squared_z)) / 2;
      }
    }
    return level;
  }

 private:
  /// The precision of the level's nearly flat prior.
  static constexpr double kTiny = 1e-6;

  [[nodiscard]] double position(size_t b) const { return first_ > 0 ? positions_[b] : 0; }
  [[nodiscard]] double gap_after(size_t b) const { return position(b + 1) - position(b); }

  /// Sets the integrals of output k and the next, by eliminating the bins in order. Integrating out
  /// a normal variable of variance v, which has a pull a and a precision p, passes a and p on
  /// multiplied by c = 1 / (1 + p v), and adds (a^2 v c - ln(1 / c)) / 2 to the evidence.
  void integrate(size_t k, double walk, double nugget) {
    const Bin<Doubles>* bins = &bins_(k / kAbreast, 0);
    const size_t count = messages_.size();
    Message* messages = messages_.data();
    Message sum;
    Bin<Doubles> slope;
    Doubles squares{};
    Doubles determinant = {1, 1};
    const auto flush = [&] {
      squares -= Doubles{logarithm(determinant[0]), logarithm(determinant[1])};
      determinant = Doubles{1, 1};
    };
    for (size_t b = first_; b < count; ++b) {
      const Doubles own = 1 + (nugget * bins[b].precision);
      const Doubles kept = 1 / own;
      const Doubles pull = bins[b].pull * kept;
      const Doubles precision = bins[b].precision * kept;
      const double x = position(b);
      messages[b] =
          sum = {sum.pull + pull, sum.precision + precision, sum.by_slope + (precision * x)};
      const double step = b + 1 == count ? 1 / kTiny : walk * gap_after(b);
      const Doubles spread = 1 + (sum.precision * step);
      const Doubles passed = 1 / spread;
      squares += (nugget * pull * bins[b].pull) + (sum.pull * sum.pull * step * passed);
      slope.pull += (pull * x) - (sum.pull * sum.by_slope * step * passed);
      slope.precision += (precision * x * x) - (sum.by_slope * sum.by_slope * step * passed);
      sum = {sum.pull * passed, sum.precision * passed, sum.by_slope * passed};
      determinant *= own * spread;
      if (determinant[0] + determinant[1] > 1e200) flush();
    }
    flush();
    for (size_t lane = 0; lane < kAbreast && k + lane < integrals_.size(); ++lane) {
      integrals_[k + lane] = {squares[lane] / 2,
                              {slope.pull[lane], std::max(slope.precision[lane], 0.0) + kTiny}};
    }
  }

  std::span<const double> positions_;
  size_t first_;  ///< An ordered curve's missing cells are not on the chain.
  bool sloped_;
  Grid<Bin<Doubles>> bins_;  ///< By pair of outputs, and bin.
  std::vector<Message> messages_;
  std::vector<Integral> integrals_;  ///< By output.
  double precision_ = 0;
  double slope_ = 0;  ///< Its variance.
};

}  // namespace

Smoothed smooth(const Curve& curve, const Table& weights, std::span<const double> positions,
                const Table& sums, size_t outputs, double dispersion, Smoothing& smoothing) {
  Chain chain(curve, weights, positions, sums, outputs, dispersion);
  double best = chain.evidence(smoothing.walk, smoothing.nugget);
  const auto improves = [&](double& variance, double candidate) {
    const double before = std::exchange(variance, candidate);
    const double evidence = chain.evidence(smoothing.walk, smoothing.nugget);
    if (evidence > best) {
      best = evidence;
      return true;
    }
    variance = before;
    return false;
  };
  // From 0, a coarse scan; from elsewhere, a climb.
  const auto search = [&](double& variance) {
    const double least = 3 * chain.least_variance();
    if (variance == 0) {
      for (double candidate = least; candidate <= kMostVariance; candidate *= 10) {
        if (!improves(variance, candidate) && candidate > 50 * least) break;
      }
      return;
    }
    const double start = variance;
    while (3 * variance <= kMostVariance && improves(variance, 3 * variance)) {
    }
    if (variance != start) return;
    while (variance > least && improves(variance, variance / 3)) {
    }
    improves(variance, 0);
  };
  // Two ordered bins are a slope and no more.
  const bool bends = curve.bins() > 3 || !curve.ordered || curve.cycle;
  if (bends && curve.ordered) search(smoothing.walk);
  if (bends) search(smoothing.nugget);

  smoothing.evidence = -chain.evidence(0, 0, false);
  smoothing.evidence += chain.evidence(smoothing.walk, smoothing.nugget);
  Smoothed smoothed{Table(curve.bins(), weights.width()), std::vector<float>(weights.width())};
  for (size_t k = 0; k < outputs; ++k) {
    smoothed.levels[k] = static_cast<float>(chain.solve(k, smoothing, smoothed.curve));
  }
  return smoothed;
}

}  // namespace granulearn::global
