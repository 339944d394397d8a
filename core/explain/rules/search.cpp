#include "explain/rules/search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "explain/rules/widen.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::rules {
namespace {

// Chosen on 16 public tables, for the lists' accuracy on held-out rows.
constexpr int kSeedsPerRound = 4;
constexpr int kPatience = 12;
/// In cells read: it keeps the call short, and unlike a clock it gives the same list every time.
constexpr double kMostWork = 1e8;

struct Draft {
  std::vector<Test> tests;
  size_t label = 0;
  std::vector<std::uint8_t> covers;  ///< By point.
  size_t place = 0;                  ///< Where in the list it does most good.
  double net = 0;                    ///< What it adds to the score there.

  [[nodiscard]] double price() const {
    double sum = kRulePrice;
    for (const Test& test : tests) sum += test.price;
    return sum;
  }
};

/// Each round widens rules around a few points that the list gets wrong, inserts the best, and lets
/// every rule adjust to the others. A round that does not raise the score is undone.
class Search {
 public:
  Search(const Evidence& evidence, Random& random)
      : evidence_(&evidence),
        random_(&random),
        bins_(evidence),
        widener_(bins_),
        owners_(evidence.cells.rows()),
        earned_(owners_.size()) {
    for (size_t i = 0; i < owners_.size(); ++i) {
      const std::span<const float> earnings = evidence.earnings.row(i);
      best_labels_.push_back(first_greatest(std::vector<double>(earnings.begin(), earnings.end())));
    }
  }

  std::vector<Rule> run(size_t max_rules) {
    list_.emplace_back();
    choose_default();
    std::vector<Draft> best = list_;
    double best_score = score();
    for (int idle = 0; max_rules > 1 && idle < kPatience;) {
      const double work = widener_.work() / kMostWork;
      // Filling the list comes before polishing it.
      if (work > (idle == 0 && list_.size() < max_rules ? 4 : 1)) break;
      if (idle % 2 == 1 && list_.size() > 1) take_out(random_->below(list_.size() - 1));
      add_rule(work < 1 ? kSeedsPerRound : 1);
      adjust_rules();
      if (list_.size() > max_rules) {
        take_out(std::ranges::min_element(list_.begin(), list_.end() - 1, {}, &Draft::net) -
                 list_.begin());
        adjust_rules();
      }
      const double now = score();
      idle = now > best_score + 0.01 ? 0 : idle + 1;
      if (idle == 0) {
        best = list_;
        best_score = now;
      } else {
        list_ = best;
        assign_points();
      }
    }
    return as_rules();
  }

 private:
  [[nodiscard]] float gain(size_t point, size_t label) const {
    return evidence_->earnings(point, label) - earned_[point];
  }

  [[nodiscard]] double score() const {
    double sum = 0;
    for (const float earned : earned_) sum += earned;
    for (const Draft& rule : list_) sum -= rule.price();
    return sum;
  }

  /// Gives each point to the first rule that covers it.
  void assign_points() {
    const size_t count = owners_.size();
    std::uint8_t* const owners = owners_.data();
    auto place = static_cast<std::uint8_t>(list_.size() - 1);
    std::fill_n(owners, count, place);
    while (place-- > 0) {
      const std::uint8_t* const covers = list_[place].covers.data();
      for (size_t i = 0; i < count; ++i) owners[i] = covers[i] != 0 ? place : owners[i];
    }
    for (size_t i = 0; i < count; ++i) {
      earned_[i] = evidence_->earnings(i, list_[owners[i]].label);
    }
  }

  Draft take_out(size_t place) {
    Draft rule = std::move(list_[place]);
    list_.erase(list_.begin() + place);
    rule.place = place;
    assign_points();
    return rule;
  }

  void put_in(Draft rule) {
    const size_t place = rule.place;
    list_.insert(list_.begin() + place, std::move(rule));
    assign_points();
  }

  void choose_default() {
    std::vector<double> sums(evidence_->earnings.columns());
    for (size_t i = 0; i < owners_.size(); ++i) {
      if (owners_[i] + 1U != list_.size()) continue;
      for (size_t label = 0; label < sums.size(); ++label)
        sums[label] += evidence_->earnings(i, label);
    }
    const size_t best = first_greatest(sums);
    if (sums[best] > sums[list_.back().label]) list_.back().label = best;
    assign_points();
  }

