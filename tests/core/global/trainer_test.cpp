#include <doctest/doctest.h>

#include <cmath>

#include "global/effects.hpp"
#include "global/problems.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::global {
namespace {

using Cells = std::span<double>;

double error_of(const Additive& model, const Sample& test) {
  double squares = 0;
  for (size_t i = 0; i < test.targets.size(); ++i) {
    squares += std::pow(scores_of(model, test.inputs.row(i))[0] - test.targets[i], 2);
  }
  return std::sqrt(squares / static_cast<double>(test.targets.size()));
}

Sample of_formula(size_t rows, size_t columns, double noise, double (*formula)(Cells)) {
  return sample_of(rows, numbers(columns), rows, [&](Cells x, Strings&, Random& random) {
    return formula(x) + (noise * random.normal());
  });
}

TEST_CASE("curves follow a wave, a step and a line through noise, and ignore a fourth column") {
  const auto formula = [](Cells x) { return std::sin(6 * x[0]) + (x[1] > 0.3 ? 1 : 0) + x[2]; };
  const Additive model = fitted(of_formula(3000, 4, 0.5, formula));
  CHECK(error_of(model, of_formula(500, 4, 0, formula)) < 0.13);
  CHECK(relevance(model, 4)[3] < 0.03);
}

TEST_CASE("a pair learns what no curves can") {
  const auto formula = [](Cells x) { return (x[0] > 0.5) == (x[2] > 0.5) ? 1.0 : -1.0; };
  const Sample train = of_formula(3000, 5, 0.3, formula);
  const Sample test = of_formula(500, 5, 0, formula);
  CHECK(error_of(fitted(train), test) < 0.35);
  CHECK(error_of(fitted(train, {.terms = {.pairs = false}}), test) > 0.95);
}

TEST_CASE("two real columns are found among 2,000") {
  const Sample sample = sample_of(
      300, numbers(2000), 1, [](Cells x, Strings&, Random&) { return x[7] + x[1500] > 1 ? 1 : 0; });
  const std::vector<double> found = relevance(fitted(sample, {.classes = 2}), 2000);
  const std::vector<size_t> order = descending_order_of(found);
  CHECK(order[0] + order[1] == 1507);
  CHECK(found[order[2]] < found[order[1]] / 4);
}

TEST_CASE("classes get the probabilities that drew them") {
  const auto truth = [](std::span<const double> x) {
    std::vector<double> scores = {0, (4 * x[0]) - 2, 2 - (4 * x[1])};
    softmax(scores);
    return scores;
  };
  const Sample sample = sample_of(6000, numbers(2), 2, [&](Cells x, Strings&, Random& random) {
    const double draw = random.uniform();
    return draw < truth(x)[0] ? 0 : (draw < truth(x)[0] + truth(x)[1] ? 1 : 2);
  });
  const Additive model = fitted(sample, {.classes = 3});
  for (size_t i = 0; i < 50; ++i) {
    std::vector<double> found = scores_of(model, sample.inputs.row(i));
    softmax(found);
    for (size_t k = 0; k < 3; ++k)
      CHECK(std::abs(found[k] - truth(sample.inputs.cells.row(i))[k]) < 0.08);
  }
}

TEST_CASE("ten rows of a class, three deviations out on two columns, are found among 10,000") {
  const auto draw = [](size_t rows, size_t positives, std::uint64_t seed) {
    size_t row = 0;
    return sample_of(rows, numbers(5), seed, [&](Cells x, Strings&, Random& random) {
      const double positive = row++ < positives ? 1 : 0;
      for (size_t j = 0; j < x.size(); ++j) x[j] = random.normal() + (j < 2 ? 3 * positive : 0);
      return positive;
    });
  };
  const Sample test = draw(500, 500, 0);
  std::vector<double> recalls;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const Additive model = fitted(draw(10'000, 10, seed), {.classes = 2});
    recalls.push_back(0);
    for (size_t i = 0; i < 500; ++i)
      recalls.back() += scores_of(model, test.inputs.row(i))[0] > 0 ? 0.002 : 0;
  }
  CHECK(mean(recalls) > 0.5);  // The best possible is 0.69.
}

TEST_CASE("the log link gives means of a multiplicative target") {
  const Sample sample = sample_of(5000, numbers(2), 3, [](Cells x, Strings&, Random& random) {
    return 1e6 * std::exp((2 * x[0]) - x[1]) * random.exponential();
  });
  const Additive model = fitted(sample, {.link = Link::kLog});
  CHECK(std::exp(score_of(model, {0.8, 0.3})) ==
        doctest::Approx(1e6 * std::exp(1.3)).epsilon(0.15));
}

TEST_CASE("under the log link, one huge target raises no mean beyond itself") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Sample sample = sample_of(2000, numbers(4), seed, [](Cells x, Strings&, Random& random) {
      return ((x[0] > 0.5) == (x[1] > 0.5) ? 3 : 1) * random.exponential();
    });
    sample.targets[0] = 1000;  // A held row, so that early stopping never sees its steps.
    const Additive model = fitted(sample, {.link = Link::kLog});
    CHECK(std::exp(scores_of(model, sample.inputs.row(0))[0]) < 1000);
  }
}

