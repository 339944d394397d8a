#include "iim/growth.hpp"

#include <cmath>

namespace granulearn::iim {
namespace {

constexpr size_t kMostInputs = 32;
constexpr size_t kMostNarrowRules = 64;
constexpr size_t kManyRows = 1600;

/// One spell of training, bounded both by a share of the work and by passes over the rows.
struct Spell {
  double work = 0;
  double passes = 0;
  double premises = 0;
  double conclusions = 0;
  size_t checks = 1;
};

#define kNarrow Spell{.05, 10, .05, .05, 1}
#define kBroad Spell{.2, 20, .015, .04, 3}
#define kJoint Spell{.55, 150, .02, .04, 8}
#define kPolish Spell{.1, 10, .007, .014, 1}

class Grower {
 public:
  Grower(const Lesson& lesson, const Survey& survey, const Options& options, double work,
         Random& random)
      : left_(lesson),
        survey_(survey),
        options_(options),
        work_(work),
        random_(random),
        view_(survey.view(32, false)),
        many_rows_(lesson.taught.size() >= kManyRows) {}

  RuleSets sets;

  /// Adds up to `most` sets, each on the best grid, while it promises to remove `least_gain`.
  Task<> add_narrow_sets(size_t most, double least_gain) {
    const auto rows = static_cast<double>(left_.taught.size());
    for (size_t k = 0; k < most; ++k) {
      const Lead lead = co_await survey_.best_lead(left_, view_.inputs).during(0, 0);
      // The gain times the rows is how many parameters the pattern is worth.
      const double worth = lead.pattern.gain * rows;
      if (lead.pattern.gain < least_gain || worth < 8) break;
      View view;
      for (const Axis axis : lead.axes) {
        view.inputs.push_back(axis.feature);
        view.weights.push_back(static_cast<float>(1U << axis.bits) / 8);
      }
      const size_t rules =
          std::min({lead.pattern.cells / 2, static_cast<size_t>(worth / 4), size_t{64}});
      const size_t whole_blocks = std::max(rules - (rules % RuleSet::kBlock), RuleSet::kBlock);
      const size_t clusters = std::max<size_t>(whole_blocks / contexts(), 1);
      sets.push_back(co_await seed(view, clusters, 2.5, false).during(0, 0));
      if (!co_await train_last(1, kNarrow).during(share_of(k, most), share_of(k + 1, most))) break;
    }
  }

  Task<> add_broad_sets() {
    const size_t count = many_rows_ ? 2 : 1;
    for (size_t k = 0; k < count; ++k) {
      View view = view_;
      for (float& weight : view.weights)
        weight *= static_cast<float>(std::exp(0.3 * random_.normal()));
      sets.push_back(co_await seed(view, options_.clusters.value_or(1), many_rows_ ? 2 : 1.2, true)
                         .during(0, 0));
    }
    co_await train_last(count, kBroad);
  }

  Task<size_t> run(std::span<RuleSet> which, const Lesson& lesson, Spell spell) {
    const size_t batch = many_rows_ ? 64 : 32;
    const double rows = std::min(spell.work * work_ / work_per_row(which),
                                 spell.passes * static_cast<double>(lesson.taught.size()));
    constexpr size_t kFewestSteps = 24;
    return train(which, lesson,
                 {.steps = std::max(static_cast<size_t>(rows) / batch, kFewestSteps),
                  .batch = batch,
                  .premises = spell.premises,
                  .conclusions = spell.conclusions,
                  .checks = spell.checks},
                 random_);
  }

  [[nodiscard]] bool many_rows() const { return many_rows_; }

 private:
  [[nodiscard]] size_t contexts() const { return options_.contexts.value_or(1); }

  Task<RuleSet> seed(const View& view, size_t clusters, double sharpness, bool one_width) {
    // Gradient steps move the rules afterwards, so a rough clustering of a few rows will do.
    return seed_rules(left_, view,
                      {.contexts = contexts(),
                       .clustering = {.clusters = clusters, .fuzzifier = 2, .rounds = 2},
                       .rows = std::max<size_t>(512, 16 * contexts() * clusters),
                       .sharpness = sharpness,
                       .one_width = one_width},
                      random_);
  }

  /// Trains the newest sets on what the others leave, and drops them if the held rows gain nothing.
  Task<bool> train_last(size_t count, Spell spell) {
    const std::span<RuleSet> last = std::span(sets).last(count);
    if (co_await run(last, left_, spell) == 0) {
      if (spell.checks == 1) sets.resize(sets.size() - count);
      co_return false;
    }
    co_await subtract_outputs(last, *left_.x, left_.taught, left_.wanted).during(1, 1);
    co_await subtract_outputs(last, *left_.x, left_.held, left_.wanted).during(1, 1);
    co_return true;
  }

  Lesson left_;  ///< What the sets so far leave to learn.
  const Survey& survey_;
  const Options& options_;
  double work_;
  Random& random_;
  View view_;
  bool many_rows_;
};

}  // namespace

Task<RuleSets> grow_rules(Lesson& lesson, const Survey& survey, const Options& options, double work,
                          Random& random) {
  Grower grower(lesson, survey, options, work, random);
  // A strong pattern in few features, such as a step, would only be blurred by broad rules.
  co_await grower.add_narrow_sets(2, 0.15).during(0, 0.1);
  co_await grower.add_broad_sets().during(0.1, 0.25);
  co_await grower.add_narrow_sets(grower.many_rows() ? 3 : 2, 0.003).during(0.25, 0.4);
  RuleSets& sets = grower.sets;
  const size_t steps = co_await grower.run(sets, lesson, kJoint).during(0.4, 0.9);

  Lesson everything{lesson.x, lesson.wanted, indices(lesson.wanted.size()), {}};
  co_await subtract_outputs(sets, *lesson.x, lesson.held, lesson.wanted).during(0.9, 0.9);
  if (steps > 0 && grower.many_rows()) {
    Spell polish = kPolish;
    polish.passes = std::min(polish.passes, share_of(steps * 16, everything.taught.size()));
    co_await grower.run(sets, everything, polish).during(0.9, 1);
  }
  co_return std::move(sets);
}

}  // namespace granulearn::iim
