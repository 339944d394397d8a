// What a plain save keeps, and corrections, which it must keep without their rows.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

#include "numeric/statistics.hpp"
#include "problems.hpp"

namespace granulearn::qfam {
namespace {

bool holds_number(const Bytes& bytes, double number) {
  return !std::ranges::search(bytes, std::bit_cast<std::array<std::uint8_t, 8>>(number)).empty();
}

/// How many rows are within 1% of both corners of a box, on every side that it has.
size_t rows_read_back(const Qfam& model, const Problem& problem) {
  std::vector<bool> found(problem.rows());
  for (size_t j = 0; j < model.node_count(); ++j) {
    const Node node = model.node(j);
    for (size_t i = 0; i < problem.rows(); ++i) {
      bool near = true;
      for (size_t k = 0; k < node.sides.size(); ++k) {
        const Side& side = node.sides[k];
        const double cell = problem.row(i)[k];
        near = near && (side.is_ignored() ||
                        (std::abs(cell - side.low) < 0.01 && std::abs(side.high - cell) < 0.01));
      }
      found[i] = found[i] || near;
    }
  }
  return static_cast<size_t>(std::ranges::count(found, true));
}

const Maker kBall = [](std::span<double> x, Random& random) {
  return (sum(x) > static_cast<double>(x.size()) / 2) != (random.below(10) == 0) ? 1 : 0;
};

TEST_CASE("no row can be read back from a published model") {
  Problem train = generate(300, 6, 1, kBall);
  train.labels[250] = 2;
  Qfam corrected = fit(train.take(indices(200)));
  for (size_t i = 200; i < train.rows(); ++i)
    corrected.correct(train.inputs.kinds, {train.row(i)}, train.labels[i]);
  for (const Qfam& model : {fit(train), streamed(train), corrected}) {
    const Bytes bytes = public_bytes(model);
    const Qfam loaded = from_bytes<Qfam>(bytes);
    for (size_t j = 0; j < loaded.node_count(); ++j) {
      CHECK((loaded.node(j).rewards >= 3 || loaded.node(j).label == 2));
    }
    CHECK(rows_read_back(loaded, train) == 0);
    const std::span cells(train.inputs.cells.data(), 6 * train.rows());
    CHECK(std::ranges::count_if(cells, [&](double cell) { return holds_number(bytes, cell); }) ==
          0);
    CHECK(public_bytes(loaded) == bytes);
  }
  // The same attempts succeed where rows are kept.
  CHECK(rows_read_back(fit(train, kPaper), train) > 100);
  CHECK(holds_number(to_bytes(streamed(train)), train.row(5)[0]));
}

TEST_CASE("a fit predicts bit for bit after a plain save") {
  const Problem test = generate(50, 6, 2, kBall);
  for (const Options& options : kBothPresets) {
    const Qfam model = fit(generate(300, 6, 1, kBall), options);
    const Qfam loaded = from_bytes<Qfam>(public_bytes(model));
    for (size_t i = 0; i < test.rows(); ++i)
      CHECK(chances(loaded, test.row(i)) == chances(model, test.row(i)));
  }
}

TEST_CASE("a stream goes on from a plain save") {
  const Problem train = generate(4000, 4, 1, circle(0.05));
  const Problem test = generate(4000, 4, 2, circle());
  Qfam straight = streamed(train.take(indices(2000)));
  Qfam loaded = from_bytes<Qfam>(public_bytes(straight));
  learn(straight, train, 2000);
  learn(loaded, train, 2000);
  CHECK(accuracy(loaded, test) > accuracy(straight, test) - 0.01);
}

TEST_CASE("a correction takes at once, for rows like it too, and harms no others") {
  const Problem test = generate(2000, 6, 2, kBall);
  const Problem others = generate(300, 6, 3, kBall);
  for (const Options& options : kBothPresets) {
    Qfam model = fit(generate(800, 6, 1, kBall), options);
    const double before = accuracy(model, test);
    std::vector<size_t> missed;
    for (size_t i = 0; i < others.rows() && missed.size() < 25; ++i) {
      if (predict(model, others.row(i)) == others.labels[i]) continue;
      missed.push_back(i);
      model.correct(others.inputs.kinds, {others.row(i)}, others.labels[i]);
    }
    Problem alike = others.take(missed);
    CHECK(accuracy(model, alike) == 1);
    CHECK(accuracy(model, test) > before - 0.01);
    for (size_t i = 0; i < alike.rows(); ++i) {
      for (double& cell : alike.inputs.cells.row(i)) cell += 0.005;
    }
    Qfam loaded = from_bytes<Qfam>(public_bytes(model));
    learn(loaded, test);
    CHECK(accuracy(loaded, alike) == 1);
    CHECK(loaded.explain({alike.row(0)}).corrected);
  }
}

TEST_CASE("a correction gives way to a later one, and to repeated evidence") {
  const Problem train = generate(500, 2, 1, strips(2));
  const std::array row = {0.1, 0.5};
  Qfam model = fit(train);
  for (const int label : {1, 2, 1}) {
    model.correct(train.inputs.kinds, {row}, label);
    CHECK(predict(model, row) == label);
  }
  CHECK(model.correction_count() == 1);
  for (int k = 0; k < 5; ++k) model.learn(train.inputs.kinds, {row}, 0);
  CHECK(model.correction_count() == 0);
}

/// An amount and a text such as "card purchase bakery 512 leeds". The merchant gives the class.
Problem transactions(size_t rows, std::uint64_t seed, std::span<const char* const> merchants) {
  static constexpr std::array kTowns = {"leeds", "york", "bath", "hull"};
  Strings texts;
  Problem problem = generate(rows, 2, seed, [&](std::span<double> x, Random& random) {
    const size_t merchant = random.below(merchants.size());
    x[1] = static_cast<double>(texts.size());
    texts.push_back(std::string("card purchase ") + merchants[merchant] + " " +
                    std::to_string(random.below(900)) + " " + kTowns[random.below(kTowns.size())]);
    return static_cast<int>(merchant % 3);
  });
  problem.inputs.kinds[1] = InputKind::kText;
  problem.inputs.texts = std::move(texts);
  return problem;
}

double share_given(const Qfam& model, const Problem& problem, std::optional<int> label = {}) {
  const Grid<double> out = model.probabilities(problem.inputs.cells, &problem.inputs.texts);
  size_t given = 0;
  for (size_t i = 0; i < problem.rows(); ++i) {
    given +=
        static_cast<int>(first_greatest(out.row(i))) == label.value_or(problem.labels[i]) ? 1 : 0;
  }
  return share_of(given, problem.rows());
}

TEST_CASE("correct one transaction, and that merchant's next ones are right") {
  static constexpr std::array kMerchants = {"bakery", "garage",  "cinema", "grocer",
                                            "petrol", "theatre", "butcher"};
  const std::span known(kMerchants);
  const Problem train = transactions(600, 1, known);
  for (const Qfam& start : {fit(train), streamed(train)}) {
    CHECK(share_given(start, transactions(200, 2, known)) > 0.99);
    for (const char* const& merchant : {kMerchants.back(), "zooplus"}) {
      for (const int label : {1, 3}) {
        Qfam model = start;
        const Problem own = transactions(30, 3, {&merchant, 1});
        model.correct(own.inputs.kinds, own.inputs.row(0), label);
        const Bytes bytes = public_bytes(model);
        CHECK(std::ranges::search(bytes, std::string_view("zooplus")).empty());
        for (const Qfam& each : {model, from_bytes<Qfam>(bytes)}) {
          CHECK(share_given(each, own, label) == 1);
          CHECK(share_given(each, transactions(200, 2, known.first(6))) > 0.98);
        }
      }
    }
  }
}

}  // namespace
}  // namespace granulearn::qfam
