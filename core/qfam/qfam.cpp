#include "qfam/qfam.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "qfam/lanes.hpp"

namespace granulearn::qfam {

Qfam::Qfam(const Options& options) : options_(options) {
  const bool paper = options.preset == Preset::kPaper;
  options_.vigilance = options.vigilance.value_or(paper ? 0.9 : 0.8);
  options_.choice_weight = options.choice_weight.value_or(0.95);
  options_.members = options.members.value_or(paper ? 1 : 4);
  options_.max_nodes = options.max_nodes.value_or(32768);
}

void Qfam::refit(const Inputs& inputs, std::span<const int> labels, bool shuffle) {
  const bool paper = options_.preset == Preset::kPaper;
  space_ = {.columns = std::vector<Column>(inputs.kinds.size()), .linear = paper};
  for (size_t j = 0; j < inputs.kinds.size(); ++j) {
    Column& column = space_.columns[j];
    std::vector<double> values;
    for (size_t i = 0; i < labels.size(); ++i) {
      column.note(inputs.kinds[j], values.emplace_back(inputs.cells(i, j)));
    }
    values = sorted(values);
    if (values.empty()) continue;
    column.fill = values[values.size() / 2];
    for (size_t code = 0; code < std::min<size_t>(column.learned.size(), 64); ++code) {
      Axis& axis = space_.axes.emplace_back(Axis{.input = j, .kind = Axis::Kind::kLevels});
      axis.places.resize(column.learned.size());
      axis.places[code] = 1;
    }
    if (column.is_category()) continue;
    space_.axes.push_back(column.low < column.high ? Axis{j, {}, {column.low, column.high}, {0, 1}}
                                                   : Axis{j, {}, {column.low}, {0}});
  }
  if (space_.axes.empty()) space_.axes.push_back({.kind = Axis::Kind::kBlank});
  std::vector<Gain> gains;
  const auto coarse = static_cast<std::int32_t>(1 + (10000 / space_.axes.size()));
  for (size_t a = 0; a < space_.axes.size(); ++a)
    gains.push_back({a, paper ? kFineLength : coarse});
  members_.assign(options_.members.value_or(1), Network(gains, paper));
  std::vector<double> places(space_.axes.size());
  growth_.clear();
  for (size_t m = 0; m < members_.size(); ++m) {
    std::vector<size_t> order = indices(labels.size());
    if (shuffle || m > 0) Random(options_.seed, m).shuffle(order);
    for (const size_t i : order) {
      space_.locate(inputs.cells.row(i), places);
      members_[m].learn(members_[m].point(places), labels[i], options_);
    }
  }
  growth_ = {static_cast<double>(labels.size()), static_cast<double>(node_count())};
}

Task<Qfam> Qfam::fit(const Inputs& inputs, std::span<const int> labels, Options options, Notes&) {
  Qfam model(options);
  model.young_ = false;
  for (const int label : labels) {
    model.class_rows_.resize(std::max<size_t>(model.class_count(), label + 1));
    model.class_rows_[label] += 1;
  }
  co_await Progress{0};
  model.refit(inputs, labels, options.shuffle);
  co_return model;
}

void Qfam::learn(std::span<const InputKind> kinds, std::span<const double> row, int label) {
  class_rows_.resize(std::max<size_t>(class_count(), label + 1));
  class_rows_[label] += 1;
  if (young_) {
    sample_.insert(sample_.end(), row.begin(), row.end());
    sample_labels_.push_back(label);
    if (std::has_single_bit(sample_labels_.size())) {
      Inputs inputs{{kinds.begin(), kinds.end()}, {sample_labels_.size(), row.size()}};
      std::ranges::copy(sample_, inputs.cells.data());
      young_ = sample_labels_.size() < 1024;
      return refit(inputs, sample_labels_, false);
    }
  }
  for (size_t j = 0; j < row.size(); ++j) space_.columns[j].note(kinds[j], row[j]);
  teach(row, label);
}

void Qfam::teach(std::span<const double> row, int label) {
  std::vector<double> places(space_.axes.size());
  space_.locate(row, places);
  for (Network& member : members_) member.learn(member.point(places), label, options_);
}

void Qfam::set_class_weights(ClassWeights weights) { class_weights_ = std::move(weights); }

void Qfam::vote(std::span<const double> row, std::span<double> out, Explanation* why) const {
  std::vector<double> places(space_.axes.size());
  space_.locate(row, places);
  std::ranges::fill(out, 0);
  std::vector<Boxes::Near> near;
  size_t first = 0;
  double sum = 0;
  for (const Network& member : members_) {
    const auto cast = [&](size_t node, double weight) {
      const auto label = static_cast<size_t>(member.ratings()[node].label);
      if (class_weights_.balanced) weight /= class_rows_[label];
      if (label < class_weights_.weights.size()) weight *= class_weights_.weights[label];
      out[label] += weight;
      sum += weight;
      if (why != nullptr) why->votes.push_back({first + node, weight, {}});
    };
    if (member.count() == 0) continue;
    const Point point = member.point(places);
    const Network::Winner winner = member.winner(point, options_);
    if (why != nullptr) why->unfamiliar = !winner.passed;
    near.clear();
    if (space_.linear) cast(winner.node, 1);
    if (!space_.linear) member.boxes().nearest(24, near);
    double best = HUGE_VAL;
    for (Boxes::Near& n : near) best = std::min(best, n.span -= member.boxes().size(n.box) / 2);
    for (const Boxes::Near& n : near) {
      cast(n.box, member.value(n.box) * exponential(static_cast<float>((best - n.span) / 150)));
    }
    first += member.count();
  }
  for (double& share : out) share = sum > 0 ? share / sum : 1 / static_cast<double>(out.size());
  if (why == nullptr) return;
  for (Vote& cast : why->votes) cast.share /= sum;
}

void Qfam::probabilities(std::span<const double> row, std::span<double> out) const {
  vote(row, out, nullptr);
}

Grid<double> Qfam::probabilities(const Grid<double>& cells) const {
  Grid<double> out(cells.rows(), class_count());
  for (size_t i = 0; i < cells.rows(); ++i) probabilities(cells.row(i), out.row(i));
  return out;
}

Explanation Qfam::explain(std::span<const double> row) const {
  Explanation why{.filled = {row.begin(), row.end()}};
  std::vector<double> shares(class_count());
  vote(row, shares, &why);
  std::ranges::stable_sort(why.votes, std::greater{}, &Vote::share);
  for (size_t j = 0; j < input_count(); ++j) {
    const Column& column = space_.columns[j];
    if (std::isnan(row[j])) why.filled[j] = column.fill;
    if (!column.is_category() && (row[j] < column.low || row[j] > column.high)) {
      why.out_of_range.push_back(j);
    }
    for (Vote& cast : why.votes) {
      const Side side = node(cast.node).sides[j];
      const double value = why.filled[j];
      if (column.is_category() ? std::ranges::count(side.levels, value) == 0
                               : value < side.low || value > side.high) {
        cast.outside.push_back(j);
      }
    }
  }
  return why;
}

Qfam Qfam::pruned(double min_q, size_t max_nodes) const {
  std::vector<double> keys;
  std::vector<Node> nodes;
  for (size_t i = 0; i < node_count(); ++i) keys.push_back(-nodes.emplace_back(node(i)).value);
  std::vector<int> kept(keys.size());
  std::vector<int> has(class_count());
  size_t count = 0;
  for (const bool needed : {true, false}) {
    for (const size_t i : order_of(keys)) {
      if (needed ? has[nodes[i].label]++ == 0 : nodes[i].q >= min_q && count < max_nodes) {
        count += std::exchange(kept[i], 1) == 0 ? 1 : 0;
      }
    }
  }
  Qfam model = *this;
  model.young_ = false;
  size_t next = 0;
  for (Network& member : model.members_) {
    std::vector<size_t> own;
    for (size_t i = 0; i < member.count(); ++i) {
      if (kept[next++] != 0) own.push_back(i);
    }
    member.keep(own);
  }
  return model;
}

size_t Qfam::input_count() const { return space_.columns.size(); }
size_t Qfam::class_count() const { return class_rows_.size(); }

size_t Qfam::node_count() const {
  size_t count = 0;
  for (const Network& member : members_) count += member.count();
  return count;
}

Node Qfam::node(size_t index) const {
  size_t m = 0;
  while (index >= members_[m].count()) index -= members_[m++].count();
  const Network& member = members_[m];
  const Rating& rating = member.ratings()[index];
  Node node{m,
            rating.label,
            member.normalized_q(index),
            member.value(index),
            rating.rewards,
            rating.penalties};
  for (const Column& column : space_.columns) {
    Side& side = node.sides.emplace_back(Side{-HUGE_VAL, HUGE_VAL});
    for (int code = 0; std::cmp_less(code, column.learned.size()); ++code) {
      if (column.knows(code)) side.levels.push_back(code);
    }
  }
  for (size_t a = 0; a < member.gains().size(); ++a) {
    const Gain& gain = member.gains()[a];
    const Axis& axis = space_.axes[gain.axis];
    const double low = member.boxes().low(index, a);
    const double high = member.boxes().high(index, a);
    Side& side = node.sides[axis.input];
    if (axis.kind == Axis::Kind::kScale) {
      const Column& column = space_.columns[axis.input];
      side.low = std::max(column.low, space_.value_at(axis, (low - 0.5) / gain.length, false));
      side.high = std::min(column.high, space_.value_at(axis, (high + 0.5) / gain.length, true));
    } else if (axis.kind == Axis::Kind::kLevels) {
      std::erase_if(side.levels, [&](int code) {
        const double at = gain.coordinate(space_.place(axis, code));
        return at < low || at > high;
      });
    }
  }
  return node;
}

std::vector<GrowthPoint> Qfam::growth() const {
  std::vector<GrowthPoint> points;
  for (size_t i = 0; i + 1 < growth_.size(); i += 2) points.push_back({growth_[i], growth_[i + 1]});
  return points;
}

Options Qfam::options() const { return options_; }

void Qfam::persist(Archive& archive) {
  persist_options(archive, options_.fields());
  archive(space_, members_, class_rows_, class_weights_.balanced, class_weights_.weights, sample_,
          sample_labels_, growth_, young_);
}

}  // namespace granulearn::qfam
