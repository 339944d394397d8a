#include "iim/network.hpp"

namespace granulearn::iim {
namespace {

constexpr size_t kMostInputs = 64;
constexpr size_t kMostClusteredRows = 4096;
constexpr size_t kHybridRounds = 6;

/// Step 4: each rule concludes its context. Strengths sum to 1, so a bias that makes the mean
/// error 0 can be added to every conclusion.
Task<> conclude_contexts(RuleSet& set, const Lesson& lesson, const Contexts& contexts) {
  const std::span<float> offsets = set.parameters.row(set.offset_row()).first(set.size());
  for (size_t r = 0; r < set.size(); ++r)
    offsets[r] = static_cast<float>(contexts.mode(set.labels[r].context));
  std::vector<float> errors = lesson.wanted;
  co_await subtract_outputs({&set, 1}, *lesson.x, lesson.taught, errors);
  double sum = 0;
  for (const size_t row : lesson.taught) sum += errors[row];
  for (float& offset : offsets)
    offset += static_cast<float>(sum / static_cast<double>(lesson.taught.size()));
}

/// The paper gives no rule for stopping, so a seventh of the rows is held out to find one.
Task<> back_propagate(RuleSet& set, Lesson lesson, Random& random) {
  constexpr size_t kMostHeld = 4096;
  const size_t held = std::min((lesson.taught.size() + 5) / 7, kMostHeld);
  lesson.held.assign(lesson.taught.end() - held, lesson.taught.end());
  lesson.taught.resize(lesson.taught.size() - held);
  const size_t steps = std::clamp<size_t>(2 * lesson.taught.size(), 400, 4000);
  co_await train({&set, 1}, lesson,
                 {.steps = steps, .premises = 0.02, .conclusions = 0.04, .checks = 12}, random);
}

/// Jang's hybrid rule: least squares and gradient steps on the premises take turns, while the
/// leave-one-out error falls.
Task<> alternate(RuleSet& set, Lesson lesson, std::optional<double> ridge, Random& random) {
  lesson.held.clear();
  double least =
      co_await solve_conclusions(set, lesson, ridge).during(0, share_of(1, kHybridRounds));
  for (size_t round = 1; round < kHybridRounds; ++round) {
    RuleSet next = set;
    co_await train({&next, 1}, lesson, {.steps = 16, .batch = 128, .premises = 0.02}, random)
        .during(0, 0);
    const double error =
        co_await solve_conclusions(next, lesson, ridge)
            .during(share_of(round, kHybridRounds), share_of(round + 1, kHybridRounds));
    if (error >= least) break;
    least = error;
    set = std::move(next);
  }
}

}  // namespace

Task<RuleSet> fit_network(const Lesson& lesson, const Survey& survey, const Contexts& contexts,
                          const Options& options, Random& random) {
  const bool paper = options.preset == Preset::kPaper;
  View view = survey.view(kMostInputs, paper);
  if (paper) std::ranges::fill(view.weights, 1.0F);
  const Local kind = options.local.value_or(Local::kAnfn);
  RuleSet set =
      co_await seed_rules(
          lesson, view,
          {.kind = kind,
           .contexts = contexts.size(),
           .clustering = {.clusters = options.clusters.value_or(1), .fuzzifier = options.fuzzifier},
           .rows = kMostClusteredRows,
           .sharpness = kind == Local::kRbf ? 0.5 : 2},
          random)
          .during(0, 0.3);
  if (kind == Local::kLinguistic) {
    co_await conclude_contexts(set, lesson, contexts).during(0.3, 1);
  } else if (options.training == Training::kBackprop) {
    co_await back_propagate(set, lesson, random).during(0.3, 1);
  } else if (options.training == Training::kHybrid) {
    co_await alternate(set, lesson, options.ridge, random).during(0.3, 1);
  } else {
    co_await solve_conclusions(set, lesson, options.ridge).during(0.3, 1);
  }
  co_return set;
}

}  // namespace granulearn::iim
