#include <doctest/doctest.h>

#include <cmath>

#include "problems.hpp"

namespace granulearn::qfam {
namespace {

Problem by_class(const Problem& problem) {
  std::vector<size_t> order = indices(problem.rows());
  std::ranges::stable_sort(order, {}, [&](size_t i) { return problem.labels[i]; });
  return problem.take(order);
}

/// The ways in which a model can come to be past its youth.
std::vector<Qfam> grown_models(const Problem& problem, const Options& options) {
  const Qfam fitted = fit(problem, options);
  return {streamed(problem, options), fitted, fitted.pruned(0, fitted.node_count() / 2)};
}

TEST_CASE("a stream answers from its first row") {
  for (const Options& options : kBothPresets) {
    Qfam model = reloaded(Qfam(options));
    CHECK(model.node_count() == 0);
    const std::array<InputKind, 1> kinds{};
    for (int label = 0; label < 6; ++label) {
      model.learn(kinds, {std::array{label * 100.0}}, label);
      for (int k = 0; k <= label; ++k) CHECK(predict(model, std::array{k * 100.0}) == k);
    }
  }
}

TEST_CASE("a stream ends near a fit, even one class after another") {
  const Problem train = generate(2500, 5, 1, circle(0.05));
  const Problem test = generate(1000, 5, 2, circle());
  const double fitted = accuracy(fit(train), test);
  CHECK(accuracy(streamed(train), test) > fitted - 0.02);
  CHECK(accuracy(streamed(by_class(train)), test) > fitted - 0.04);
  Qfam continued = fit(train.take(indices(20)));
  learn(continued, train, 20);
  CHECK(accuracy(continued, test) > fitted - 0.02);
}

TEST_CASE("saving and loading in the middle of a stream changes nothing") {
  const Problem train = by_class(generate(700, 3, 1, strips(4)));
  for (const Options& options : kBothPresets) {
    for (const Qfam& start : {Qfam(options), fit(train.take(indices(200)), options)}) {
      Qfam straight = start;
      learn(straight, train);
      Qfam broken = start;
      for (size_t from = 0; from < train.rows(); from += 1 + (from / 2)) {
        broken = reloaded(broken);
        learn(broken, train, from, from + 1 + (from / 2));
      }
      CHECK(to_bytes(broken) == to_bytes(straight));
    }
  }
}

TEST_CASE("far-out values and new categories are learned, not clipped") {
  const Maker make = [](std::span<double> x, Random&) {
    x[1] = std::floor(x[1] * 3);
    return x[0] < 0.5 ? 0 : 1;
  };
  Problem train = generate(600, 2, 1, make);
  train.inputs.kinds[1] = InputKind::kCategory;
  const std::vector<std::array<double, 2>> novel = {
      {50, 0}, {5000, 0}, {-1e9, 0}, {0.2, 7}, {0.2, 8}};
  for (const Options& options : kBothPresets) {
    for (Qfam& model : grown_models(train, options)) {
      for (int repeat = 0; repeat < 30; ++repeat) {
        for (int k = 0; k < 5; ++k) model.learn(train.inputs.kinds, {novel[k]}, 2 + k);
      }
      for (int k = 0; k < 5; ++k) CHECK(predict(model, novel[k]) == 2 + k);
      CHECK(accuracy(model, generate(300, 2, 2, make)) > 0.9);
    }
  }
}

TEST_CASE("one far-out row is enough to be known again") {
  const Problem train = generate(600, 2, 1, circle());
  for (const Options& options : kBothPresets) {
    for (Qfam& model : grown_models(train, options)) {
      for (size_t input = 0; input < 2; ++input) {
        std::vector<double> row(2, 0.25);
        row[input] = 1000;
        model.learn(train.inputs.kinds, {row}, 2 + static_cast<int>(input));
        CHECK(predict(model, row) == 2 + input);
      }
    }
  }
}

TEST_CASE("a new class is learned though it differs only in a column that never mattered") {
  const Maker old_classes = [](std::span<double> x, Random&) {
    if (x[3] > 0.4) x[3] += 0.4;
    return x[0] < 0.5 ? 0 : 1;
  };
  const Maker new_class = [](std::span<double> x, Random&) {
    x[3] = 0.55 + (x[3] / 10);
    return 2;
  };
  for (Qfam& model : grown_models(generate(1000, 6, 1, old_classes), {})) {
    learn(model, generate(300, 6, 2, new_class));
    CHECK(accuracy(model, generate(300, 6, 3, new_class)) > 0.9);
    CHECK(accuracy(model, generate(300, 6, 4, old_classes)) > 0.9);
  }
}

TEST_CASE("an input that was always missing can turn out to be of any kind") {
  size_t made = 0;
  Problem train = generate(400, 2, 1, [&](std::span<double> x, Random&) {
    const int label = x[1] < 0.5 ? 0 : 1;
    x[1] = ++made <= 150 ? kMissing : label;
    return label;
  });
  train.inputs.kinds[1] = InputKind::kCategory;
  const std::vector<size_t> later = {300, 301, 302, 303, 304, 305, 306, 307};
  Problem guessed = train;
  guessed.inputs.kinds[1] = InputKind::kDate;
  for (const Options& options : kBothPresets) {
    Qfam model(options);
    learn(model, guessed, 0, 120);
    learn(model, train, 120);
    CHECK(to_bytes(model) == to_bytes(streamed(train, options)));
    Qfam fitted = fit(guessed.take(indices(150)), options);
    learn(fitted, train, 150);
    for (const Qfam& each : {model, fitted}) {
      CHECK(each.node(each.node_count() - 1).sides[1].levels.size() == 1);
      if (options.preset == Preset::kAuto) CHECK(accuracy(each, train.take(later)) == 1);
    }
  }
}

Maker half_plane(bool reversed) {
  return [=](std::span<double> x, Random&) { return (x[0] + x[1] > 1) != reversed ? 1 : 0; };
}

/// The share of rows that were predicted right just before they were learned.
double follow(Qfam& model, const Problem& problem) {
  size_t right = 0;
  for (size_t i = 0; i < problem.rows(); ++i) {
    right += predict(model, problem.row(i)) == problem.labels[i] ? 1 : 0;
    learn(model, problem, i, i + 1);
  }
  return share_of(right, problem.rows());
}

TEST_CASE("a reversed rule is followed within 500 rows, noticed, and followed back") {
  const Problem before = generate(6000, 4, 1, half_plane(false));
  for (Qfam model : {streamed(before), fit(before)}) {
    CHECK(model.record().changes.empty());
    for (const bool reversed : {true, false}) {
      const double start = model.growth().back().rows;
      learn(model, generate(500, 4, 2, half_plane(reversed)));
      const Problem test = generate(500, 4, 3, half_plane(reversed));
      CHECK(accuracy(model, test) > 0.9);
      CHECK(accuracy(from_bytes<Qfam>(public_bytes(model)), test) > 0.9);
      REQUIRE(model.record().changes.size() == (reversed ? 1 : 2));
      CHECK(std::abs(model.record().changes.back() - start) < 20);
      learn(model, generate(1500, 4, 4, half_plane(reversed)));
      CHECK(model.record().accuracy > 0.93);
    }
  }
}

TEST_CASE("a slow change is followed") {
  const Problem turning =
      generate(12'000, 3, 1, [angle = 0.0](std::span<double> x, Random&) mutable {
        angle += std::numbers::pi / 12'000;
        return ((x[0] - 0.5) * std::cos(angle)) + ((x[1] - 0.5) * std::sin(angle)) > 0 ? 1 : 0;
      });
  Qfam model = streamed(turning.take(indices(10)));
  CHECK(follow(model, turning) > 0.92);
}

TEST_CASE("a steady noisy stream notices no change, and loses nothing to its short memories") {
  const Problem train = generate(5000, 3, 1, circle(0.2));
  const Problem test = generate(2000, 3, 2, circle());
  const Qfam model = streamed(train);
  CHECK(model.record().changes.empty());
  CHECK(accuracy(model, test) >
        accuracy(streamed(train, {.without = {"shortMemory"}}), test) - 0.01);
}

TEST_CASE("a half-life says how fast to forget") {
  const auto after_reversal = [](double half_life) {
    Qfam model = streamed(generate(2000, 2, 1, half_plane(false)), {.half_life = half_life});
    learn(model, generate(500, 2, 2, half_plane(true)));
    return accuracy(model, generate(500, 2, 3, half_plane(true)));
  };
  CHECK(after_reversal(100) > 0.85);
  CHECK(after_reversal(1e6) < after_reversal(100) - 0.1);
}

TEST_CASE("bad rows and a new class cost a fit nothing") {
  const Maker blobs = [](std::span<double> x, Random& random) {
    const size_t label = random.below(8);
    Random centre(label);
    for (double& cell : x) cell = centre.uniform() + (random.normal() / 5);
    return static_cast<int>(label);
  };
  const Problem test = generate(2000, 6, 2, blobs);
  const Qfam fitted = fit(generate(3000, 6, 1, blobs));
  const Maker bad = [](std::span<double> x, Random& random) {
    std::ranges::fill(x, -999'999);
    return static_cast<int>(random.below(8));
  };
  const Maker late = [](std::span<double> x, Random& random) {
    for (double& cell : x) cell = 1.2 + (random.normal() / 5);
    return 8;
  };
  for (const Problem& lesson :
       {generate(20, 6, 3, bad), generate(60, 6, 3, late), generate(2000, 6, 3, blobs)}) {
    Qfam model = fitted;
    learn(model, lesson);
    CHECK(accuracy(model, test) > accuracy(fitted, test) - 0.005);
    if (lesson.rows() == 60) CHECK(accuracy(model, generate(200, 6, 4, late)) > 0.9);
  }
}

TEST_CASE("the limit of a pruned model holds as it learns") {
  const Problem train = generate(1500, 4, 1, circle(0.2));
  Qfam model = fit(train).pruned(0, 300);
  model.limit_nodes(300);
  learn(model, generate(5000, 4, 2, circle(0.2)));
  CHECK(std::ranges::max(model.growth(), {}, &GrowthPoint::rows).nodes <= 300);
  CHECK(accuracy(model, generate(1000, 4, 3, circle())) > 0.85);
}

TEST_CASE("a row may be wider than those before it") {
  const Maker by_last = [](std::span<double> x, Random&) { return x.back() < 0.5 ? 0 : 1; };
  const Problem narrow = generate(300, 2, 1, [](std::span<double>, Random& random) {
    return static_cast<int>(random.below(2));
  });
  for (Qfam model : {streamed(narrow), fit(narrow)}) {
    learn(model, generate(400, 3, 2, by_last));
    CHECK(accuracy(reloaded(model), generate(300, 3, 3, by_last)) > 0.95);
  }
}

TEST_CASE("a renewal is due for the reasons given, and for no other") {
  const Signs steady{.rows = 1000, .era = 900, .since = 100, .sampled = 1000, .room = 12'000};
  const auto cause = [&](auto change) {
    Signs signs = steady;
    change(signs);
    return cause_of(signs);
  };
  CHECK(cause_of(steady) == Cause::kNone);
  CHECK(cause([](Signs& s) { s.fresh = 100; }) == Cause::kGrowth);
  CHECK(cause([](Signs& s) { s.new_column = true; }) == Cause::kMisfit);
  CHECK(cause([](Signs& s) { s.changed = true; }) == Cause::kChange);
  CHECK(cause([](Signs& s) { s.half_life = 100; }) == Cause::kGrowth);
  // A fit whose rows are gone is not given up for far-out rows, however large it was.
  CHECK(cause([](Signs& s) { s.unkept = s.far_rows = 5000; }) == Cause::kNone);
  CHECK(cause([](Signs& s) {
          s = {.rows = 75'000, .era = 50'000, .sampled = 12'000, .room = 12'000, .unkept = 50'000};
        }) == Cause::kRival);
}

TEST_CASE("an endless noisy stream stays bounded, and keeps a rare class") {
  size_t made = 0;
  const Maker noisy = circle(0.2);
  const Problem train = generate(30'000, 2, 1, [&](std::span<double> x, Random& random) {
    if (++made > 5) return noisy(x, random);
    x[0] += 2;
    return 2;
  });
  for (Options options : kBothPresets) {
    CAPTURE(options.preset);
    options.members = 2;
    options.max_nodes = 600;
    Qfam model(options);
    learn(model, train, 0, 15'000);
    const size_t bytes =
        to_bytes(model).size();  // A renewal that is under way holds as much again.
    learn(model, train, 15'000);
    CHECK(to_bytes(model).size() < bytes * 2);
    CHECK(std::ranges::max(model.growth(), {}, &GrowthPoint::nodes).nodes <= 600);
    CHECK(predict(model, train.row(0)) == 2);
    CHECK(accuracy(model, generate(1000, 2, 2, circle())) > 0.85);
  }
}

}  // namespace
}  // namespace granulearn::qfam
