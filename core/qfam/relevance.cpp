#include "qfam/relevance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "qfam/lanes.hpp"
#include "qfam/ruler.hpp"

namespace granulearn::qfam {
namespace {

constexpr size_t kSampledRows = 8192;
/// Each step draws so many of the sampled rows, and asks them for the class of the first few.
constexpr size_t kNeighbours = 512;
/// The more often they are wrong, the noisier the gradient and the more are asked.
constexpr float kAnchorsPerError = 400;
constexpr size_t kFewestAnchors = 40;
constexpr size_t kMostAnchors = 160;
constexpr size_t kSteps = 100;

constexpr double kRate = 0.25;
/// The spread of the rows at the start, in units over which a neighbour's weight falls e-fold.
constexpr double kFirstScale = 2;
constexpr float kChanceFloor = 0.1F;
/// A neighbour that pulls less than this is skipped, as most are.
constexpr float kFaintForce = 2e-4F;

/// So many neighbours are measured side by side.
constexpr size_t kAbreast = 16;

/// A sample in which rare classes have more than their share of the rows.
std::vector<size_t> sample_rows(const Lesson& lesson, size_t wanted, Random& random) {
  std::vector<size_t> taken(lesson.classes);
  std::vector<size_t> rows;
  const size_t quota = wanted / (4 * lesson.classes);
  for (const size_t row : random.permutation(lesson.rows())) {
    if (taken[static_cast<size_t>(lesson.labels[row])]++ < quota || rows.size() < wanted) {
      rows.push_back(row);
    }
  }
  return rows;
}

/// From a neighbour to an anchor that has moved from `home`; rows of its category move with it.
Floats gap(Floats anchor, Floats home, Floats neighbour) {
  return neighbour == home ? Floats{} : anchor - neighbour;
}

class Relevance {
 public:
  Relevance(Survey& survey, const Lesson& lesson, std::uint32_t seed);

  /// For each axis in turn, before the first step.
  void add_axis(size_t a);
  /// A step draws a batch, which gives its number of anchors, asks for each of them, and updates.
  size_t draw_batch();
  void ask(size_t anchor);
  void update(float rate, size_t anchors);
  void finish();

 private:
  void lay_rulers();
  void measure_from(size_t anchor);
  void find_forces(size_t anchor);

  Survey& survey_;
  const Lesson& lesson_;
  Random random_;
  size_t axes_;
  size_t width_;  ///< `axes_`, in whole vectors.
  std::vector<size_t> rows_;
  std::vector<size_t> order_;  ///< Of `rows_`; it starts with the batch.
  size_t batch_;
  float error_ = 0;  ///< Of late, the chance that an anchor is given the wrong class.

  std::vector<Ruler> rulers_;
  Grid<Ruler::Spot> spots_;
  double variance_ = 1e-6;  ///< Of the rows at the start, summed over the axes.
  Tuned log_scale_;

