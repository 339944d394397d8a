#include "explain/rules/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numeric/round_numbers.hpp"

namespace granulearn::rules {
namespace {

// These bound the time and the memory of a call, however large or wide the model is.
constexpr size_t kMostSides = 400'000;
constexpr size_t kMostCells = 1'000'000;
constexpr double kMostComparisons = 2.5e9;  ///< Of a cell with a box's side.
constexpr size_t kMostRows = 6000;
constexpr size_t kFewest = 500;

constexpr size_t kUsualValues = 256;

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

bool contains(const qfam::Side& side, InputKind kind, double value) {
  if (std::isnan(value)) return side.some_missing;
  if (side.all_missing) return false;
  if (side.is_ignored()) return true;
  if (kind == InputKind::kCategory) return std::ranges::binary_search(side.levels, value);
  return value >= side.low && value <= side.high;
}

std::vector<int> answers_of(const qfam::Qfam& model, const Grid<double>& cells) {
  const Grid<double> probabilities = model.probabilities(cells);
  std::vector<int> answers(cells.rows());
  for (size_t i = 0; i < answers.size(); ++i) {
    const std::span<const double> shares = probabilities.row(i);
    answers[i] = static_cast<int>(std::ranges::max_element(shares) - shares.begin());
  }
  return answers;
}

}  // namespace

double Cases::total_rows() const { return sum_of(rows); }

Sampler::Sampler(const qfam::Qfam& model, std::span<const InputKind> kinds, Random& random)
    : model_(&model),
      kinds_(kinds),
      random_(&random),
      typical_(model.explain({std::vector<double>(kinds.size(), kMissing)}).filled),
      usual_(kinds.size()) {
  read_boxes();
  const std::vector<size_t> chosen = choose_boxes(kUsualValues);
  for (size_t j = 0; j < kinds.size(); ++j) {
    if (kinds[j] == InputKind::kDate) round_dates(j);
    learn_usual(j, chosen);
  }
}

double Sampler::learned_rows() const { return sum_of(model_->class_rows()); }

void Sampler::read_boxes() {
  const size_t total = model_->node_count();
  const size_t count = std::min(total, std::max(kMostSides / kinds_.size(), kFewest));
  std::vector<double> rewards(model_->class_count());
  for (size_t i = 0; i < count; ++i) {
    nodes_.push_back(static_cast<size_t>(std::uint64_t{i} * total / count));
    qfam::Node& box = boxes_.emplace_back(model_->node(nodes_.back()));
    box.rewards = std::clamp(box.rewards, 1.0, 1e15);
    rewards[box.label] += box.rewards;
  }
  double sum = 0;
  for (const qfam::Node& box : boxes_) {
    sum += chances_.emplace_back(std::sqrt(model_->class_rows()[box.label] + 1) * box.rewards /
                                 rewards[box.label]);
  }
  for (double& chance : chances_) chance /= sum;
}

/// Networks keep coarse coordinates, so only the first and the last date of all are exact. If both
/// are at midnight, the column has no times of day, and no bound should.
void Sampler::round_dates(size_t input) {
  double first = HUGE_VAL;
  double last = -HUGE_VAL;
  for (const qfam::Node& box : boxes_) {
    const qfam::Side& side = box.sides[input];
    if (side.is_ignored()) continue;
    first = std::min(first, side.low);
    last = std::max(last, side.high);
  }
  const auto is_midnight = [](double date) { return std::round(date / kDay) * kDay == date; };
  const double unit = is_midnight(first) && is_midnight(last) ? kDay : 1;
  for (qfam::Node& box : boxes_) {
    qfam::Side& side = box.sides[input];
    side.low = std::round(side.low / unit) * unit;
    side.high = std::round(side.high / unit) * unit;
  }
}

void Sampler::learn_usual(size_t input, std::span<const size_t> boxes) {
  for (const size_t box : boxes) {
    const qfam::Side& side = boxes_[box].sides[input];
    if (!side.is_ignored() || side.some_missing) usual_[input].push_back(draw_end(side, input));
  }
}

/// Systematic sampling: every box gets its share of the points, to within one.
std::vector<size_t> Sampler::choose_boxes(size_t count) {
  std::vector<size_t> chosen;
  double due = random_->uniform();
  for (size_t box = 0; box < boxes_.size(); ++box) {
    due += chances_[box] * static_cast<double>(count);
    while (due >= static_cast<double>(chosen.size() + 1)) chosen.push_back(box);
  }
  return chosen;
}

double Sampler::draw_end(const qfam::Side& side, size_t input) {
  if (side.all_missing || (side.some_missing && random_->below(2) == 0)) return kMissing;
  if (kinds_[input] == InputKind::kCategory) {
    return side.levels.empty() ? kUnseen : side.levels[random_->below(side.levels.size())];
  }
  if (side.is_ignored()) return typical_[input];
  return random_->below(2) == 0 ? side.low : side.high;
}

double Sampler::draw_cell(size_t box, size_t input) {
  const qfam::Side& side = boxes_[box].sides[input];
  const std::vector<double>& usual = usual_[input];
  if (usual.empty()) return typical_[input];
  // Two of a box's rows are at its ends. The rest take values that other boxes' ends have, which
  // keeps a column as skewed or as discrete as it is.
  constexpr int kTries = 12;
  const bool inner = side.is_ignored() || random_->uniform() * boxes_[box].rewards >= 2;
  for (int i = 0; inner && i < kTries; ++i) {
    const double value = usual[random_->below(usual.size())];
    if (contains(side, kinds_[input], value)) return value;
  }
  return draw_end(side, input);
}

size_t Sampler::affordable(size_t cases) const {
  const double sides = static_cast<double>(model_->node_count()) * kinds_.size();
  const size_t by_time = static_cast<size_t>(kMostComparisons / sides);
  const size_t by_memory = kMostCells / (kinds_.size() + model_->class_count());
  return std::min(cases, std::max(std::min(by_time, by_memory), kFewest));
}

Cases Sampler::draw(size_t count, double stray) {
  Cases points;
  points.boxes = choose_boxes(affordable(count));
  points.cells = {points.boxes.size(), kinds_.size()};
  std::vector<std::vector<size_t>> by_class(model_->class_count());
  for (const size_t box : points.boxes) by_class[boxes_[box].label].push_back(box);
  for (size_t i = 0; i < points.boxes.size(); ++i) {
    const size_t box = points.boxes[i];
    const int label = boxes_[box].label;
    const std::vector<size_t>& kin = by_class[label];
    points.labels.push_back(label);
    points.rows.push_back(model_->class_rows()[label] / static_cast<double>(kin.size()));
    const size_t other = kin[random_->below(kin.size())];
    for (size_t j = 0; j < kinds_.size(); ++j) {
      points.cells(i, j) = draw_cell(random_->uniform() < stray ? other : box, j);
    }
  }
  points.answers = answers_of(*model_, points.cells);
  return points;
}

Cases Sampler::take(const Grid<double>& cells, std::span<const double> labels) {
  const std::vector<size_t> chosen = random_->sample(labels.size(), affordable(kMostRows));
  Cases rows;
  rows.cells = cells.take(chosen);
  for (const size_t i : chosen) {
    rows.labels.push_back(labels[i]);
    rows.rows.push_back(static_cast<double>(labels.size()) / static_cast<double>(chosen.size()));
  }
  rows.answers = answers_of(*model_, rows.cells);
  return rows;
}

}  // namespace granulearn::rules
