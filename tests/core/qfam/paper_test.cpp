#include <doctest/doctest.h>

#include <cmath>

#include "problems.hpp"
#include "support/plain_qfam.hpp"

namespace granulearn::qfam {
namespace {

/// Cells are multiples of 1 / `steps`, a power of two, so the plain sums are exact and ties are
/// ties on both sides. The first two rows fix the range at [0, 1].
Problem on_grid(size_t rows, size_t columns, double steps, std::uint64_t seed) {
  Problem problem = generate(rows, columns, seed, [&](std::span<double> x, Random& random) {
    for (double& cell : x) cell = std::round(cell * steps) / steps;
    return random.uniform() < 0.15 ? static_cast<int>(random.below(3)) : (x[0] > x.back() ? 1 : 0);
  });
  std::ranges::fill(problem.inputs.cells.row(0), 0);
  std::ranges::fill(problem.inputs.cells.row(1), 1);
  return problem;
}

void check_against_plain(const Problem& train, const Problem& test, PlainQfam::Parameters p,
                         double tolerance) {
  PlainQfam plain(p);
  for (size_t i = 0; i < train.rows(); ++i) plain.learn(train.row(i), train.labels[i]);
  const Qfam model =
      fit(train, {kPaper, p.rho, p.alpha, p.beta, p.xi, p.gamma, p.lambda, {}, {}, false});
  REQUIRE(model.node_count() == plain.nodes().size());
  const std::vector<double> q = plain.normalized_q();
  const size_t columns = train.inputs.kinds.size();
  double worst = 0;
  size_t disagreements = 0;
  for (size_t j = 0; j < model.node_count(); ++j) {
    const Node node = model.node(j);
    const std::vector<double>& w = plain.nodes()[j].w;
    disagreements += node.label == plain.nodes()[j].label ? 0 : 1;
    worst = std::max(worst, std::abs(node.q - q[j]));
    for (size_t i = 0; i < columns; ++i) {
      worst = std::max({worst, std::abs(node.sides[i].low - w[i]),
                        std::abs(node.sides[i].high - (1 - w[columns + i]))});
    }
  }
  for (size_t i = 0; i < test.rows(); ++i) {
    disagreements += predict(model, test.row(i)) == plain.predict(test.row(i)) ? 0 : 1;
  }
  CHECK(worst < tolerance);
  CHECK(disagreements == 0);
}

TEST_CASE("the fast search learns and predicts what the paper's equations do") {
  Random random(1);
  for (std::uint64_t round = 0; round < 40; ++round) {
    CAPTURE(round);
    const size_t columns = 1 + random.below(round % 4 == 0 ? 70 : 8);
    const double steps = std::array{1.0, 8.0, 1024.0, 0x1p20}[random.below(4)];
    const PlainQfam::Parameters parameters{
        .rho = std::array{0.0, 0.5, 0.75, 0.9, 1.0}[random.below(5)],
        .alpha = std::array{1e-6, 0.001, 2.0}[random.below(3)],
        .xi = random.uniform(),
        .gamma = random.uniform(),
        .lambda = std::array{0.5, 0.95, 1.0}[random.below(3)]};
    check_against_plain(on_grid(400, columns, steps, round), on_grid(100, columns, steps, ~round),
                        parameters, 1e-7);
  }
}

TEST_CASE("slow learning follows Eq. 8") {
  for (const double beta : {0.1, 0.5, 0.8}) {
    check_against_plain(on_grid(300, 4, 0x1p20, 3), on_grid(100, 4, 0x1p20, 4),
                        {.rho = 0.7, .beta = beta}, 1e-5);
  }
}

TEST_CASE("Q-learning does not change which boxes are learned") {  // Section 5.1.2
  const Problem train = generate(2000, 2, 1, circle(0.1));
  Options unrated = kPaper;
  unrated.q_rate = 0;
  const Qfam a = fit(train, kPaper);
  const Qfam b = fit(train, unrated);
  REQUIRE(a.node_count() == b.node_count());
  for (size_t j = 0; j < a.node_count(); ++j) {
    CHECK(a.node(j).sides[0].low == b.node(j).sides[0].low);
    CHECK(b.node(j).q == 0);
  }
}

TEST_CASE("the circle in the square gives the figures of Tables 1 to 3") {
  const Problem test = generate(4000, 2, 9, circle());
  const Qfam clean = fit(generate(100'000, 2, 1, circle()), kPaper);
  CHECK(clean.node_count() == doctest::Approx(380).epsilon(0.1));
  CHECK(accuracy(clean, test) > 0.965);

  const Problem train = generate(100'000, 2, 2, circle(0.1));
  Options plain_artmap = kPaper;
  plain_artmap.choice_weight = 1;
  CHECK(std::abs(accuracy(fit(train, plain_artmap), test) - 0.8) < 0.04);
  const Qfam noisy = fit(train, kPaper);
  CHECK(accuracy(noisy, test) > 0.94);
  // Most of its boxes are there for wrong labels.
  CHECK(accuracy(noisy.pruned(0, noisy.node_count() / 5), test) >= accuracy(noisy, test));
}

TEST_CASE("boxes are reported in the user's units") {
  const Problem train{{{InputKind::kNumber, InputKind::kCategory},
                       [] {
                         Grid<double> cells(4, 2);
                         std::ranges::copy(std::array{10.25, 0., 12.7, 0., 99.1, 2., 1e3, 1.},
                                           cells.data());
                         return cells;
                       }()},
                      {0, 0, 1, 1}};
  Options options = kPaper;
  options.shuffle = false;
  const Qfam model = fit(train, options);
  REQUIRE(model.node_count() == 3);
  CHECK(model.node(0).sides[0].low == 10.25);
  CHECK(model.node(0).sides[0].high == 12.7);
  CHECK(model.node(0).rewards == 2);
  CHECK(model.node(1).sides[0].low == 99.1);
  CHECK(model.node(1).sides[1].levels == std::vector{2});
}

TEST_CASE("several networks, each with its own order, outvote one") {
  const Problem train = generate(1000, 2, 1, circle(0.1));
  const Problem test = generate(2000, 2, 2, circle());
  Options options = kPaper;
  options.members = 9;
  const Qfam committee = fit(train, options);
  CHECK(committee.node(committee.node_count() - 1).member == 8);
  CHECK(accuracy(committee, test) > accuracy(fit(train, kPaper), test));
}

TEST_CASE("a stream, or a fit that goes on learning, ends with the boxes of one fit") {
  const Problem train = on_grid(1500, 3, 1024, 5);
  Options options = kPaper;
  options.shuffle = false;
  const Qfam whole = fit(train, options);
  Qfam continued = fit(train.take(indices(100)), options);
  learn(continued, train, 100);
  for (const Qfam& model : {continued, streamed(train, options)}) {
    REQUIRE(model.node_count() == whole.node_count());
    for (size_t j = 0; j < whole.node_count(); ++j) {
      CHECK(model.node(j).sides[2].high == whole.node(j).sides[2].high);
      CHECK(model.node(j).q == whole.node(j).q);
    }
  }
}

}  // namespace
}  // namespace granulearn::qfam
