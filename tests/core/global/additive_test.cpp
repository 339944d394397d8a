#include <doctest/doctest.h>

#include <cmath>
#include <string>

#include "base/error.hpp"
#include "global/effects.hpp"
#include "global/problems.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::global {
namespace {

using Cells = std::span<double>;

Sample transactions() {
  static constexpr std::array<std::array<const char*, 2>, 3> kMerchants = {
      {{"Petrolux", "加油站"}, {"Greengrocer", "Bakehouse"}, {"Railways", "Taxicab"}}};
  return sample_of(600, {InputKind::kText}, 1, [](Cells x, Strings& texts, Random& random) {
    const size_t kind = random.below(3);
    const std::string name = kMerchants[kind][random.below(2)];
    x[0] = text_cell(texts, "card " + name + " " + std::to_string(random.below(100'000)));
    return static_cast<double>(kind);
  });
}

Sample correlated() {
  return sample_of(1500, numbers(3), 2, [](Cells x, Strings&, Random& random) {
    x[1] = (x[0] + x[1]) / 2;
    return (4 * x[0] * x[1]) + (x[1] > 0.5 ? x[2] : 0) + (0.1 * random.normal());
  });
}

Bytes published(Additive model) {
  Archive archive(Archive::Keep::kPublic);
  archive(model);
  return archive.take();
}

TEST_CASE("words tell classes apart, also misspelt or written without spaces") {
  const Additive model = fitted(transactions(), {.classes = 3});
  CHECK(first_greatest(scores_of_text(model, "PETROLUX 587")) == 0);
  CHECK(first_greatest(scores_of_text(model, "北京加油站付款")) == 0);
  CHECK(first_greatest(scores_of_text(model, "greengrocers")) == 1);
  CHECK(first_greatest(scores_of_text(model, "card taxicap 1")) == 2);
}

TEST_CASE("the effects of words add up to their column's, and the merchant has most of it") {
  const Additive model = fitted(transactions(), {.classes = 3});
  Workspace workspace;
  const Grid<double> found = word_effects(model, model.words[0], "card Railways 12", workspace);
  REQUIRE(found.rows() == 3);
  const double whole = scores_of_text(model, "card Railways 12")[2] - scores_of_text(model, "")[2];
  CHECK(found(0, 2) + found(1, 2) + found(2, 2) == doctest::Approx(whole));
  CHECK(found(1, 2) > 0.7 * whole);
}

TEST_CASE("effects are the Shapley values of the score against the training rows") {
  const Sample sample = correlated();
  const Additive model = fitted(sample);
  REQUIRE(!model.pairs.empty());
  const Row row = sample.inputs.row(3);
  // The mean score with the columns in `chosen` taken from the row.
  const auto worth = [&](unsigned chosen) {
    std::vector<double> scores;
    for (size_t i = 0; i < sample.targets.size(); ++i) {
      std::vector<double> cells(3);
      for (size_t j = 0; j < 3; ++j)
        cells[j] = (chosen >> j & 1U) != 0 ? row[j] : sample.inputs.cells(i, j);
      scores.push_back(score_of(model, cells));
    }
    return mean(scores);
  };
  Workspace workspace;
  const Grid<double> found = effects(model, row, workspace);
  CHECK(model.intercept[0] + found(0, 0) + found(1, 0) + found(2, 0) == doctest::Approx(worth(7)));
  for (unsigned j = 0; j < 3; ++j) {
    double shapley = 0;
    for (unsigned others = 0; others < 8; ++others) {
      if ((others >> j & 1U) != 0) continue;
      shapley += (worth(others | 1U << j) - worth(others)) / (std::popcount(others) == 1 ? 6 : 3);
    }
    CHECK(std::abs(found(j, 0) - shapley) < 0.002);
  }
}

TEST_CASE("a saved model scores bit for bit, and damage never gets past the checks") {
  for (const size_t classes : {0, 3}) {
    const Sample sample = classes == 0 ? correlated() : transactions();
    const Additive model = fitted(sample, {.classes = classes});
    const Bytes bytes = published(model);
    const auto loaded = from_bytes<Additive>(bytes);
    CHECK(scores_of(loaded, sample.inputs.row(5)) == scores_of(model, sample.inputs.row(5)));
    CHECK(to_bytes(loaded) == bytes);

    Random random(3);
    size_t refused = 0;
    for (int trial = 0; trial < 200; ++trial) {
      Bytes damaged = bytes;
      damaged[random.below(trial % 2 == 0 ? 60 : bytes.size())] ^= 1U << random.below(8);
      try {
        const auto odd = from_bytes<Additive>(damaged);
        if (odd.fits(sample.inputs.kinds.size())) (void)scores_of(odd, sample.inputs.row(5));
      } catch (const Error&) {
        ++refused;
      }
    }
    CHECK(refused > 0);
  }
}

TEST_CASE("a new word is learned from one row, and published from its third") {
  Additive model = fitted(transactions(), {.classes = 3});
  model.grow_to_classes(4, -2);
  Strings texts;
  const std::vector<double> cells = {text_cell(texts, "zymurgy")};
  Workspace workspace;
  for (int taught = 1; taught <= 3; ++taught) {
    std::vector<double> gradient = scores_of_text(model, "zymurgy");
    softmax(gradient);
    for (double& share : gradient) share = -share;
    gradient[3] += 1;
    model.learn({cells, &texts}, gradient, 0.1, 0, workspace);
    CHECK(first_greatest(scores_of_text(model, "zymurgy")) == 3);
    const Bytes bytes = published(model);
    CHECK((std::string(bytes.begin(), bytes.end()).find("zymurgy") != std::string::npos) ==
          (taught == 3));
    CHECK((first_greatest(scores_of_text(from_bytes<Additive>(bytes), "zymurgy")) == 3) ==
          (taught == 3));
  }
}

TEST_CASE("a row that ends early has its last cells missing") {
  const Additive model = fitted(correlated());
  CHECK(score_of(model, {0.3}) == score_of(model, {0.3, kMissing, kMissing}));
}

TEST_CASE("a third class leaves the odds between the first two as they were") {
  Sample sample = correlated();
  for (double& target : sample.targets) target = target > 1.3 ? 1 : 0;
  Additive model = fitted(sample, {.classes = 2});
  const double odds = scores_of(model, sample.inputs.row(0))[0];
  model.grow_to_classes(3, -9);
  CHECK(scores_of(model, sample.inputs.row(0)) == std::vector<double>{0, odds, -9});
}

TEST_CASE("learning row by row turns a curve round") {
  const auto line = [](double slope) {
    return sample_of(2000, numbers(1), 4, [=](Cells x, Strings&, Random& random) {
      return (slope * x[0]) + (0.1 * random.normal());
    });
  };
  Additive model = fitted(line(2));
  const Sample later = line(-2);
  Workspace workspace;
  for (size_t i = 0; i < later.targets.size(); ++i) {
    const std::vector<double> error = {later.targets[i] - scores_of(model, later.inputs.row(i))[0]};
    model.learn(later.inputs.row(i), error, 1, 0.1, workspace);
  }
  CHECK(std::abs(score_of(model, {0.2}) + 0.4) < 0.15);
  CHECK(std::abs(score_of(model, {0.8}) + 1.6) < 0.15);
}

}  // namespace
}  // namespace granulearn::global
