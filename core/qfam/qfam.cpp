#include "qfam/qfam.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/statistics.hpp"
#include "qfam/lanes.hpp"
#include "qfam/survivors.hpp"

namespace granulearn::qfam {
namespace {

/// Stands in for a class weight of 0, so that a row near no other class still has an answer.
constexpr double kLeastWeight = 1e-200;
/// Under the paper preset, what a node's strength loses when its class weighs e times less.
constexpr double kHandicap = 0.01;
/// Pruning to a size drops whole members until the rest can keep this share of their nodes.
constexpr double kKeptShare = 0.7;

}  // namespace

Qfam::Qfam(const Options& options)
    : asked_(options),
      committee_{.options = resolved(options, 0, 0, 0),
                 .space = {.linear = options.preset == Preset::kPaper}},
      stream_(options.seed, {}) {}

Task<Qfam> Qfam::fit(const Inputs& inputs, std::span<const int> labels, Options options,
                     Notes& notes) {
  Qfam model(options);
  if (labels.empty()) co_return model;
  for (const int label : labels) model.count_row(label);
  model.weigh_classes();
  model.stream_ = Stream(options.seed, model.class_rows_);
  const Lesson lesson{inputs, labels, model.class_count()};
  Trained trained = co_await train(lesson, options);
  model.committee_ = std::move(trained.committee);
  model.growth_ = std::move(trained.growth);
  const size_t limit = model.options().max_nodes.value_or(0);
  if (options.preset == Preset::kPaper && !options.max_nodes &&
      model.node_count() >= limit - (limit / 8)) {
    add_note(notes, "node_limit",
             {"The boxes are near their limit of ", limit,
              ", at which those of least value make way. Raise maxNodes to keep them all."});
  }
  co_return model;
}

void Qfam::count_row(int label) {
  const auto own = static_cast<size_t>(label);
  if (own >= class_count()) class_rows_.resize(own + 1);
  class_rows_[own] += 1;
}

void Qfam::learn(std::span<const InputKind> kinds, std::span<const double> row, int label) {
  count_row(label);
  if (class_weights_.balanced || leanings_.weights.size() != class_count()) weigh_classes();
  stream_.learn(committee_, asked_, kinds, row, label);
  if (growth_.empty() || stream_.rows() >= 1.1 * growth_.back().rows) {
    growth_.push_back({stream_.rows(), static_cast<double>(node_count())});
  }
}

void Qfam::set_class_weights(ClassWeights weights) {
  class_weights_ = std::move(weights);
  weigh_classes();
}

void Qfam::weigh_classes() {
  std::vector<double>& weights = leanings_.weights;
  weights.resize(class_count());
  leanings_.handicaps.resize(class_count());
  double greatest = kLeastWeight;
  for (size_t label = 0; label < weights.size(); ++label) {
    weights[label] = label < class_weights_.weights.size() ? class_weights_.weights[label] : 1;
    if (class_weights_.balanced) weights[label] /= std::max(class_rows_[label], 1.0);
    greatest = std::max(greatest, weights[label]);
  }
  for (size_t label = 0; label < weights.size(); ++label) {
    weights[label] = std::max(weights[label] / greatest, kLeastWeight);
    leanings_.handicaps[label] = -kHandicap * logarithm(weights[label]);
  }
}

void Qfam::probabilities(std::span<const double> row, std::span<double> out) const {
  committee_.vote(row.data(), 1, leanings_, out.data());
}

Grid<double> Qfam::probabilities(const Grid<double>& cells) const {
  Grid<double> out(cells.rows(), class_count());
  committee_.vote(cells.data(), cells.rows(), leanings_, out.data());
  return out;
}

Explanation Qfam::explain(std::span<const double> row) const {
  const Space& space = committee_.space;
  std::vector<double> chances(class_count());
  Verdict verdict;
  committee_.vote(row.data(), 1, leanings_, chances.data(), &verdict);
  Explanation why{.unfamiliar = verdict.unfamiliar, .filled = {row.begin(), row.end()}};
  for (size_t input = 0; input < input_count(); ++input) {
    const Column& column = space.columns[input];
    const double value = row[input];
    if (std::isnan(value)) why.filled[input] = column.fill;
    if (column.is_category() || !(value < column.low || value > column.high)) continue;
    why.out_of_range.push_back(input);
    // Off by more than the whole range, even if in an input that counts for little.
    const double beyond = std::max(half_gap(value, column.low), half_gap(column.high, value));
    why.unfamiliar |= beyond > half_gap(column.low, column.high);
  }
  for (double& share : verdict.shares) share = -share;
  for (const size_t k : order_of(verdict.shares)) {
    Vote& vote =
        why.votes.emplace_back(Vote{.node = verdict.nodes[k], .share = -verdict.shares[k]});
    const std::vector<Side> sides = node(vote.node).sides;
    for (size_t input = 0; input < sides.size(); ++input) {
      if (!sides[input].holds(space.columns[input], why.filled[input]))
        vote.outside.push_back(input);
    }
  }
  return why;
}

Qfam Qfam::pruned(double min_q, size_t max_nodes) const {
  // A few members that keep most of their nodes predict far better than many that keep few.
  const double voters =
      std::ceil(static_cast<double>(committee_.members.size()) *
                share_of(std::min(max_nodes, node_count()), node_count()) / kKeptShare);
  std::vector<double> keys;
  std::vector<int> labels;
  std::vector<std::uint8_t> eligible;
  for (size_t m = 0; m < committee_.members.size(); ++m) {
    const Network& member = committee_.members[m];
    const double demotion = static_cast<double>(m) < voters ? 0 : static_cast<double>(m);
    for (size_t node = 0; node < member.count(); ++node) {
      keys.push_back(demotion - member.ratings()[node].reliability());
      labels.push_back(member.ratings()[node].label);
      eligible.push_back(member.normalized_q(node) >= min_q ? 1 : 0);
    }
  }
  const std::vector<std::uint8_t> stays =
      survivors(order_of(keys), labels, eligible, std::vector<size_t>(class_count(), 1), max_nodes);
  Qfam model = *this;
  std::span<const std::uint8_t> rest = stays;
  for (Network& member : model.committee_.members) {
    const size_t count = member.count();
    member.keep(rest.first(count));
    rest = rest.subspan(count);
  }
  // An empty member would go on to learn new rows only, and always vote for their classes.
  std::erase_if(model.committee_.members,
                [](const Network& member) { return member.count() == 0; });
  if (model.node_count() > 0) model.committee_.options.members = model.committee_.members.size();
  // The sample goes too: it would outweigh the boxes in a file, and relearning it undo this.
  model.stream_ = Stream(asked_.seed, class_rows_);
  return model;
}

size_t Qfam::input_count() const { return committee_.space.columns.size(); }
size_t Qfam::class_count() const { return class_rows_.size(); }
size_t Qfam::node_count() const { return committee_.node_count(); }
Options Qfam::options() const { return committee_.options; }

Node Qfam::node(size_t index) const {
  size_t member = 0;
  while (index >= committee_.members[member].count()) index -= committee_.members[member++].count();
  const Network& network = committee_.members[member];
  const Rating& rating = network.ratings()[index];
  return {.member = member,
          .label = rating.label,
          .q = network.normalized_q(index),
          .value = rating.value(),
          .rewards = rating.rewards,
          .penalties = rating.penalties,
          .sides = sides_of(committee_.space, network, index)};
}

std::vector<GrowthPoint> Qfam::growth() const {
  std::vector<GrowthPoint> points = growth_;
  if (!points.empty() && points.back().rows < stream_.rows()) {
    points.push_back({stream_.rows(), static_cast<double>(node_count())});
  }
  return points;
}

void Qfam::persist(Archive& archive) {
  persist_options(archive, asked_.fields());
  archive(committee_, class_rows_, class_weights_.balanced, class_weights_.weights, growth_,
          stream_);
  if (!archive.reading()) return;
  const auto is_amount = [](double number) { return number >= 0 && std::isfinite(number); };
  archive.require(std::ranges::all_of(class_rows_, is_amount) &&
                  std::ranges::all_of(class_weights_.weights, is_amount));
  archive.require(asked_.preset == committee_.options.preset &&
                  stream_.fits(input_count(), class_count()));
  for (const Network& member : committee_.members) {
    for (const Rating& rating : member.ratings()) {
      archive.require(static_cast<size_t>(rating.label) < class_count());
    }
  }
  weigh_classes();
}

}  // namespace granulearn::qfam
