#include "iim/growth.hpp"

#include <cmath>

namespace granulearn::iim {
namespace {

constexpr size_t kMostInputs = 32;
constexpr size_t kMostNarrowRules = 96;
/// From here on a table can feed more and sharper rules, in larger batches.
constexpr size_t kManyRows = 1750;
/// A pattern's gain times the rows is about how many parameters it is worth.
constexpr double kLeastWorth = 8;
constexpr double kWorthPerRule = 4;

/// One spell of training, bounded both by a share of the work and by passes over the rows.
struct Spell {
  double work = 0;
  double passes = 0;
  double premises = 0;
  double conclusions = 0;
  size_t checks = 1;
};

constexpr Spell kNarrow{.work = 0.07, .passes = 10, .premises = 0.05, .conclusions = 0.05};
constexpr Spell kBroad{
    .work = 0.17, .passes = 20, .premises = 0.015, .conclusions = 0.04, .checks = 3};
constexpr Spell kJoint{
    .work = 0.55, .passes = 150, .premises = 0.02, .conclusions = 0.04, .checks = 8};
constexpr Spell kPolish{.work = 0.1, .premises = 0.007, .conclusions = 0.014};

/// One stage: sets that are seeded and trained on what the earlier stages leave.
struct Stage {
  std::vector<View> views;
  Seeding seeding;
  Spell spell;
};

class Grower {
 public:
  Grower(const Lesson& lesson, const Survey& survey, const Options& options, double work,
         Random& random)
      : left_(lesson),
        survey_(survey),
        options_(options),
        work_(work),
        random_(random),
        view_(survey.view(kMostInputs, false)),
        many_rows_(lesson.taught.size() >= kManyRows) {}

  Task<RuleSets> grow(Lesson& lesson) {
    // A strong pattern in few features, such as a step, would only be blurred by broad rules.
    co_await add_narrow_sets(many_rows_ ? 3 : 2, 0.15).during(0, 0.1);
    co_await add(broad_stage()).during(0.1, 0.25);
    co_await add_narrow_sets(2, 0.003).during(0.25, 0.4);
    const size_t steps = co_await run(sets_, lesson, kJoint).during(0.4, 0.9);
    std::erase_if(sets_, [](const RuleSet& set) {
      return std::ranges::all_of(set.parameters.row(set.offset_row()),
                                 [](float offset) { return offset == 0; });
    });

    const Lesson everything{lesson.x, lesson.wanted, indices(lesson.wanted.size()), {}};
    co_await subtract_outputs(sets_, *lesson.x, lesson.held, lesson.wanted).during(0, 0);
    // A small table's held rows are taught to the other folds. A large one may have no other fold.
    if (many_rows_ && steps > 0) {
      Spell polish = kPolish;
      polish.passes = share_of(steps * batch(), everything.taught.size()) / 4;
      co_await run(sets_, everything, polish).during(0.9, 1);
    }
    co_return std::move(sets_);
  }

 private:
  [[nodiscard]] size_t batch() const { return many_rows_ ? 64 : 32; }

  /// Gradient steps move the rules afterwards, so a rough clustering of a few rows will do.
  [[nodiscard]] Seeding seeding(size_t clusters, double sharpness) const {
    const size_t contexts = options_.contexts.value_or(1);
    return {.contexts = contexts,
            .clustering = {.clusters = clusters, .fuzzifier = options_.fuzzifier, .rounds = 2},
            .rows = std::max<size_t>(512, 16 * contexts * clusters),
            .sharpness = sharpness};
  }

  /// Each broad set weighs the features a little differently, so that they learn different things.
  Stage broad_stage() {
    Stage stage{std::vector<View>(many_rows_ ? 2 : 1, view_),
                seeding(options_.clusters.value_or(1), many_rows_ ? 2 : 1.2), kBroad};
    stage.seeding.one_width = true;
    for (View& view : stage.views) {
      for (float& weight : view.weights)
        weight *= static_cast<float>(std::exp(0.3 * random_.normal()));
    }
    return stage;
  }

  /// A set as fine along each feature as the lead's grid, with as many rules as it is worth.
  [[nodiscard]] Stage narrow_stage(const Lead& lead, double worth) const {
    View view;
    for (const Axis axis : lead.axes) {
      view.inputs.push_back(axis.feature);
      view.weights.push_back(static_cast<float>(1U << axis.bits) / 8);
    }
    const size_t rules = std::min(
        {lead.pattern.cells / 2, static_cast<size_t>(worth / kWorthPerRule), kMostNarrowRules});
    const size_t whole_blocks = std::max(rules - (rules % RuleSet::kBlock), RuleSet::kBlock);
    const size_t clusters = std::max<size_t>(whole_blocks / options_.contexts.value_or(1), 1);
    return {{view}, seeding(clusters, many_rows_ ? 3.3 : 2.3), kNarrow};
  }

  /// Adds up to `most` sets, each on the best grid, while that promises to remove `least_gain` of
  /// the squared errors and the held rows bear it out.
  Task<> add_narrow_sets(size_t most, double least_gain) {
    for (size_t k = 0; k < most; ++k) {
      const Lead lead = co_await survey_.best_lead(left_, view_.inputs).during(0, 0);
      const double worth = lead.pattern.gain * static_cast<double>(left_.taught.size());
      if (lead.pattern.gain < least_gain || worth < kLeastWorth) break;
      if (co_await add(narrow_stage(lead, worth)).during(share_of(k, most), share_of(k + 1, most)))
        continue;
      sets_.pop_back();
      break;
    }
  }

  /// Whether the held rows gained from the stage. If not, its sets conclude nothing.
  Task<bool> add(Stage stage) {
    for (const View& view : stage.views)
      sets_.push_back(co_await seed_rules(left_, view, stage.seeding, random_).during(0, 0));
    const std::span<RuleSet> added = std::span(sets_).last(stage.views.size());
    if (co_await run(added, left_, stage.spell) == 0) co_return false;
    const std::vector<size_t> rows = indices(left_.wanted.size());
    co_await subtract_outputs(added, *left_.x, rows, left_.wanted).during(1, 1);
    co_return true;
  }

  Task<size_t> run(std::span<RuleSet> sets, const Lesson& lesson, Spell spell) {
    constexpr size_t kFewestSteps = 24;
    const auto rows =
        static_cast<size_t>(std::min(spell.work * work_ / work_per_row(sets),
                                     spell.passes * static_cast<double>(lesson.taught.size())));
    // Checking is kept to a small part of the work.
    const size_t affordable = rows / ((8 * lesson.held.size()) + 1);
    return train(sets, lesson,
                 {.steps = std::max(rows / batch(), kFewestSteps),
                  .batch = batch(),
                  .premises = spell.premises,
                  .conclusions = spell.conclusions,
                  .checks = std::min(affordable + 1, spell.checks)},
                 random_);
  }

  Lesson left_;  ///< What the sets so far leave to learn.
  const Survey& survey_;
  const Options& options_;
  double work_;
  Random& random_;
  View view_;
  bool many_rows_;
  RuleSets sets_;
};

}  // namespace

Task<RuleSets> grow_rules(Lesson& lesson, const Survey& survey, const Options& options, double work,
                          Random& random) {
  Grower grower(lesson, survey, options, work, random);
  co_return co_await grower.grow(lesson);
}

}  // namespace granulearn::iim
