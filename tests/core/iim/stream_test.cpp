#include "iim/stream/stream.hpp"

#include <doctest/doctest.h>

#include "iim/problems.hpp"

namespace granulearn::iim {
namespace {

struct Learner {
  Iim model;
  Stream stream;

  /// The mean absolute error of the rows from `from` on, each predicted before it is learned.
  double learn(const Problem& problem, size_t from = SIZE_MAX) {
    double sum = 0;
    for (size_t i = 0; i < problem.targets.size(); ++i) {
      const Row row = problem.inputs.row(i);
      if (i >= from) sum += std::abs(model.predict(row) - problem.targets[i]);
      stream.learn(model, problem.inputs.kinds, row, problem.targets[i]);
    }
    return sum / static_cast<double>(problem.targets.size() - from);
  }
  void persist(Archive& archive) { archive(model, stream); }
};

Learner fitted(const Problem& problem, const Options& options = {}) {
  Learner learner{fit(problem, options),
                  Stream(options, static_cast<double>(problem.targets.size()))};
  learner.stream.remember(problem.inputs, problem.targets);
  return learner;
}

Learner published(Learner learner) {
  Archive archive(Archive::Keep::kPublic);
  archive(learner);
  return from_bytes<Learner>(archive.take());
}

double wave(Cells x) { return (3 * std::sin(6 * x[0])) + (4 * x[1] * x[2]); }

TEST_CASE("a steady stream ends near a fit, notices no change, and keeps its intervals honest") {
  const Problem rows = generate(2000, 4, wave, 0.5, 1);
  const Problem test = generate(3000, 4, wave, 0.5, 2);
  Learner learner;
  learner.learn(rows);
  CHECK(rmse(learner.model, test) < 1.05 * rmse(fit(rows), test));
  CHECK(std::abs(covered(learner.model, test) - 0.9) < 0.05);
  CHECK(learner.stream.recent().changes.empty());
  CHECK(learner.stream.recent().error == doctest::Approx(0.4).epsilon(0.06));
}

TEST_CASE("a sudden change is followed, and reported where it began") {
  for (const auto& after : std::vector<std::function<double(Cells)>>{
           [](Cells x) { return -wave(x); }, [](Cells x) { return wave(x) + 9; },
           [](Cells x) { return 5 * std::cos(7 * x[3]); }}) {
    Learner learner = fitted(generate(3000, 4, wave, 0.3, 1));
    CHECK(learner.learn(generate(500, 4, after, 0.3, 2), 350) < 0.36);
    CHECK(covered(learner.model, generate(1000, 4, after, 0.3, 3)) > 0.8);
    REQUIRE(learner.stream.recent().changes.size() == 1);
    CHECK(std::abs(learner.stream.recent().changes[0] - 3000) < 10);
  }
}

TEST_CASE("a slope that turns slowly is tracked") {
  double turn = 0;
  const auto drifting = [&](Cells x) { return wave(x) + ((turn += 0.003) * x[3]); };
  Learner learner = fitted(generate(1000, 4, wave, 0.3, 1));
  CHECK(learner.learn(generate(1500, 4, drifting, 0.3, 2), 750) < 0.33);
}

TEST_CASE("twenty wild rows cost nothing") {
  const Problem test = generate(2000, 4, wave, 0.3, 9);
  Learner learner = fitted(generate(1000, 4, wave, 0.3, 1));
  const double before = rmse(learner.model, test);
  learner.learn(generate(20, 4, [](Cells) { return -999999; }, 0, 2));
  CHECK(rmse(learner.model, test) < 1.02 * before);
  learner.learn(generate(600, 4, wave, 0.3, 3));
  CHECK(rmse(learner.model, test) < 1.05 * before);
}

TEST_CASE("rows from elsewhere do not cost what a fit knew, even once its rows are gone") {
  const auto shifted = [](size_t rows, double by, std::uint64_t seed) {
    Problem problem = generate(rows, 4, [](Cells) { return 0; }, 0.3, seed);
    for (size_t i = 0; i < rows; ++i) {
      problem.inputs.cells(i, 0) += by;
      problem.targets[i] += wave(problem.inputs.cells.row(i)) * (by > 0 ? -1 : 1);
    }
    return problem;
  };
  const Learner start = fitted(shifted(1000, 0, 1));
  for (Learner learner : {start, published(start)}) {
    learner.learn(shifted(1200, 1.5, 2));
    CHECK(rmse(learner.model, shifted(1000, 0, 3)) < 0.5);
    CHECK(rmse(learner.model, shifted(1000, 1.5, 4)) < 0.45);
  }
}

TEST_CASE("a stream goes on exactly from a file that was saved at any row") {
  const Problem rows = generate(150, 3, wave, 0.3, 1);
  Learner straight;
  Learner resumed;
  straight.learn(rows);
  for (size_t i = 0; i < 150; ++i) {
    resumed.stream.learn(resumed.model, rows.inputs.kinds, rows.inputs.row(i), rows.targets[i]);
    if (i % 7 == 0) resumed = from_bytes<Learner>(to_bytes(resumed));
    REQUIRE(resumed.stream.fits(resumed.model, rows.inputs.kinds));
  }
  CHECK(to_bytes(resumed) == to_bytes(straight));
}

TEST_CASE("a half-life bounds the memory, and a published stream holds none of its cells") {
  Options options = variant(Preset::kAuto, Global::kQuadratic, Local::kNone);
  options.half_life = 100;
  Learner learner{.stream = Stream(options)};
  const Problem rows = generate(2000, 3, wave, 0.3, 1);
  learner.learn(rows);
  CHECK(learner.model.report.rows == 144);
  const Bytes open = to_bytes(published(learner));
  const Bytes whole = to_bytes(learner);
  size_t kept = 0;
  for (size_t i = 0; i < 2000; ++i) {
    const Bytes cell = to_bytes(rows.inputs.cells(i, 0));
    REQUIRE(std::ranges::search(open, cell).empty());
    kept += std::ranges::search(whole, cell).empty() ? 0 : 1;
  }
  CHECK((kept >= 144 && kept < 170));
}

}  // namespace
}  // namespace granulearn::iim
