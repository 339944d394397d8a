#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <numeric>

#include "base/error.hpp"
#include "problems.hpp"

namespace granulearn::qfam {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

/// Calls everything, and says whether all that came back made sense.
bool is_sound(const Qfam& model, std::span<const double> row) {
  const std::vector<double> out = chances(model, row);
  bool sound = std::abs(std::accumulate(out.begin(), out.end(), 0.0) - 1) < 1e-9;
  for (const Vote& vote : model.explain({row}).votes) {
    sound = sound && vote.share >= 0;
    for (const Side& side : model.node(vote.node).sides) sound = sound && side.low <= side.high;
  }
  return sound;
}

TEST_CASE("any small table of awkward values gives a sound model") {
  const std::array numbers = {kMissing, 0.0,  1.0,   -1.0,      5e-324,
                              1e-310,   1e-9, 1e308, -kLargest, kLargest};
  const std::array codes = {kMissing, kUnseen, 0.0, 1.0, 2.0, 4095.0};
  Random random(1);
  for (std::uint64_t round = 0; round < 120; ++round) {
    CAPTURE(round);
    const size_t columns = random.below(5);
    const size_t categories = random.below(columns + 1);
    const size_t classes = 1 + random.below(3);
    size_t variety = 1 + random.below(10);
    const Maker make = [&](std::span<double> x, Random& draw) {
      for (size_t j = 0; j < columns; ++j) {
        const size_t k = draw.below(variety) + round + j;
        x[j] = j < categories ? codes[k % codes.size()] : numbers[k % numbers.size()];
      }
      return static_cast<int>(draw.below(classes));
    };
    Problem train = generate(1 + random.below(round % 2 == 0 ? 4 : 40), columns, round, make);
    variety = 10;
    Problem more = generate(25, columns, ~round, make);
    std::fill_n(train.inputs.kinds.begin(), categories, InputKind::kCategory);
    more.inputs.kinds = train.inputs.kinds;
    for (Options options : kBothPresets) {
      options.members = 2;
      for (Qfam model : {fit(train, options), streamed(train, options)}) {
        CHECK(is_sound(reloaded(model), more.row(0)));
        learn(model, more);
        CHECK(is_sound(model, train.row(0)));
        CHECK(chances(reloaded(model), more.row(1)) == chances(model, more.row(1)));
      }
    }
  }
}

TEST_CASE("an outlier leaves the other rows their resolution") {
  for (const size_t rows : {60, 600}) {
    for (const double outlier : {1e6, -1e308}) {
      Problem train = generate(rows, 2, 1, strips(4));
      train.inputs.cells(5, 0) = outlier;
      CHECK(accuracy(fit(train), generate(500, 2, 2, strips(4))) > 0.87);
    }
  }
}

TEST_CASE("the units of a column do not matter") {
  const auto scaled = [](double factor, double offset) -> Maker {
    return [=](std::span<double> x, Random& random) {
      const int label = circle()(x, random);
      x[0] = ((x[0] - 0.5) * factor * 2) + offset;
      return label;
    };
  };
  for (const Options& options : kBothPresets) {
    for (const Maker& make : {scaled(1e-300, 0), scaled(kLargest / 2, 0), scaled(1e4, 1.7e12)}) {
      CHECK(accuracy(fit(generate(800, 2, 1, make), options), generate(500, 2, 2, make)) > 0.92);
    }
  }
}

TEST_CASE("two rows are told apart") {
  const Problem train =
      generate(2, 3, 1, [label = 0](std::span<double>, Random&) mutable { return label++; });
  for (const Options& options : kBothPresets) CHECK(accuracy(fit(train, options), train) == 1);
}

TEST_CASE("identical rows with different labels give the labels' shares, and few boxes") {
  const Maker make = [](std::span<double> x, Random& random) {
    x[0] = std::round(x[0]);
    return random.uniform() < 0.25 + (x[0] / 2) ? 1 : 0;
  };
  const Qfam model = fit(generate(2000, 1, 1, make), {.members = 5});
  CHECK(model.node_count() <= 5 * 4);
  CHECK(std::abs(chances(model, std::array{0.0})[1] - 0.25) < 0.06);
  CHECK(std::abs(chances(model, std::array{1.0})[1] - 0.75) < 0.06);
}

TEST_CASE("more columns than rows") {
  const Maker make = [](std::span<double> x, Random& random) {
    const auto label = static_cast<int>(random.below(2));
    for (size_t j = 0; j < 40; ++j) x[j] += label * 0.5;
    return label;
  };
  CHECK(accuracy(fit(generate(40, 600, 1, make)), generate(100, 600, 2, make)) > 0.95);
}

TEST_CASE("two real columns are found among thousands") {
  const Maker make = [](std::span<double> x, Random&) { return x[7] + x[1900] > 1 ? 1 : 0; };
  CHECK(accuracy(fit(generate(300, 3000, 1, make)), generate(200, 3000, 2, make)) > 0.9);
}

TEST_CASE("categories with all but equal class rates give places within bounds") {
  Problem train = generate(3003, 1, 1, [made = 0](std::span<double> x, Random&) mutable {
    const int row = made++;
    x[0] = row < 1000 ? 0 : (row < 2001 ? 1 : 2);
    return row % 1001 == 10 || row % 1001 == 11 ? 1 : 0;
  });
  train.inputs.kinds[0] = InputKind::kCategory;
  const TrainingSet set{.inputs = train.inputs, .labels = train.labels, .class_rows = {2997, 6}};
  const Layout layout = lay_out(set, plan_of({}), 1).finish();
  REQUIRE(layout.rates[0].label >= 0);
  CHECK(std::abs(layout.unlearned_shift(set, 0, 10)) <= 1);
  CHECK(chances(fit(train), train.row(0))[1] < 0.02);
}

TEST_CASE("tens of thousands of categories are no cliff") {
  const Maker make = [made = 0](std::span<double> x, Random&) mutable {
    x[0] = made++ % 12'000;
    return static_cast<int>(Random(static_cast<std::uint64_t>(x[0])).below(2));
  };
  Problem train = generate(60'000, 2, 1, make);
  train.inputs.kinds[0] = InputKind::kCategory;
  CHECK(accuracy(fit(train), generate(12'000, 2, 2, make)) > 0.99);
}

TEST_CASE("a thousand classes") {
  const Maker make = [](std::span<double> x, Random& random) {
    const size_t label = random.below(1000);
    Random centre(label);
    for (double& cell : x) cell = centre.uniform() + (cell / 20);
    return static_cast<int>(label);
  };
  CHECK(accuracy(fit(generate(5000, 6, 1, make)), generate(300, 6, 2, make)) > 0.97);
}

TEST_CASE("a damaged model is refused, or works") {
  Problem train = generate(30, 3, 1, [](std::span<double> x, Random&) {
    x[1] = std::floor(x[1] * 4);
    if (x[2] < 0.2) x[2] = kMissing;
    return x[0] < 0.5 ? 0 : 1;
  });
  train.inputs.kinds[1] = InputKind::kCategory;
  Random random(1);
  size_t refused = 0;
  for (Options options : kBothPresets) {
    options.members = 1;
    Qfam original = fit(train, options);
    learn(original, train, 0, 3);
    const Bytes bytes = to_bytes(original);
    for (size_t at = 0; at < bytes.size(); at += 1 + random.below(4)) {
      CAPTURE(at);
      Bytes damaged = bytes;
      damaged[at] ^= random.below(2) == 0 ? 0xFFU : 1U << random.below(8);
      try {
        Qfam model = from_bytes<Qfam>(damaged);
        CHECK(is_sound(model, train.row(0)));
        learn(model, train, 0, at % 32 == 0 ? 30 : 2);
        learn(model, train, 0, at % 32 == 0 ? 30 : 0);
        CHECK(is_sound(model.pruned(0.1, 5), train.row(1)));
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  CHECK(refused > 200);
}

}  // namespace
}  // namespace granulearn::qfam