  /// The points that would reach a rule which is not in the list, and care about its label.
  void find_stakes(const Draft& rule) {
    stakes_.resize(owners_.size());
    size_t count = 0;
    for (std::uint32_t i = 0; i < owners_.size(); ++i) {
      stakes_[count] = {i, gain(i, rule.label)};
      count += static_cast<size_t>(owners_[i] >= rule.place) &
               static_cast<size_t>(stakes_[count].gain != 0);
    }
    stakes_.resize(count);
  }

  /// Fits a rule to `stakes_`, then finds its best place.
  void settle(Draft& rule) {
    widener_.improve(rule.tests, stakes_, 1);
    rule.covers.resize(owners_.size());
    std::vector<double> gains(list_.size());
    for (size_t i = 0; i < owners_.size(); ++i) {
      bool covered = true;
      for (const Test& test : rule.tests) covered &= bins_.passes(test, i);
      rule.covers[i] = static_cast<std::uint8_t>(covered);
      if (covered) gains[owners_[i]] += gain(i, rule.label);
    }
    double net = -rule.price();
    rule.net = -HUGE_VAL;
    for (size_t place = list_.size(); place-- > 0;) {
      net += gains[place];
      if (net < rule.net) continue;
      rule.net = net;
      rule.place = place;
    }
  }

  /// A point, with a chance in proportion to what the list loses on it.
  std::optional<size_t> choose_seed() {
    std::optional<size_t> chosen;
    double sum = 0;
    for (size_t seed = 0; seed < owners_.size(); ++seed) {
      const double chance = gain(seed, best_labels_[seed]);
      if (!(chance > 0)) continue;
      sum += chance;
      if (random_->uniform() * sum <= chance) chosen = seed;
    }
    return chosen;
  }

  Draft widen(size_t seed) {
    Draft rule;
    rule.label = best_labels_[seed];
    // Any later, and the rule that has the seed now would keep it.
    rule.place = random_->below(2) == 0 ? 0 : owners_[seed];
    find_stakes(rule);
    float gains = 0;
    float losses = 0;
    for (const Stake& stake : stakes_) (stake.gain > 0 ? gains : losses) += std::abs(stake.gain);
    // With everything at stake on the seed, each side stays on or outside it.
    stakes_.push_back({static_cast<std::uint32_t>(seed), gains});
    const auto caution = static_cast<float>((0.5 + random_->uniform()) * gains / (losses + gains));
    widener_.improve(rule.tests, stakes_, std::clamp(caution, 0.004F, 1.0F));
    stakes_.pop_back();
    settle(rule);
    return rule;
  }

  /// Even a rule that does not pay goes in: it may once the others have adjusted.
  void add_rule(int tries) {
    std::optional<Draft> best;
    for (int i = 0; i < tries; ++i) {
      const std::optional<size_t> seed = choose_seed();
      if (!seed) break;
      Draft rule = widen(*seed);
      if (!best || rule.net > best->net) best = std::move(rule);
    }
    if (best) put_in(std::move(*best));
  }

  void adjust_rules() {
    choose_default();
    for (size_t place = list_.size() - 1; place-- > 0;) {
      Draft rule = take_out(place);
      find_stakes(rule);
      settle(rule);
      if (rule.net <= 0) continue;
      if (rule.tests.empty()) {
        list_.resize(rule.place);  // It is the new default.
        place = std::min(place, rule.place);
      }
      put_in(std::move(rule));
    }
    choose_default();
  }

  [[nodiscard]] std::vector<Rule> as_rules() const {
    std::vector<Rule> rules(list_.size());
    for (size_t r = 0; r < list_.size(); ++r) {
      for (const Test& test : list_[r].tests) rules[r].conditions.push_back(bins_.condition(test));
      rules[r].label = static_cast<int>(list_[r].label);
    }
    return rules;
  }

  const Evidence* evidence_;
  Random* random_;
  Bins bins_;
  Widener widener_;
  std::vector<Draft> list_;           ///< The last is the default.
  std::vector<std::uint8_t> owners_;  ///< By point: the place of the rule that answers.
  std::vector<float> earned_;         ///< By point: what that answer earns.
  std::vector<size_t> best_labels_;   ///< By point: the answer that earns most.
  std::vector<Stake> stakes_;
};

}  // namespace

std::vector<Rule> search(const Evidence& evidence, size_t max_rules, Random& random) {
  return Search(evidence, random).run(max_rules);
}

}  // namespace granulearn::rules
