// What makes and changes a model.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"
#include "qfam/artmap/survivors.hpp"
#include "qfam/qfam.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// Pruning to a size drops whole members until the rest can keep this share of their nodes.
constexpr double kKeptShare = 0.7;

/// By label: the rows behind the boxes of one member, on average.
std::vector<double> rows_by_class(const Committee& committee, size_t classes) {
  std::vector<double> rows(classes, 1e-3);
  for (const Network& member : committee.members) {
    for (const Rating& rating : member.ratings()) {
      rows[static_cast<size_t>(rating.label)] +=
          rating.rewards / static_cast<double>(committee.members.size());
    }
  }
  return rows;
}

/// Pruning takes the doubtful boxes first, which are those at the borders of the classes, so the
/// rest vote with more confidence than they have earned. With no rows to calibrate on, the blend
/// moves toward the global stage, or the priors, as far as the vote has lost its rows.
void recalibrate(VoteRule& rule, std::span<const double> before, std::span<const double> after) {
  double kept = 1;
  for (size_t label = 0; label < rule.biases.size() && label < before.size(); ++label) {
    const double share = std::min(after[label] / before[label], 1.0);
    rule.biases[label] -= static_cast<float>(logarithm(share) / 2);
    kept -= (1 - share) / static_cast<double>(rule.biases.size());
  }
  const auto trust = static_cast<float>(std::sqrt(std::max(kept, 0.04)));
  rule.box_weight *= trust;
  rule.global_weight += (1 - trust) * std::max(1 - rule.global_weight, 0.0F);
  rule.floor = std::max(rule.floor, 0.05F * (1 - trust));
}

}  // namespace

Qfam::Qfam(const Options& options)
    : state_{.asked = options, .committee = empty_committee(options)} {
  check(options);
  state_.stream = Stream(state_.committee, {});
}

Task<Qfam> Qfam::fit(const Inputs& inputs, std::span<const int> labels, Options options,
                     Notes& notes) {
  Qfam model(options);
  if (labels.empty()) co_return model;
  State& state = model.state_;
  state.class_rows.resize(static_cast<size_t>(std::ranges::max(labels)) + 1);
  for (const int label : labels) state.class_rows[static_cast<size_t>(label)] += 1;
  model.weigh_classes();
  Trained trained = co_await train(inputs, labels, {}, options);
  state.committee = std::move(trained.committee);
  state.growth = std::move(trained.growth);
  state.stream = Stream(state.committee, state.class_rows);
  const size_t limit = model.options().max_nodes.value_or(0);
  if (!state.committee.plan.soft_vote && !options.max_nodes &&
      model.node_count() >= limit - (limit / 8)) {
    add_note(
        notes, "node_limit",
        {"The boxes are near their limit of ", limit, ", at which those of least value make way."},
        {.option = "maxNodes", .advice = "Raise maxNodes to keep them all."});
  }
  co_return model;
}

void Qfam::take_in(std::span<const InputKind> kinds, Example example) {
  assert(example.label >= 0 && kinds.size() == example.cells.size() &&
         kinds.size() >= input_count());
  State& state = state_;
  const size_t own = example.own();
  if (own >= class_count()) state.class_rows.resize(own + 1);
  state.class_rows[own] += 1;
  if (state.class_weights.balanced || weights_.size() != class_count()) weigh_classes();
  state.is_publishable = !state.committee.plan.fitted_axes;
  state.stream.learn(state.committee, state.asked, kinds, std::move(example), state.class_rows,
                     state.record, workspace_);
  if (state.growth.empty() || state.stream.rows() >= 1.1 * state.growth.back().rows) {
    state.growth.push_back({state.stream.rows(), static_cast<double>(node_count())});
  }
}

void Qfam::learn(std::span<const InputKind> kinds, Row row, int label) {
  state_.corrections.confront(row, label, workspace_);
  take_in(kinds, {kinds, row, label});
}

void Qfam::correct(std::span<const InputKind> kinds, Row row, int label) {
  Example example(kinds, row, label);
  example.vouched = true;
  take_in(kinds, std::move(example));
  state_.corrections.add(state_.committee, row, label, workspace_);
}

