#include "qfam/relevance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"
#include "qfam/adam.hpp"
#include "qfam/lanes.hpp"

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
constexpr float kStretchPace = 0.7F;
/// The spread of the rows at the start, in units over which a neighbour's weight falls e-fold.
constexpr double kFirstScale = 2;
/// In the same units.
constexpr float kLongestGap = 5;
constexpr float kLongestAxis = 30;
constexpr float kChanceFloor = 0.1F;
/// A neighbour that pulls less than this is skipped, as most are.
constexpr float kFaintForce = 2e-4F;

/// The priors: toward equal weights, unstretched scales, and gaps stretched like the next ones.
constexpr float kWeightPull = 6;
constexpr float kStretchPull = 10;
constexpr float kBendPull = 20;

/// A cell, as a position between two neighbouring marks.
struct Cell {
  std::uint32_t mark = 0;
  float share = 0;
  float beyond = 0;  ///< Past the end marks, as a share of the whole axis.
};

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

/// Each axis is a run of marks, and what is learned is the length of each gap between two of them.
/// A scale has a mark for each knot; any other axis has one at each end.
class Relevance {
 public:
  Relevance(Survey& survey, const Lesson& lesson, std::uint32_t seed);

  /// These are called in this order: each axis in turn, `begin`, the steps, `finish`.
  void add_axis(size_t a);
  void begin();
  void step(float rate);
  void finish();

 private:
  [[nodiscard]] Cell cell_of(size_t axis, double place) const;
  /// Rows this far apart already ignore each other. A longer gap would gain nothing, and leave the
  /// other axes too little of a network's resolution.
  [[nodiscard]] float longest_gap(size_t axis) const {
    return greatest(kLongestGap, kLongestAxis / static_cast<float>(first_mark_[axis + 1] -
                                                                   first_mark_[axis] - 1));
  }
  void lay_marks();
  void draw_batch();
  void weigh_neighbours(size_t anchor);
  void pull(size_t anchor);
  void update(float rate, float prior);

  Survey& survey_;
  const Lesson& lesson_;
  Random random_;
  size_t axes_;
  size_t width_;  ///< `axes_`, in whole vectors.
  std::vector<size_t> rows_;
  std::vector<size_t> order_;  ///< Of `rows_`; it starts with the batch.
  size_t batch_ = 0;
  float error_ = 0;  ///< Of late, the chance that an anchor is given the wrong class.
  Grid<Cell> cells_;

  std::vector<size_t> first_mark_;
  std::vector<float> first_gaps_;  ///< By the mark that a gap starts at.
  std::vector<Tuned> stretches_;   ///< Logarithms, like the two below.
  std::vector<Tuned> weights_;
  Tuned scale_;
  std::vector<float> marks_;
  std::vector<float> mark_slopes_;

  Grid<float> points_;   ///< By row of the batch and axis.
  Grid<float> columns_;  ///< The same, by axis and row.
  Grid<float> slopes_;
  std::vector<int> labels_;
  std::vector<float> anchor_;
  std::vector<float> shifts_;  ///< Of the anchor, had it not been counted in the class rates.
  std::vector<float> own_slopes_;
  std::vector<float> forces_;  ///< The loss's slope in the anchor's distance to each row.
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
      cells_(rows_.size(), axes_),
      first_mark_{0},
      weights_(axes_),
      points_(batch_, width_),
      columns_(axes_, (batch_ + 15) / 16 * 16),
      slopes_(batch_, width_),
      labels_(columns_.columns(), -1),
      anchor_(width_),
      shifts_(axes_),
      own_slopes_(width_),
      forces_(columns_.columns()) {}

void Relevance::add_axis(size_t a) {
  const Axis& axis = survey_.space.axes[a];
  const size_t gaps = std::max<size_t>(axis.knots.size(), 2) - 1;
  first_mark_.push_back(first_mark_.back() + gaps + 1);
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < rows_.size(); ++i) {
    const double place = survey_.space.place(axis, lesson_.inputs.cells(rows_[i], axis.input));
    cells_(i, a) = cell_of(a, place);
    sum += place;
    squares += place * place;
  }
  const auto count = static_cast<double>(rows_.size());
  survey_.spreads[a] = std::sqrt(std::max(0.0, (squares - (sum * sum / count)) / count));
  for (size_t k = 0; k < gaps; ++k) {
    const double gap = gaps > 1 ? axis.places[k + 1] - axis.places[k] : 1;
    first_gaps_.push_back(static_cast<float>(gap * survey_.weights[a]));
  }
  first_gaps_.push_back(0);
}

