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
      model.learn(kinds, std::array{label * 100.0}, label);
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
        for (int k = 0; k < 5; ++k) model.learn(train.inputs.kinds, novel[k], 2 + k);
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
        model.learn(train.inputs.kinds, row, 2 + static_cast<int>(input));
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

TEST_CASE("an endless noisy stream stays bounded, and keeps a rare class") {
  size_t made = 0;
  const Maker noisy = circle(0.2);
  const Problem train = generate(40'000, 2, 1, [&](std::span<double> x, Random& random) {
    if (++made > 5) return noisy(x, random);
    x[0] += 2;
    return 2;
  });
  for (Options options : kBothPresets) {
    CAPTURE(options.preset);
    options.members = 2;
    options.max_nodes = 600;
    Qfam model(options);
    learn(model, train, 0, 20'000);
    const size_t bytes = to_bytes(model).size();
    learn(model, train, 20'000);
    CHECK(to_bytes(model).size() < bytes * 1.1);
    CHECK(std::ranges::max(model.growth(), {}, &GrowthPoint::nodes).nodes <= 600);
    CHECK(predict(model, train.row(0)) == 2);
    CHECK(accuracy(model, generate(1000, 2, 2, circle())) > 0.85);
  }
}

}  // namespace
}  // namespace granulearn::qfam