  Grid<float> points_;  ///< By row of the batch and axis.
  Grid<float> blocks_;  ///< The same, by `kAbreast` rows, axis and row.
  Grid<float> slopes_;
  std::vector<int> labels_;
  std::vector<float> anchor_;
  std::vector<float> shifts_;  ///< Of the anchor, had it not been counted in the class rates.
  std::vector<float> own_slopes_;
  /// The anchor's distance to each row, and then the loss's slope in that distance.
  std::vector<float> forces_;
};

Relevance::Relevance(Survey& survey, const Lesson& lesson, std::uint32_t seed)
    : survey_(survey),
      lesson_(lesson),
      random_(seed, 1ULL << 32U),
      axes_(survey.weights.size()),
      width_((axes_ + 3) / 4 * 4),
      rows_(sample_rows(lesson, std::clamp<size_t>(4'000'000 / axes_, kNeighbours, kSampledRows),
                        random_)),
      order_(indices(rows_.size())),
      batch_(std::min(rows_.size(), kNeighbours)),
      spots_(rows_.size(), axes_),
      points_(batch_, width_),
      blocks_((batch_ + kAbreast - 1) / kAbreast, axes_ * kAbreast),
      slopes_(batch_, width_),
      labels_(blocks_.rows() * kAbreast, -1),
      anchor_(width_),
      shifts_(axes_),
      own_slopes_(width_),
      forces_(labels_.size()) {}

void Relevance::add_axis(size_t a) {
  Axis& axis = survey_.space.axes[a];
  const Ruler& ruler = rulers_.emplace_back(axis, survey_.weights[a]);
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < rows_.size(); ++i) {
    const double place = survey_.space.place(axis, lesson_.inputs.cells(rows_[i], axis.input));
    spots_(i, a) = ruler.spot(place);
    sum += place;
    squares += place * place;
  }
  const auto count = static_cast<double>(rows_.size());
  const double variance = std::max(0.0, (squares - (sum * sum / count)) / count);
  survey_.spreads[a] = std::sqrt(variance);
  variance_ += variance * survey_.weights[a] * survey_.weights[a];
}

void Relevance::lay_rulers() {
  const auto first = static_cast<float>(logarithm(kFirstScale / std::sqrt(variance_)));
  for (Ruler& ruler : rulers_) ruler.lay(first + log_scale_.value);
}

size_t Relevance::draw_batch() {
  lay_rulers();
  for (size_t i = 0; i < batch_; ++i) {
    std::swap(order_[i], order_[i + random_.below(order_.size() - i)]);
    labels_[i] = lesson_.labels[rows_[order_[i]]];
    for (size_t a = 0; a < axes_; ++a) {
      points_(i, a) = rulers_[a].position(spots_(order_[i], a));
      blocks_(i / kAbreast, (a * kAbreast) + (i % kAbreast)) = points_(i, a);
    }
  }
  const auto wanted = static_cast<size_t>(kAnchorsPerError * greatest(error_ - 0.05F, 0.0F));
  return std::min(std::clamp(wanted, kFewestAnchors, kMostAnchors), batch_);
}

void Relevance::measure_from(size_t anchor) {
  const std::span<const double> row = lesson_.inputs.cells.row(rows_[order_[anchor]]);
  for (size_t a = 0; a < axes_; ++a) {
    shifts_[a] = static_cast<float>(survey_.unlearned_shift(a, row, labels_[anchor]));
    anchor_[a] = points_(anchor, a) + (rulers_[a].length() * shifts_[a]);
  }
  const float* others = blocks_.data();
  for (size_t i = 0; i < forces_.size(); i += kAbreast) {
    std::array<Floats, kAbreast / 4> sums{};
    for (size_t a = 0; a < axes_; ++a, others += kAbreast) {
      const Floats own = splat(anchor_[a]);
      if (shifts_[a] == 0) {
        for (size_t v = 0; v < sums.size(); ++v)
          sums[v] += magnitude(own - load<Floats>(others + (4 * v)));
        continue;
      }
      const Floats home = splat(points_(anchor, a));
      for (size_t v = 0; v < sums.size(); ++v) {
        sums[v] += magnitude(gap(own, home, load<Floats>(others + (4 * v))));
      }
    }
    store(&forces_[i], sums);
  }
}

void Relevance::find_forces(size_t anchor) {
  const int label = labels_[anchor];
  float* const forces = forces_.data();
  const size_t count = forces_.size();
  forces[anchor] = HUGE_VALF;
  std::fill(forces + batch_, forces + count, HUGE_VALF);
  Floats nearest = load<Floats>(forces);
  for (size_t i = 4; i < count; i += 4) nearest = least(nearest, load<Floats>(forces + i));
  const float base = least(least(nearest[0], nearest[1]), least(nearest[2], nearest[3]));
  Floats all{};
  Floats alike{};
  for (size_t i = 0; i < count; i += 4) {
    const Floats weight = exponential(greatest(base - load<Floats>(forces + i), Floats{} - 30));
    store(forces + i, weight);
    all += weight;
    alike += load<Ints>(&labels_[i]) == label ? weight : Floats{};
  }
  // The loss is -log(chance + floor): the floor keeps a wrong label from pulling without bound.
  const float chance = total(alike) / total(all);
  error_ += (1 - chance - error_) / 200;
  const float factor = 1 / (total(all) * (chance + kChanceFloor));
  for (size_t i = 0; i < count; i += 4) {
    const Floats wanted = load<Ints>(&labels_[i]) == label ? Floats{} + 1 : Floats{};
    store(forces + i, load<Floats>(forces + i) * (wanted - chance) * factor);
  }
}

/// Adds the slopes of the anchor's loss to its point and those of the neighbours that matter.
void Relevance::ask(size_t anchor) {
  measure_from(anchor);
  find_forces(anchor);
  float* const own = own_slopes_.data();
  const float* const at = anchor_.data();
  const float* const home = points_.row(anchor).data();
  for (size_t i = 0; i < batch_; ++i) {
    if (std::abs(forces_[i]) < kFaintForce) continue;
    const Floats force = splat(forces_[i]);
    const float* const point = points_.row(i).data();
    float* const theirs = slopes_.row(i).data();
    for (size_t a = 0, width = width_; a < width; a += 4) {
      const Floats way = gap(load<Floats>(at + a), load<Floats>(home + a), load<Floats>(point + a));
      const Floats slope = (way > 0 ? force : Floats{}) - (way < 0 ? force : Floats{});
      store(own + a, load<Floats>(own + a) + slope);
      store(theirs + a, load<Floats>(theirs + a) - slope);
    }
  }
  for (size_t a = 0; a < axes_; ++a) {
    if (shifts_[a] != 0) rulers_[a].add_slope({.beyond = shifts_[a]}, own[a]);
    slopes_(anchor, a) += std::exchange(own[a], 0);
  }
}

void Relevance::update(float rate, size_t anchors) {
  for (size_t i = 0; i < batch_; ++i) {
    for (size_t a = 0; a < axes_; ++a) {
      rulers_[a].add_slope(spots_(order_[i], a), std::exchange(slopes_(i, a), 0));
    }
  }
  const auto prior = static_cast<float>(share_of(anchors, rows_.size()));
  for (Ruler& ruler : rulers_) log_scale_.slope += ruler.step(rate, prior);
  log_scale_.step(rate / 2);
}

void Relevance::finish() {
  lay_rulers();
  for (size_t a = 0; a < axes_; ++a) {
    survey_.weights[a] = rulers_[a].length();
    rulers_[a].apply();
  }
}

}  // namespace

Task<> learn_relevance(Survey& survey, Lesson lesson, std::uint32_t seed) {
  if (lesson.rows() < 8 || survey.space.columns.empty()) co_return;
  Relevance relevance(survey, lesson, seed);
  for (size_t axis = 0; axis < survey.weights.size(); ++axis) {
    co_await Progress{0};
    relevance.add_axis(axis);
  }
  // A large table can afford more steps, and a tiny one has little to teach.
  const size_t steps =
      std::min({kSteps + (lesson.rows() / 1000), 3 * kSteps, 20 + (lesson.rows() / 4)});
  for (size_t step = 0; step < steps; ++step) {
    const size_t anchors = relevance.draw_batch();
    for (size_t anchor = 0; anchor < anchors; ++anchor) {
      if (anchor % 16 == 0) co_await Progress{share_of(step, steps)};
      relevance.ask(anchor);
    }
    relevance.update(static_cast<float>(kRate * (1 - share_of(step, steps))), anchors);
  }
  relevance.finish();
}

}  // namespace granulearn::qfam