void Relevance::begin() {
  double variance = 1e-6;
  for (size_t a = 0; a < axes_; ++a) {
    const double spread = survey_.spreads[a] * survey_.weights[a];
    variance += spread * spread;
  }
  scale_.value = static_cast<float>(logarithm(kFirstScale / std::sqrt(variance)));
  stretches_.resize(first_gaps_.size());
  marks_.resize(first_gaps_.size());
  mark_slopes_.resize(first_gaps_.size());
}

Cell Relevance::cell_of(size_t axis, double place) const {
  const double within = std::clamp(place, 0.0, 1.0);
  Cell cell{static_cast<std::uint32_t>(first_mark_[axis]), static_cast<float>(within),
            static_cast<float>(place - within)};
  const Axis& scale = survey_.space.axes[axis];
  if (scale.knots.size() < 3) return cell;
  std::uint32_t below = 0;
  for (size_t k = 1; k + 1 < scale.places.size(); ++k) below += scale.places[k] <= within ? 1 : 0;
  const double gap = scale.places[below + 1] - scale.places[below];
  cell.mark += below;
  cell.share = gap > 0 ? static_cast<float>((within - scale.places[below]) / gap) : 0;
  return cell;
}

void Relevance::lay_marks() {
  for (size_t a = 0; a < axes_; ++a) {
    for (size_t m = first_mark_[a]; m + 1 < first_mark_[a + 1]; ++m) {
      const float stretch = scale_.value + weights_[a].value + stretches_[m].value;
      marks_[m + 1] = marks_[m] + least(first_gaps_[m] * exponential(stretch), longest_gap(a));
    }
  }
}

void Relevance::draw_batch() {
  for (size_t i = 0; i < batch_; ++i) {
    std::swap(order_[i], order_[i + random_.below(order_.size() - i)]);
    labels_[i] = lesson_.labels[rows_[order_[i]]];
    for (size_t a = 0; a < axes_; ++a) {
      const auto [mark, share, beyond] = cells_(order_[i], a);
      columns_(a, i) = points_(i, a) = marks_[mark] + (share * (marks_[mark + 1] - marks_[mark])) +
                                       (beyond * marks_[first_mark_[a + 1] - 1]);
    }
  }
}

