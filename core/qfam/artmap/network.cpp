// The state of a network. Its two algorithms are in algorithms.cpp.
#include "qfam/artmap/network.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "numeric/exp_log.hpp"

namespace granulearn::qfam {
namespace {

constexpr double kQSteps = 63;

}  // namespace

Constants::Constants(const Options& options, const Plan& plan, double youth)
    : rho(options.vigilance.value_or(kPaperVigilance)),
      alpha(options.choice),
      beta(options.learning_rate),
      xi(options.q_rate),
      gamma(options.discount),
      lambda(options.choice_weight.value_or(kChoiceWeight)),
      delta(plan.soft_vote ? 0 : 1e-6),
      room(std::max<size_t>(options.max_nodes.value_or(SIZE_MAX) / options.members.value_or(1), 1)),
      youth(plan.soft_vote ? youth : 0.5) {}

void Rating::refresh() {
  // A row of another class is evidence too that rows lie here, though it did not shape the box.
  log_rows = static_cast<float>(logarithm(rewards + (penalties / 5)));
  log_q = static_cast<float>(logarithm(q + 1e-3));
}

Network::Network(std::vector<Gain> gains, bool published)
    : gains_(std::move(gains)), boxes_(gains_.size(), published) {
  sum_gains();
  assert(length_ > 0 && (published || length_ <= kLongestNetwork));
}

void Network::sum_gains() {
  length_ = 0;
  for (const Gain& gain : gains_) length_ += gain.length;
  mean_gain_ = length_ / static_cast<double>(gains_.size());
}

double Network::normalized_q(size_t node) const {
  QRange& range = q_range_;
  if (!range.known) {
    range = {.least = ratings_[node].q, .greatest = ratings_[node].q, .known = true};
    for (const Rating& rating : ratings_) {
      range.least = std::min(range.least, rating.q);
      range.greatest = std::max(range.greatest, rating.q);
    }
  }
  if (range.greatest == range.least) return 0;
  return (ratings_[node].q - range.least) / (range.greatest - range.least);
}

double Network::record(size_t node) const {
  const Rating& rating = ratings_[node];
  return published() ? rating.rewards / (rating.rewards + (2 * rating.penalties) + 3) : rating.q;
}

double Network::value(size_t node) const {
  const Rating& rating = ratings_[node];
  if (!published()) return std::sqrt(rating.rewards) * (rating.q + 1e-3);
  // A reward adds about 0.4 to Q at the paper's rates, and a penalty never lowers it.
  return std::sqrt(1 + (2.5 * rating.q)) * rating.rewards / (rating.rewards + rating.penalties + 1);
}

void Network::put(size_t node, Point low, Point high, Rating rating) {
  rating.refresh();
  boxes_.put(node, low, high);
  if (node == count()) ratings_.emplace_back();
  ratings_[node] = rating;
  q_range_.known = false;
}

void Network::keep(std::span<const std::uint8_t> stays) {
  boxes_.keep(stays);
  size_t kept = 0;
  for (size_t node = 0; node < stays.size(); ++node) {
    if (stays[node] != 0) ratings_[kept++] = ratings_[node];
  }
  ratings_.resize(kept);
  q_range_.known = false;
}

void Network::round_q() {
  for (Rating& rating : ratings_) {
    rating.q = std::round(rating.q * kQSteps) / kQSteps;
    rating.refresh();
  }
  q_range_.known = false;
}

void Network::persist(Archive& archive) {
  // The labels, the rewards, the penalties, and the Q-values in steps. If those are not whole,
  // `exact` has them.
  size_t nodes = count();
  std::vector<std::int64_t> numbers(4 * nodes);
  std::vector<double> exact;
  bool whole = true;
  for (size_t node = 0; node < nodes; ++node) {
    const Rating& rating = ratings_[node];
    const double steps = std::round(std::min(rating.q, 1.0) * kQSteps);
    whole = whole && steps / kQSteps == rating.q;
    exact.push_back(rating.q);
    size_t at = node;
    for (const double number : {1.0 * rating.label, rating.rewards, rating.penalties, steps}) {
      numbers[std::exchange(at, at + nodes)] = static_cast<std::int64_t>(std::min(number, 1e15));
    }
  }
  if (whole) exact.clear();
  archive(gains_, boxes_, exact);
  persist_packed(archive, numbers);
  if (!archive.reading()) return;

  nodes = boxes_.count();
  archive.require(!gains_.empty() && boxes_.axes() == gains_.size() &&
                  numbers.size() == 4 * nodes && (exact.empty() || exact.size() == nodes));
  for (const Gain& gain : gains_) archive.require(gain.length > 0 && gain.length <= kWhole);
  sum_gains();
  archive.require(published() || length_ <= kLongestNetwork);
  ratings_.resize(nodes);
  for (size_t node = 0; node < nodes; ++node) {
    const auto number = [&](size_t k) { return static_cast<double>(numbers[(k * nodes) + node]); };
    const double q = exact.empty() ? number(3) / kQSteps : exact[node];
    archive.require(number(0) >= 0 && number(0) <= INT32_MAX && number(1) >= 1 && number(2) >= 0 &&
                    q >= 0 && q <= 1e18);
    ratings_[node] = {static_cast<int>(number(0)), q, number(1), number(2)};
    ratings_[node].refresh();
  }
  q_range_.known = false;
}

}  // namespace granulearn::qfam