TEST_CASE("each of 20,000 categories has its own weight, and an unseen one has none") {
  size_t row = 0;
  const Sample sample =
      sample_of(120'000, {InputKind::kCategory}, 4, [&](Cells x, Strings&, Random&) {
        const size_t code = row++ / 6;
        x[0] = static_cast<double>(code);
        return static_cast<double>(code % 2);
      });
  const Additive model = fitted(sample, {.classes = 2});
  CHECK(score_of(model, {19'998}) < -1);
  CHECK(score_of(model, {19'999}) > 1);
  for (const double cell : {kUnseen, kMissing, 50'000.0})
    CHECK(score_of(model, {cell}) == model.intercept[0]);
}

TEST_CASE("a new label gets most of the effect of the words that it shares with known ones") {
  const std::vector<std::string> shops = {"Petrolux", "Corner Bakery", "City Metro", "Taxicab"};
  const Sample sample = sample_of(400, {InputKind::kCategory, InputKind::kText}, 1,
                                  [&](Cells cells, Strings& texts, Random&) {
                                    const auto code = static_cast<size_t>(cells[0] * 32);
                                    const std::string branch = std::to_string(code / 4);
                                    cells[0] = static_cast<double>(code);
                                    cells[1] = text_cell(texts, shops[code % 4] + " " + branch);
                                    return code % 2 == 1 ? 10.0 : 0.0;
                                  });
  Strings texts;
  const std::vector<double> cells = {32, text_cell(texts, "Corner Bakery 999")};
  CHECK(scores_of(fitted(sample), {cells, &texts})[0] > 7.5);  // From a mean of 5.
}

TEST_CASE("a date gives its hour and weekday, also beyond the training rows") {
  const auto busy = [](double date) {
    return (phase_of(Cycle::kDay, date) >= 0.5 ? 1.0 : 0) +
           (phase_of(Cycle::kWeek, date) * 7 >= 5 ? 2 : 0);
  };
  const Sample sample =
      sample_of(4000, {InputKind::kDate}, 5, [&](Cells x, Strings&, Random& random) {
        x[0] = std::floor(x[0] * 24 * 70) * kDay / 24;
        return busy(x[0]) + (0.2 * random.normal());
      });
  const Additive model = fitted(sample, {.terms = {.trends = false}});
  for (int hour = 0; hour < 168; ++hour) {
    const double date = (700 * kDay) + (hour * kDay / 24);
    CHECK(std::abs(score_of(model, {date}) - busy(date)) < 0.15);
  }
}

TEST_CASE("missing cells have an effect of their own") {
  const Sample sample = sample_of(1000, numbers(1), 6, [](Cells x, Strings&, Random& random) {
    if (random.uniform() < 0.2) x[0] = kMissing;
    return (std::isnan(x[0]) ? 5 : x[0]) + (0.1 * random.normal());
  });
  CHECK(score_of(fitted(sample), {kMissing}) == doctest::Approx(5).epsilon(0.02));
}

TEST_CASE("a fold's scores are its model's, and owe nothing to the targets of unseen rows") {
  Sample sample = of_formula(600, 3, 0.2, [](Cells x) { return 100 + (x[0] * x[1]); });
  std::vector<double> offsets(600, 100);
  for (size_t i = 0; i < 600; ++i) offsets[i] += sample.inputs.cells(i, 2);
  const auto fit = [&] {
    Trainer trainer;
    trainer.prepare({.inputs = &sample.inputs, .targets = sample.targets}).finish();
    const Grid<double> scores =
        trainer.fit_fold(every_fifth(600), offsets, every_fifth(600, 1)).finish();
    const Additive model = trainer.finish(false).finish();
    for (size_t i = 0; i < 600; i += 7) {
      CHECK(std::abs(scores_of(model, sample.inputs.row(i))[0] + offsets[i] - scores(i, 0)) < 0.01);
    }
    return scores;
  };
  const Grid<double> before = fit();
  std::swap(sample.targets[1], sample.targets[6]);
  CHECK(fit()(1, 0) == doctest::Approx(before(1, 0)).epsilon(1e-6));
}

TEST_CASE("under a link, the odds that a fold keeps stay those of its model") {
  for (const size_t classes : {0, 2, 3, 11}) {
    const Sample sample = sample_of(1500, numbers(3), classes, [&](Cells x, Strings&, Random& r) {
      const double level = ((x[0] * x[1]) + x[2] + (0.3 * r.uniform())) / 2.3;
      return std::floor(level * static_cast<double>(classes > 0 ? classes : 20));
    });
    Trainer trainer;
    trainer
        .prepare({.inputs = &sample.inputs,
                  .targets = sample.targets,
                  .classes = classes,
                  .link = Link::kLog})
        .finish();
    const Grid<double> scores = trainer.fit_fold(every_fifth(1500)).finish();
    const Additive model = trainer.finish(false).finish();
    for (size_t i = 0; i < 1500; i += 7) {
      const std::vector<double> own = scores_of(model, sample.inputs.row(i));
      // Classes are compared with the likeliest. What differs is the model's rounding.
      const size_t top = first_greatest(own);
      const double level = own.size() > 1 ? own[top] - scores(i, top) : 0;
      for (size_t k = 0; k < own.size(); ++k) CHECK(std::abs(own[k] - level - scores(i, k)) < 0.05);
    }
  }
}

TEST_CASE("odd tables give finite scores") {
  for (const size_t rows : {1, 2, 5, 40}) {
    for (const double size : {0.0, 1e-300, 1.0, 1e300}) {
      for (const size_t classes : {0, 1, 2, 7}) {
        const Sample sample = sample_of(rows, numbers(2), 7, [&](Cells x, Strings&, Random&) {
          const double target = classes == 0 ? x[0] * size : (x[0] > 0.5 && classes > 1 ? 1 : 0);
          x[0] *= size;
          x[1] = kMissing;
          return target;
        });
        const Additive model = from_bytes<Additive>(to_bytes(fitted(sample, {.classes = classes})));
        for (const double score : scores_of(model, sample.inputs.row(0)))
          CHECK(std::isfinite(score));
      }
    }
  }
}

}  // namespace
}  // namespace granulearn::global