void Relevance::weigh_neighbours(size_t anchor) {
  const std::span<const double> row = lesson_.inputs.cells.row(rows_[order_[anchor]]);
  const int label = labels_[anchor];
  for (size_t a = 0; a < axes_; ++a) {
    shifts_[a] = static_cast<float>(survey_.unlearned_shift(a, row, label));
    anchor_[a] = points_(anchor, a) + (marks_[first_mark_[a] + 1] * shifts_[a]);
  }
  float* const forces = forces_.data();
  const size_t count = forces_.size();
  for (size_t i = 0; i < count; i += 16) {
    std::array<Floats, 4> sums{};
    const float* column = columns_.data() + i;
    for (size_t a = 0; a < axes_; ++a, column += count) {
      const Floats own = Floats{} + anchor_[a];
      if (shifts_[a] == 0) {
        for (size_t v = 0; v < 4; ++v) sums[v] += magnitude(own - load<Floats>(column + (4 * v)));
        continue;
      }
      for (size_t v = 0; v < 4; ++v) {
        sums[v] +=
            magnitude(gap(own, Floats{} + points_(anchor, a), load<Floats>(column + (4 * v))));
      }
    }
    store(forces + i, sums);
  }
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
void Relevance::pull(size_t anchor) {
  float* const own = own_slopes_.data();
  const float* const at = anchor_.data();
  const float* const home = points_.row(anchor).data();
  for (size_t i = 0; i < batch_; ++i) {
    if (std::abs(forces_[i]) < kFaintForce) continue;
    const Floats force = Floats{} + forces_[i];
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
    mark_slopes_[first_mark_[a] + 1] += own[a] * shifts_[a];
    slopes_(anchor, a) += std::exchange(own[a], 0);
  }
}

/// `prior` is the share of the rows that the slopes came from, so the priors fade as rows grow.
void Relevance::update(float rate, float prior) {
  for (size_t a = 0; a < axes_; ++a) {
    const size_t first = first_mark_[a];
    const size_t last = first_mark_[a + 1] - 1;
    float beyond = 0;
    for (size_t m = last; m-- > first;) {
      beyond += mark_slopes_[m + 1];
      const float length = marks_[m + 1] - marks_[m];
      const float slope = beyond < 0 && length > 0.99F * longest_gap(a) ? 0 : beyond * length;
      weights_[a].slope += slope;
      float bend = stretches_[m].value * kStretchPull;
      if (m > first) bend += kBendPull * (stretches_[m].value - stretches_[m - 1].value);
      if (m + 1 < last) bend += kBendPull * (stretches_[m].value - stretches_[m + 1].value);
      stretches_[m].slope = slope + (prior * bend);
    }
    scale_.slope += weights_[a].slope;
    weights_[a].slope += prior * kWeightPull * std::clamp(weights_[a].value, -1.0F, 1.0F);
    weights_[a].step(rate);
    for (size_t m = first; last > first + 1 && m < last; ++m)
      stretches_[m].step(rate * kStretchPace);
  }
  scale_.step(rate / 2);
}

void Relevance::step(float rate) {
  lay_marks();
  draw_batch();
  std::ranges::fill(mark_slopes_, 0);
  const auto wanted = static_cast<size_t>(kAnchorsPerError * greatest(error_ - 0.05F, 0.0F));
  const size_t anchors = std::min(std::clamp(wanted, kFewestAnchors, kMostAnchors), batch_);
  for (size_t anchor = 0; anchor < anchors; ++anchor) {
    weigh_neighbours(anchor);
    pull(anchor);
  }
  for (size_t i = 0; i < batch_; ++i) {
    for (size_t a = 0; a < axes_; ++a) {
      const auto [mark, share, beyond] = cells_(order_[i], a);
      const float slope = std::exchange(slopes_(i, a), 0);
      mark_slopes_[mark] += slope * (1 - share);
      mark_slopes_[mark + 1] += slope * share;
      if (beyond != 0) mark_slopes_[first_mark_[a + 1] - 1] += slope * beyond;
    }
  }
  update(rate, static_cast<float>(share_of(anchors, rows_.size())));
}

void Relevance::finish() {
  lay_marks();
  for (size_t a = 0; a < axes_; ++a) {
    const double length = marks_[first_mark_[a + 1] - 1];
    survey_.weights[a] = length;
    Axis& axis = survey_.space.axes[a];
    for (size_t k = 1; k < axis.knots.size(); ++k) {
      axis.places[k] = marks_[first_mark_[a] + k] / length;
    }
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
  relevance.begin();
  // A large table can afford more steps, and a tiny one has little to teach.
  const size_t steps =
      std::min({kSteps + (lesson.rows() / 1000), 3 * kSteps, 20 + (lesson.rows() / 4)});
  for (size_t step = 0; step < steps; ++step) {
    co_await Progress{share_of(step, steps)};
    relevance.step(static_cast<float>(kRate * (1 - share_of(step, steps))));
  }
  relevance.finish();
}

}  // namespace granulearn::qfam
