#include "iim/growth/growth.hpp"

#include <cmath>
#include <optional>

#include "iim/growth/relevance.hpp"
#include "iim/rules/training.hpp"
#include "iim/tuning.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// A set to be seeded and trained, on what the earlier ones leave.
struct NewSet {
  Subspace subspace;
  Seeding seeding;
  Phase phase;
};

class Grower {
 public:
  Grower(Objective& objective, const Growth& growth, Random& random)
      : left_(objective),
        without_sets_(objective),
        growth_(growth),
        plan_(*growth.plan),
        random_(random),
        subspace_(relevant_subspace(*growth.features, growth.relevance, kMostGrownInputs, false)),
        all_(indices(objective.scores.size())),
        many_rows_(objective.training.size() >= kManyRows) {}

  Task<Granules> grow() {
    // Whichever kind of granule goes first blurs what the other would have taken cleanly. A small
    // table tries both. A large one has the rows to place fuzzy rules finely, and they go first.
    std::optional<Grower> boxes_first;
    Objective boxed;
    if (plan_.boxes && plan_.grown_rules && !many_rows_) {
      boxed = left_;
      co_await boxes_first.emplace(boxed, growth_, random_).add_boxes().during(0, 0.15);
    }
    const double start = boxes_first ? 0.15 : 0;
    size_t steps = 0;
    if (plan_.grown_rules) steps = co_await add_rules().during(start, boxes_first ? 0.55 : 0.75);
    if (boxes_first && boxes_first->validation_loss() < validation_loss()) {
      co_await boxes_first->add_rules().during(0.55, 1);
      left_.scores = std::move(boxed.scores);
      out_ = std::move(boxes_first->out_);
    } else if (plan_.boxes) {
      co_await add_boxes().during(0.75, 0.92);
    }
    // A small table's held rows are taught to the other folds. A large one may have no other fold.
    if (many_rows_ && steps > 0) co_await learn_from_all(steps).during(0.92, 1);
    if (out_.stop == Report::Stop::kNoGain && !(out_.sets.empty() && out_.boxes.empty()))
      out_.stop = Report::Stop::kConverged;
    co_return std::move(out_);
  }

 private:
  [[nodiscard]] double validation_loss() const {
    double sum = 0;
    for (const size_t row : left_.validation) sum += left_.loss(row);
    return sum;
  }

  [[nodiscard]] double validation_squares() const {
    double sum = 1e-300;
    for (const size_t row : left_.validation) {
      const double error = left_.error(row);
      sum += error * error;
    }
    return sum;
  }

  /// Gives the steps of joint training that were best.
  Task<size_t> add_rules() {
    const double before = validation_squares();
    // A strong pattern in few features would only be blurred by broad rules.
    co_await add_narrow_sets(many_rows_ ? 3 : 2, kStrongPattern).during(0, 0.07);
    co_await add(broad_set()).during(0.07, 0.27);
    co_await add_narrow_sets(2, kWeakPattern).during(0.27, 0.4);
    // Where rules find next to nothing, more training finds no more.
    const double gain = 1 - (validation_squares() / before);
    if (many_rows_) effort_ = std::clamp(gain / kFullGain, kLeastEffort, 1.0);
    co_return co_await train_together().during(0.4, 1);
  }

  [[nodiscard]] size_t batch() const { return kBatch[many_rows_ ? 1 : 0]; }

  /// Gradient steps move the rules afterwards, so a rough clustering of a few rows will do.
  [[nodiscard]] Seeding seeding(size_t clusters, double sharpness) const {
    return {.contexts = plan_.contexts(),
            .clustering = {.clusters = clusters, .fuzzifier = plan_.options.fuzzifier, .rounds = 2},
            .rows = std::max<size_t>(512, 16 * plan_.contexts() * clusters),
            .sharpness = sharpness};
  }

  /// Each fold weighs the features a little differently, so that they learn different things.
  NewSet broad_set() {
    NewSet set{subspace_, seeding(plan_.clusters(), kBroadSharpness[many_rows_ ? 1 : 0]), kBroad};
    set.seeding.one_width = true;
    for (float& weight : set.subspace.weights)
      weight *= static_cast<float>(exponential(random_.uniform() - 0.5));
    return set;
  }

  /// A set as fine along each feature as the grid, with as many rules as it is worth.
  [[nodiscard]] NewSet narrow_set(const ErrorGrid& grid, double worth) const {
    Subspace subspace;
    for (const GridAxis axis : grid.axes) {
      subspace.inputs.push_back(axis.feature);
      subspace.weights.push_back(static_cast<float>(1U << axis.bits) / 8);
    }
    const size_t rules = std::min(
        {grid.pattern.cells / 2, static_cast<size_t>(worth / kWorthPerRule), kMostNarrowRules});
    const size_t whole_blocks = std::max(rules - (rules % RuleSet::kBlock), RuleSet::kBlock);
    const size_t clusters = std::max<size_t>(whole_blocks / plan_.contexts(), 1);
    return {subspace, seeding(clusters, kNarrowSharpness[many_rows_ ? 1 : 0]), kNarrow};
  }

