#include <doctest/doctest.h>

#include <cmath>

#include "base/error.hpp"
#include "base/spread.hpp"
#include "problems.hpp"
#include "qfam/fit/members.hpp"

namespace granulearn::qfam {
namespace {

Problem with_categories(Problem problem, size_t count) {
  std::fill_n(problem.inputs.kinds.begin(), count, InputKind::kCategory);
  return problem;
}

TEST_CASE("wrong labels and irrelevant columns cost little") {
  const Qfam model = fit(generate(3000, 14, 1, circle(0.2)));
  CHECK(accuracy(model, generate(1000, 14, 2, circle())) > 0.93);
}

TEST_CASE("columns that matter only together are found") {
  const Maker parity = [](std::span<double> x, Random&) {
    return ((x[0] < 0.5) != (x[1] < 0.5)) != (x[2] < 0.5) ? 1 : 0;
  };
  CHECK(accuracy(fit(generate(2000, 10, 1, parity)), generate(500, 10, 2, parity)) > 0.93);

  const Maker same = [](std::span<double> x, Random&) {
    for (double& cell : x) cell = std::floor(cell * 4);
    return x[0] == x[1] ? 1 : 0;
  };
  const Qfam model = fit(with_categories(generate(600, 6, 1, same), 6));
  CHECK(accuracy(model, generate(500, 6, 2, same)) > 0.98);
}

TEST_CASE("a category with thousands of values is used if it tells, and ignored if not") {
  const Maker make = [](std::span<double> x, Random&) {
    x[0] = std::floor(x[0] * 200);
    x[1] = std::floor(x[1] * 3000);
    return (Random(static_cast<std::uint64_t>(x[0])).below(2) == 0) && x[2] > 0.2 ? 1 : 0;
  };
  const Qfam model = fit(with_categories(generate(4000, 3, 1, make), 2));
  CHECK(accuracy(model, generate(1000, 3, 2, make)) > 0.95);
}

TEST_CASE("that a cell is missing can itself tell the class") {
  const Maker make = [](std::span<double> x, Random& random) {
    if (random.below(3) > 0) return 0;
    x[0] = kMissing;
    return 1;
  };
  CHECK(accuracy(fit(generate(300, 3, 1, make)), generate(300, 3, 2, make)) > 0.99);
}

TEST_CASE("probabilities are calibrated") {
  const Maker overlapping = [](std::span<double> x, Random& random) {
    return random.uniform() < x[0] * (0.5 + (x[1] / 2)) ? 1 : 0;
  };
  for (const Maker& make : {overlapping, circle(0.1)}) {
    const Qfam model = fit(generate(4000, 4, 1, make));
    const Problem test = generate(4000, 4, 2, make);
    std::array<double, 11> gaps{};
    for (size_t i = 0; i < test.rows(); ++i) {
      const std::vector<double> out = chances(model, test.row(i));
      const double top = std::ranges::max(out);
      gaps[static_cast<size_t>(top * 10)] += top - (out[test.labels[i]] == top ? 1 : 0);
    }
    double error = 0;
    for (const double gap : gaps) error += std::abs(gap) / 4000;
    CHECK(error < 0.05);
  }
}

TEST_CASE("an explanation shares each class's probability among its boxes") {
  const Problem test = generate(20, 4, 2, strips(3));
  for (const Options& options : kBothPresets) {
    Qfam model = fit(generate(500, 4, 1, strips(3)), options);
    model.set_class_weights({.weights = {1, 3}});
    const Grid<double> batch = model.probabilities(test.inputs.cells);
    for (size_t i = 0; i < test.rows(); ++i) {
      const std::vector<double> expected = chances(model, test.row(i));
      CHECK(std::ranges::equal(batch.row(i), expected));
      const Explanation why = model.explain({test.row(i)});
      CHECK(std::ranges::is_sorted(why.votes, std::greater{}, &Vote::share));
      std::vector<double> sums(3);
      for (const Vote& vote : why.votes) {
        const Node node = model.node(vote.node);
        sums[node.label] += vote.share;
        const bool inside =
            node.sides[0].low <= test.row(i)[0] && test.row(i)[0] <= node.sides[0].high;
        CHECK(inside == (std::ranges::count(vote.outside, 0) == 0));
      }
      double voted = 0;
      for (size_t c = 0; c < 3; ++c) voted += why.boxes[c] > 0 ? expected[c] : 0;
      for (size_t c = 0; c < 3; ++c) {
        CHECK(sums[c] == doctest::Approx(why.boxes[c] > 0 ? expected[c] / voted : 0));
      }
    }
  }
}

TEST_CASE("an explanation flags filled cells, values out of range and unfamiliar rows") {
  const Maker diagonal = [](std::span<double> x, Random&) {
    x[1] = x[2] = x[0];
    return x[0] < 0.5 ? 0 : 1;
  };
  for (const Options& options : kBothPresets) {
    const Qfam model = fit(generate(500, 3, 1, diagonal), options);
    CHECK_FALSE(model.explain({std::array{0.3, 0.3, 0.3}}).unfamiliar);
    CHECK(model.explain({std::array{0.05, 0.95, 0.5}}).unfamiliar);
    const Explanation why = model.explain({std::array{kMissing, 0.5, 40.0}});
    CHECK(why.filled[0] == doctest::Approx(0.5).epsilon(0.1));
    CHECK(why.out_of_range == std::vector<size_t>{2});
    CHECK(why.unfamiliar);
  }
}

TEST_CASE("every training row lies in a box of its class, in the user's units") {
  const Maker skewed = [](std::span<double> x, Random&) {
    const int label = x[0] + x[1] > 1 ? 1 : 0;
    x[0] = std::round(std::exp(6 * x[0]));
    x[1] = std::round(x[1] * 50) / 10;
    return label;
  };
  const Problem train = generate(200, 2, 1, skewed);
  const Qfam model = fit(train);
  std::vector<bool> held(train.rows());
  for (size_t j = 0; j < model.node_count(); ++j) {
    const Node node = model.node(j);
    for (size_t i = 0; i < train.rows(); ++i) {
      const auto holds = [&](size_t k) { return node.sides[k].holds({}, train.row(i)[k]); };
      if (node.label == train.labels[i] && holds(0) && holds(1)) held[i] = true;
    }
  }
  CHECK(std::ranges::count(held, false) == 0);
}

TEST_CASE("the options that a user sets are honoured") {
  const Problem train = generate(800, 3, 1, circle(0.1));
  const Qfam usual = fit(train);
  CHECK(fit(train, {.vigilance = 0.96}).node_count() > fit(train, {.vigilance = 0.8}).node_count());
  CHECK(fit(train, {.vigilance = 0.3}).node_count() < usual.node_count());
  const Qfam three = fit(train, {.members = 3});
  CHECK(three.node(three.node_count() - 1).member == 2);
  const Qfam small = fit(train, {.max_nodes = 150});
  CHECK(small.node_count() <= 150);
  CHECK(accuracy(small, generate(500, 3, 2, circle())) > 0.85);

  const std::array row = {0.2, 0.24, 0.5};
  for (const Options& changed :
       {Options{{.seed = 2}}, Options{.choice = 5}, Options{.learning_rate = 0.5},
        Options{.q_rate = 0}, Options{.discount = 1}, Options{.choice_weight = 1},
        Options{.shuffle = false}}) {
    CHECK(chances(fit(train, changed), row) != chances(usual, row));
  }
  CHECK(chances(fit(train, usual.options()), row) == chances(usual, row));
}

TEST_CASE("class weights raise the recall of a rare class") {
  const Maker rare = [](std::span<double> x, Random& random) {
    return x[0] > 0.8 && random.uniform() < 0.25 ? 1 : 0;
  };
  const Problem test = generate(300, 2, 2, [](std::span<double> x, Random&) {
    x[0] = 0.8 + (x[0] / 5);
    return 1;
  });
  for (const Options& options : kBothPresets) {
    Qfam model = fit(generate(2000, 2, 1, rare), options);
    const double before = accuracy(model, test);
    model.set_class_weights({.balanced = true});
    CHECK(accuracy(reloaded(model), test) > before + 0.3);
    model.set_class_weights({.weights = {1, 0}});
    CHECK(accuracy(model, test) == 0);
  }
}

TEST_CASE("pruning keeps to its limits, and keeps every class") {
  Problem train = generate(1000, 2, 1, circle(0.1));
  train.labels[7] = 2;
  const Qfam model = fit(train);
  const Qfam fifth = model.pruned(0, model.node_count() / 5);
  CHECK(fifth.node_count() == model.node_count() / 5);
  CHECK(accuracy(fifth, generate(1000, 2, 2, circle())) > 0.92);
  CHECK(model.pruned(0.7, SIZE_MAX).node_count() < model.node_count() / 2);
  const Qfam least = reloaded(model.pruned(2, 0));
  REQUIRE(least.node_count() == 3);
  CHECK(least.node(0).label + least.node(1).label + least.node(2).label == 3);
}

TEST_CASE("after pruning a rare class still has honest probabilities") {
  const Maker rare = [](std::span<double> x, Random& random) {
    return random.uniform() < 0.3 * x[0] * x[0] * x[0] ? 1 : 0;
  };
  const Problem test = generate(2000, 3, 2, rare);
  for (const Options& options : {Options{}, Options{.global = Global::kNone}}) {
    const Qfam model = fit(generate(2000, 3, 1, rare), options);
    CHECK(log_loss(model.pruned(0, model.node_count() / 5), test) < 1.1 * log_loss(model, test));
  }
}

TEST_CASE("ten rows of a class in ten thousand are enough to find it") {
  const auto make = [](size_t one_in) -> Maker {
    return [one_in, made = size_t{0}](std::span<double> x, Random& random) mutable {
      const int label = made++ % one_in == 0 ? 1 : 0;
      for (size_t j = 0; j < x.size(); ++j) x[j] = random.normal() + (j < 2 ? 3 * label : 0);
      return label;
    };
  };
  double recall = 0;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const Qfam model = fit(generate(10'000, 5, seed, make(1000)));
    recall += accuracy(model, generate(300, 5, 9, make(1))) / 3;
    CHECK(accuracy(model, generate(3000, 5, 8, make(1000))) > 0.998);
  }

  CHECK(recall > 0.3);  // Knowing the distributions would give 0.69.
}

TEST_CASE("held-out rows keep few boxes where weak columns add up, and many where they do not") {
  const Maker additive = [](std::span<double> x, Random& random) {
    double score = 0;
    for (const double cell : x) score += (2 * cell) - 1;
    return random.uniform() * (1 + std::exp(-score)) < 1 ? 1 : 0;
  };
  const Problem train = generate(6000, 8, 1, additive);
  const Problem test = generate(3000, 8, 2, additive);
  const Qfam model = fit(train);
  const Qfam boxes = fit(train, {.global = Global::kNone});
  CHECK(boxes.committee().stage.empty());
  CHECK(model.node_count() < boxes.node_count() / 3);
  CHECK(log_loss(model, test) < log_loss(boxes, test));
  CHECK(to_bytes(fit(train, model.options()).committee()) == to_bytes(model.committee()));

  const Maker parity = [](std::span<double> x, Random&) {
    return ((x[0] < 0.5) != (x[1] < 0.5)) != (x[2] < 0.5) ? 1 : 0;
  };
  CHECK(fit(generate(6000, 8, 1, parity)).committee().report.size == 1);
}

TEST_CASE("the boxes see the hour of a date") {
  const Maker at_night = [](std::span<double> x, Random&) {
    x[0] = std::floor(x[0] * 24 * 700) * kDay / 24;
    const double hour = std::fmod(x[0], kDay) / kDay * 24;
    return (hour < 6 || hour >= 22) != (x[1] < 0.5) ? 1 : 0;
  };
  Problem train = generate(1500, 2, 1, at_night);
  train.inputs.kinds[0] = InputKind::kDate;
  const Problem test = generate(500, 2, 2, at_night);
  CHECK(accuracy(fit(train, {.global = Global::kNone}), test) > 0.95);
  CHECK(accuracy(fit(train, {.without = {"calendar"}}), test) < 0.7);
}

TEST_CASE("copies of rows do not make the vote overconfident") {
  const Problem train = generate(300, 6, 1, circle(0.25));
  std::vector<size_t> five_times = indices(5 * train.rows());
  for (size_t& row : five_times) row %= train.rows();
  CHECK(log_loss(fit(train.take(five_times)), generate(1000, 6, 2, circle(0.25))) < 0.72);
}

TEST_CASE("the paper preset refuses what it does not have") {
  Options options = kPaper;
  options.half_life = 100;
  CHECK_THROWS_WITH_AS(Qfam{options}, doctest::Contains("halfLife"), Error);
}

TEST_CASE("members trained elsewhere give the same model") {
  const Problem train = generate(600, 3, 1, circle(0.1));
  Notes notes;
  auto task = Qfam::fit(train.inputs, train.labels, {}, notes);
  Run run{.spreads = true};
  size_t parts = 0;
  for (task.begin(run); run.next; run.next.resume()) {
    Batch* batch = std::exchange(run.batch, nullptr);
    if (batch == nullptr) continue;
    const auto work = from_bytes<MemberTraining>(batch->work);
    for (; parts < batch->count; ++parts)
      batch->results.push_back(to_bytes(work.run(parts).finish()));
  }
  const Qfam model = task.result();
  CHECK(parts == model.options().members);
  CHECK(to_bytes(model) == to_bytes(fit(train)));
  CHECK(model.growth().back().rows == 600);
  CHECK(model.growth().back().nodes == model.node_count());
}

}  // namespace
}  // namespace granulearn::qfam
