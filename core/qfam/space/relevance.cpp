#include "qfam/space/relevance.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "numeric/exp_log.hpp"
#include "qfam/space/neighbourhood.hpp"
#include "qfam/space/ruler.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

constexpr double kSampledRows = 8192;
/// The spread of the rows at the start, in units over which a neighbour's weight falls e-fold.
constexpr double kFirstScale = 2;

/// The first of `rows`, and later ones of rare classes, which so get more than their share.
std::vector<size_t> sample_rows(const TrainingSet& set, std::span<const size_t> rows,
                                size_t wanted) {
  std::vector<size_t> taken(set.classes());
  std::vector<size_t> sample;
  const size_t quota = wanted / (4 * set.classes());
  for (const size_t row : rows) {
    if (taken[set.label(row)]++ < quota || sample.size() < wanted) sample.push_back(row);
  }
  return sample;
}

class Relevance {
 public:
  Relevance(Layout& layout, const TrainingSet& set, std::vector<size_t> rows, std::uint32_t seed)
      : layout_(layout),
        set_(set),
        random_(seed, 1ULL << 32U),
        axes_(layout.weights.size()),
        rows_(std::move(rows)),
        order_(indices(rows_.size())),
        spots_(rows_.size(), axes_),
        batch_(std::min(rows_.size(), tuning::kNeighbours), axes_),
        shifts_(axes_),
        offsets_(axes_) {}

  /// For each axis in turn, before the first step.
  void add_axis(size_t a);
  /// A step draws a batch, which gives its number of anchors, asks for each of them, and updates.
  size_t draw_batch(double effort);
  void ask(size_t anchor);
  void update(float rate, size_t anchors);
  void finish();

 private:
  void lay_rulers();

  Layout& layout_;
  const TrainingSet& set_;
  Random random_;
  size_t axes_;
  std::vector<size_t> rows_;
  std::vector<size_t> order_;  ///< Of `rows_`; it starts with the batch.
  float error_ = 0;            ///< Of late, the chance that an anchor picks the wrong class.

  std::vector<Ruler> rulers_;
  Grid<Ruler::Spot> spots_;
  double variance_ = 1e-6;  ///< Of the rows at the start, summed over the axes.
  Parameter scale_;
  Adam adam_ = quick_adam();

  Neighbourhood batch_;
  std::vector<float> shifts_;   ///< Of the anchor, had it not been counted in the class rates.
  std::vector<float> offsets_;  ///< The same, along the rulers.
};

void Relevance::add_axis(size_t a) {
  const Ruler& ruler = rulers_.emplace_back(layout_.space.axes[a], layout_.weights[a]);
  for (size_t i = 0; i < rows_.size(); ++i) {
    spots_(i, a) = ruler.spot(layout_.place(set_, a, rows_[i]));
  }
  const double deviation = layout_.spreads[a] * layout_.weights[a];
  variance_ += deviation * deviation;
}

void Relevance::lay_rulers() {
  const auto first = static_cast<float>(logarithm(kFirstScale / std::sqrt(variance_)));
  for (Ruler& ruler : rulers_) ruler.lay(first + scale_.value);
}

size_t Relevance::draw_batch(double effort) {
  lay_rulers();
  const size_t size = batch_.gradients.rows();
  for (size_t i = 0; i < size; ++i) {
    std::swap(order_[i], order_[i + random_.below(order_.size() - i)]);
    batch_.set_label(i, set_.labels[rows_[order_[i]]]);
    const Ruler::Spot* const spots = spots_.row(order_[i]).data();
    for (size_t a = 0; a < axes_; ++a) batch_.set_point(i, a, rulers_[a].position(spots[a]));
  }
  const auto wanted =
      static_cast<size_t>(effort * tuning::kAnchorsPerError * std::max(error_ - 0.05F, 0.0F));
  return std::min(std::clamp(wanted, tuning::kFewestAnchors, tuning::kMostAnchors), size);
}

void Relevance::ask(size_t anchor) {
  for (size_t a = 0; a < axes_; ++a) {
    shifts_[a] = static_cast<float>(layout_.unlearned_shift(set_, a, rows_[order_[anchor]]));
    offsets_[a] = rulers_[a].length() * shifts_[a];
  }
  error_ += (1 - batch_.ask(anchor, offsets_) - error_) / 200;
  for (size_t a = 0; a < axes_; ++a) {
    if (shifts_[a] != 0)
      rulers_[a].add_gradient({.beyond = shifts_[a]}, batch_.anchor_gradients[a]);
  }
}

void Relevance::update(float rate, size_t anchors) {
  for (size_t i = 0; i < batch_.gradients.rows(); ++i) {
    const Ruler::Spot* const spots = spots_.row(order_[i]).data();
    float* const gradients = batch_.gradients.row(i).data();
    for (size_t a = 0; a < axes_; ++a) {
      rulers_[a].add_gradient(spots[a], std::exchange(gradients[a], 0));
    }
  }
  adam_.next_step();
  for (Ruler& ruler : rulers_) {
    ruler.backpropagate();
    scale_.gradient += ruler.weight.gradient;
    ruler.step(adam_, rate, static_cast<float>(share_of(anchors, rows_.size())));
  }
  scale_.step(adam_, rate / 2);
}

void Relevance::finish() {
  lay_rulers();
  for (size_t a = 0; a < axes_; ++a) {
    layout_.weights[a] = rulers_[a].length();
    rulers_[a].apply();
  }
}

}  // namespace

Task<> learn_relevance(Layout& layout, const TrainingSet& set, std::span<const size_t> rows,
                       double effort, std::uint32_t seed) {
  if (rows.size() < 8) co_return;
  Relevance relevance(layout, set,
                      sample_rows(set, rows, static_cast<size_t>(effort * kSampledRows)), seed);
  for (size_t axis = 0; axis < layout.weights.size(); ++axis) {
    co_await Progress{0.1 * share_of(axis, layout.weights.size())};
    relevance.add_axis(axis);
  }
  // A large table can afford more steps, and a tiny one has little to teach.
  const auto count = static_cast<double>(rows.size());
  const auto steps =
      static_cast<size_t>(effort * std::min({tuning::kRelevanceSteps + (count / 1000),
                                             3 * tuning::kRelevanceSteps, 20 + (count / 4)}));
  for (size_t step = 0; step < steps; ++step) {
    const size_t anchors = relevance.draw_batch(effort);
    for (size_t anchor = 0; anchor < anchors; ++anchor) {
      if (anchor % 16 == 0) {
        co_await Progress{0.1 + (0.9 * share_of((step * anchors) + anchor, steps * anchors))};
      }
      relevance.ask(anchor);
    }
    relevance.update(static_cast<float>(tuning::kRelevanceRate * (1 - share_of(step, steps))),
                     anchors);
  }
  relevance.finish();
}

}  // namespace granulearn::qfam