  /// Adds up to `most` sets, each on the best grid, while that promises to remove `least_gain` of
  /// the squared errors and the validation rows bear it out.
  Task<> add_narrow_sets(size_t most, double least_gain) {
    for (size_t k = 0; k < most; ++k) {
      const ErrorGrid grid =
          co_await best_grid(*growth_.rows, left_, subspace_.inputs).during(0, 0);
      const double worth = grid.pattern.gain * static_cast<double>(left_.training.size());
      if (grid.pattern.gain < least_gain || worth < kLeastWorth) break;
      if (co_await add(narrow_set(grid, worth)).during(share_of(k, most), share_of(k + 1, most)))
        continue;
      out_.sets.pop_back();
      break;
    }
  }

  /// Whether the validation rows gained from the set. If not, it concludes nothing.
  Task<bool> add(NewSet set) {
    out_.sets.push_back(
        co_await seed_rules(left_, set.subspace, set.seeding, random_).during(0, 0));
    const std::span<RuleSet> added = std::span(out_.sets).last(1);
    const Schedule schedule = schedule_for(added, left_, set.phase);
    if (co_await back_propagate(added, left_, schedule, random_) == 0) co_return false;
    co_await add_outputs(added, *left_.x, all_, left_.scores).during(1, 1);
    co_return true;
  }

  Task<size_t> train_together() {
    const Schedule schedule = schedule_for(out_.sets, left_, kJoint);
    const size_t steps = co_await back_propagate(out_.sets, without_sets_, schedule, random_);
    if (steps == schedule.steps) out_.stop = Report::Stop::kBudget;
    std::erase_if(out_.sets, [](const RuleSet& set) {
      return std::ranges::all_of(set.parameters.row(set.offset_row()),
                                 [](float offset) { return offset == 0; });
    });
    left_.scores = without_sets_.scores;
    co_await add_outputs(out_.sets, *left_.x, all_, left_.scores).during(1, 1);
    co_return steps;
  }

  Task<> add_boxes() {
    const std::vector<float> before = left_.scores;
    const BoxBudget budget{.boxes = growth_.most_boxes,
                           .work = kBoxWork * growth_.work,
                           .rate = kBoxRate[many_rows_ ? 1 : 0]};
    GrownBoxes grown = co_await grow_boxes(left_, *growth_.rows, subspace_.inputs, budget, random_);
    out_.boxes = std::move(grown.boxes);
    if (grown.exhausted) out_.stop = Report::Stop::kBudget;
    for (const size_t row : all_) without_sets_.scores[row] += left_.scores[row] - before[row];
  }

  /// A quarter as many steps again as were best for the validation rows.
  Task<> learn_from_all(size_t steps) {
    without_sets_.training = all_;
    without_sets_.validation.clear();
    Phase phase = kPolish;
    phase.passes = share_of(steps * batch(), all_.size()) / 4;
    co_await back_propagate(out_.sets, without_sets_, schedule_for(out_.sets, without_sets_, phase),
                            random_);
  }

  [[nodiscard]] Schedule schedule_for(std::span<const RuleSet> sets, const Objective& objective,
                                      const Phase& phase) const {
    const auto rows = static_cast<size_t>(
        std::min(effort_ * phase.work * growth_.work / static_cast<double>(work_per_row(sets)),
                 phase.passes * static_cast<double>(objective.training.size())));
    // Checking is kept to a small part of the work.
    const size_t affordable = rows / ((8 * objective.validation.size()) + 1);
    return {.steps = std::max(rows / batch(), kFewestSteps),
            .batch = batch(),
            .premises = phase.premises,
            .conclusions = phase.conclusions,
            .checks = std::min(affordable + 1, phase.checks)};
  }

  Objective& left_;         ///< Its scores have all the granules so far.
  Objective without_sets_;  ///< Its scores have the boxes only.
  const Growth& growth_;
  const Plan& plan_;
  Random& random_;
  Subspace subspace_;
  std::vector<size_t> all_;
  bool many_rows_;
  double effort_ = 1;  ///< The share of their work that the phases to come may take.
  Granules out_;
};

}  // namespace

Task<Granules> grow_granules(Objective& objective, const Growth& growth, Random& random) {
  Grower grower(objective, growth, random);
  co_return co_await grower.grow();
}

}  // namespace granulearn::iim