size_t Qfam::headroom() const {
  // A vector that grows takes twice its size anew. The constant covers the sample's and the
  // window's, the short memory, a row's texts and the scratch.
  const Committee& committee = state_.committee;
  size_t bytes = (4U << 20U) + (8 * tuning::kHorizons.back() * committee.metric.size());
  for (const Network& member : committee.members) {
    const size_t side = member.published() ? 12 : 4;
    bytes += 2 * (member.count() + Boxes::kBlock) * (64 + (side * member.gains().size()));
  }
  for (const global::Words& term : committee.stage.words) {
    bytes += 2 * term.counts.size() * (32 + (sizeof(float) * committee.stage.width()));
  }
  return bytes;
}

Qfam Qfam::settled() const {
  Qfam model;
  model.state_ = {
      state_.asked,     state_.class_rows,     state_.class_weights,
      state_.committee, state_.corrections,    growth(),
      state_.record,    state_.is_publishable, Stream(state_.committee, state_.class_rows)};
  model.weigh_classes();
  return model;
}

Qfam Qfam::published() const {
  Qfam model = settled();
  if (std::exchange(model.state_.is_publishable, true)) return model;
  Committee& committee = model.state_.committee;
  for (Column& column : committee.space.columns) {
    // Until a column has an axis, its first value stands in for its median.
    const bool is_first = column.fill == column.low || column.fill == column.high;
    column.round_range();
    if (is_first && !column.is_category()) {
      column.fill =
          std::clamp(column.simplest(column.fill - (std::abs(column.fill) / 64), column.fill),
                     column.low, column.high);
    }
  }
  if (!committee.plan.merging) return model;

  for (Network& member : committee.members) {
    for (Merger merger(member); merger.step(workspace_.search);) {
    }
  }
  return model;
}

Qfam Qfam::pruned(double min_q, size_t max_nodes) const {
  // A few members that keep most of their nodes predict far better than many that keep few.
  const std::vector<Network>& members = state_.committee.members;
  const size_t most = std::min(max_nodes, node_count());
  const double voters =
      std::ceil(static_cast<double>(members.size()) * share_of(most, node_count()) / kKeptShare);
  std::vector<double> keys;
  std::vector<int> labels;
  std::vector<std::uint8_t> eligible;
  std::vector<size_t> reserved(class_count());
  for (size_t m = 0; m < members.size(); ++m) {
    const double demotion = static_cast<double>(m) < voters ? 0 : static_cast<double>(m);
    for (size_t node = 0; node < members[m].count(); ++node) {
      keys.push_back(demotion - members[m].record(node));
      labels.push_back(members[m].ratings()[node].label);
      eligible.push_back(members[m].normalized_q(node) >= min_q ? 1 : 0);
      reserved[static_cast<size_t>(labels.back())] += eligible.back();
    }
  }
  // A rare class has the worst records, so half of a class's share of the places is kept for it.
  const double share = state_.committee.plan.soft_vote && most >= 2 * class_count()
                           ? share_of(most, node_count()) / 2
                           : 0;
  for (size_t& places : reserved)
    places = std::max<size_t>(static_cast<size_t>(share * static_cast<double>(places)), 1);
  const std::vector<std::uint8_t> stays =
      survivors(order_of(keys), labels, eligible, std::move(reserved), most);

  // The sample goes too: relearning it would undo this.
  Qfam model = settled();
  Committee& committee = model.state_.committee;
  std::span<const std::uint8_t> rest = stays;
  for (Network& member : committee.members) {
    const size_t count = member.count();
    member.keep(rest.first(count));
    rest = rest.subspan(count);
  }
  // An empty member would go on to learn new rows only, and always vote for their classes.
  std::erase_if(committee.members, [](const Network& member) { return member.count() == 0; });
  if (model.node_count() == 0) return model;
  committee.options.members = committee.members.size();
  recalibrate(committee.rule, rows_by_class(state_.committee, class_count()),
              rows_by_class(committee, class_count()));
  return model;
}

void Qfam::limit_nodes(size_t max_nodes) {
  std::optional<size_t>& limit = state_.committee.options.max_nodes;
  if (max_nodes < limit) limit = state_.asked.max_nodes = std::max<size_t>(max_nodes, 2);
}

}  // namespace granulearn::qfam
