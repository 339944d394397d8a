#include <doctest/doctest.h>

#include "iim/problems.hpp"
#include "support/errors.hpp"

namespace granulearn::iim {
namespace {

size_t rule_count(const Iim& model) {
  size_t count = 0;
  for (const RuleSet& set : model.learned().sets) count += set.size();
  return count;
}

double covered(const Iim& model, const Problem& test, double coverage) {
  const std::vector<double> predictions = model.predict(test.inputs.cells);
  size_t inside = 0;
  for (size_t i = 0; i < predictions.size(); ++i) {
    if (std::abs(predictions[i] - test.targets[i]) <= model.margin(coverage)) ++inside;
  }
  return share_of(inside, predictions.size());
}

TEST_CASE("QR recovers a quadratic with a cross term, and LR cannot") {
  const auto truth = [](Row x) { return 3 - x[0] + (2 * x[1] * x[1]) + (4 * x[0] * x[2]); };
  const Problem train = generate(80, 3, truth, 0, 1);
  const Problem test = generate(200, 3, truth, 0, 2);
  for (const Preset preset : {Preset::kPaper, Preset::kAuto}) {
    CHECK(rmse(fit(train, variant(preset, Global::kQuadratic, Local::kNone)), test) < 1e-5);
    CHECK(rmse(fit(train, variant(preset, Global::kLinear, Local::kNone)), test) > 0.3);
  }
}

TEST_CASE("every kind of local model corrects a linear global model") {
  const auto truth = [](Row x) { return x[0] + std::sin(7 * x[0]) * std::cos(3 * x[1]); };
  const Problem train = generate(300, 2, truth, 0.05, 1);
  const Problem test = generate(500, 2, truth, 0.05, 2);
  const double alone =
      rmse(fit(train, variant(Preset::kPaper, Global::kLinear, Local::kNone)), test);
  for (const Options& options : variants(Global::kLinear)) {
    if (options.local == Local::kNone) continue;
    CHECK(rmse(fit(train, options), test) <
          (options.local == Local::kLinguistic ? 0.7 : 0.4) * alone);
  }
}

TEST_CASE(
    "the linguistic model's bias makes the mean error 0, and its bounds lie around its mode") {
  const Problem train = generate(200, 5, friedman, 1, 1);
  const Iim model = fit(train, variant(Preset::kPaper, Global::kNone, Local::kLinguistic));
  CHECK(rule_count(model) == 36);
  double sum = 0;
  for (size_t i = 0; i < 200; ++i) {
    sum += train.targets[i] - model.predict_one(train.inputs.cells.row(i));
    const auto [below, above] = model.fuzzy_reach(train.inputs.cells.row(i));
    CHECK(std::min(below, above) > 0);
  }
  CHECK(std::abs(sum / 200) < 1e-5);
}

TEST_CASE("one row gives what a batch gives, its parts add up, and a reloaded model agrees") {
  const Problem train = generate(120, 5, friedman, 1, 1);
  const Problem test = generate(70, 5, friedman, 1, 2);
  for (const Options& options : variants(Global::kQuadratic)) {
    const Iim model = fit(train, options);
    const std::vector<double> batch = model.predict(test.inputs.cells);
    CHECK(from_bytes<Iim>(to_bytes(model)).predict(test.inputs.cells) == batch);
    for (size_t i = 0; i < batch.size(); ++i) {
      const Row row = test.inputs.cells.row(i);
      CHECK(model.predict_one(row) == batch[i]);
      double sum = model.components(row).global;
      for (const Vote& vote : model.votes(row)) sum += vote.contribution;
      CHECK(sum == doctest::Approx(batch[i]).epsilon(1e-12));
    }
  }
}

TEST_CASE("options that are given are kept, and the resolved ones give the same model again") {
  const Problem train = generate(200, 5, friedman, 1, 1);
  Options options;
  options.contexts = 3;
  options.clusters = 5;
  const Iim model = fit(train, options);
  CHECK(rule_count(model) == 15);
  CHECK(model.learned().contexts.size() == 3);

  const Iim grown = fit(train);
  CHECK(grown.learned().options.grow == true);
  CHECK(to_bytes(fit(train, grown.learned().options)) == to_bytes(grown));

  options = variant(Preset::kAuto, Global::kLinear, Local::kNone);
  options.ridge = 1e4;
  CHECK(rmse(fit(train, options), train) > 4);

  options = {};
  options.contexts = options.clusters = 32;
  CHECK(failure_of([&] { return fit(train, options); }).ends_with("1024 rules. The limit is 512."));
}

TEST_CASE("the defaults come near the noise on smooth, stepped and finely detailed targets") {
  const auto excess = [](size_t rows, size_t columns, const std::function<double(Row)>& truth,
                         double noise) {
    return rmse(fit(generate(rows, columns, truth, noise, 1)),
                generate(2000, columns, truth, noise, 2)) /
           noise;
  };
  CHECK(excess(800, 60, friedman, 1) < 1.2);
  CHECK(excess(
            1500, 6, [](Row x) { return (x[0] > 0.3 ? 3 : 0) + std::floor(4 * x[1]); }, 0.5) < 1.2);
  CHECK(
      excess(6500, 8, [](Row x) { return std::sin(15 * x[2]) * std::cos(11 * x[5]); }, 0.2) < 1.15);
}

TEST_CASE("rules do no harm where the polynomial is all there is to learn") {
  const auto truth = [](Row x) { return x[0] + x[1]; };
  const Problem test = generate(2000, 6, truth, 1, 99);
  for (const size_t rows : {20U, 60U, 300U, 2500U}) {
    const Problem train = generate(rows, 6, truth, 1, rows);
    const double alone =
        rmse(fit(train, variant(Preset::kAuto, Global::kQuadratic, Local::kNone)), test);
    CHECK(rmse(fit(train), test) < 1.04 * alone);
  }
}

TEST_CASE("intervals cover the share that they promise") {
  const Problem train = generate(2500, 5, friedman, 1, 1);
  const Problem test = generate(4000, 5, friedman, 1, 2);
  for (const Options& options :
       {Options(), variant(Preset::kPaper, Global::kLinear, Local::kLinguistic)}) {
    const Iim model = fit(train, options);
    for (const double coverage : {0.5, 0.9, 0.99})
      CHECK(std::abs(covered(model, test, coverage) - coverage) < 0.04);
  }
}

TEST_CASE("intervals stay honest with more columns than rows, and unbounded with too few rows") {
  const auto truth = [](Row x) { return x[0]; };
  const Problem test = generate(300, 150, truth, 1, 99);
  double sum = 0;
  for (size_t seed = 0; seed < 8; ++seed)
    sum += covered(fit(generate(30, 150, truth, 1, seed)), test, 0.9);
  CHECK(sum / 8 > 0.85);

  const Iim tiny = fit(generate(5, 1, truth, 1, 1));
  CHECK(std::isfinite(tiny.margin(0.8)));
  CHECK(std::isinf(tiny.margin(0.9)));
}

TEST_CASE("a saved model with any byte changed is refused, or predicts without a fault") {
  const Problem train = generate(40, 5, friedman, 1, 1);
  const Bytes bytes = to_bytes(fit(train, variant(Preset::kPaper, Global::kLinear, Local::kAnfn)));
  size_t refused = 0;
  for (size_t at = 0; at < bytes.size(); ++at) {
    Bytes changed = bytes;
    changed[at] ^= 0x7FU;
    try {
      const Iim model = from_bytes<Iim>(changed);
      // Which columns exist is for the schema's owner to check.
      if (std::ranges::any_of(model.learned().features,
                              [](const Feature& f) { return f.column >= 5; }))
        continue;
      CHECK(std::isfinite(model.predict_one(train.inputs.cells.row(0))));
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > 100);
}

}  // namespace
}  // namespace granulearn::iim
