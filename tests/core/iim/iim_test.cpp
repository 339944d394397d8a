#include <doctest/doctest.h>

#include "iim/problems.hpp"
#include "support/errors.hpp"

namespace granulearn::iim {
namespace {

double stepped(Cells x) { return x[3] + (x[0] > 0.4 && x[1] < 0.6 && x[2] > 0.3 ? 4 : -1); }

size_t rule_count(const Iim& model) {
  size_t count = 0;
  for (const RuleSet& set : model.sets) count += set.size();
  return count;
}

TEST_CASE("QR recovers a quadratic with a cross term, and LR cannot") {
  const auto truth = [](Cells x) { return 3 - x[0] + (2 * x[1] * x[1]) + (4 * x[0] * x[2]); };
  const Problem train = generate(80, 3, truth, 0, 1);
  const Problem test = generate(200, 3, truth, 0, 2);
  for (const Preset preset : {Preset::kPaper, Preset::kAuto}) {
    CHECK(rmse(fit(train, variant(preset, Global::kQuadratic, Local::kNone)), test) < 1e-5);
    CHECK(rmse(fit(train, variant(preset, Global::kLinear, Local::kNone)), test) > 0.3);
  }
}

TEST_CASE("every kind of local model corrects a linear global model") {
  const auto truth = [](Cells x) { return x[0] + std::sin(7 * x[0]) * std::cos(3 * x[1]); };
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
    sum += train.targets[i] - model.predict(train.inputs.row(i));
    const auto [below, above] = model.fuzzy_reach(train.inputs.row(i));
    CHECK(std::min(below, above) > 0);
  }
  CHECK(std::abs(sum / 200) < 1e-5);
}

TEST_CASE("one row gives what a batch gives, and a reloaded model agrees") {
  const Problem train = generate(120, 5, friedman, 1, 1);
  const Problem test = generate(70, 5, friedman, 1, 2);
  for (const Options& options : variants(Global::kQuadratic)) {
    const Iim model = fit(train, options);
    const std::vector<double> batch = predictions(model, test);
    CHECK(predictions(from_bytes<Iim>(to_bytes(model)), test) == batch);
    for (size_t i = 0; i < batch.size(); ++i) CHECK(model.predict(test.inputs.row(i)) == batch[i]);
  }
}

TEST_CASE("the rules' and boxes' own scores, with nothing forced, add up to the local score") {
  const Problem train = generate(400, 5, stepped, 0.1, 1);
  const Problem test = generate(50, 5, stepped, 0.1, 2);
  for (const Options& options : {Options(), variant(Preset::kPaper, Global::kLinear, Local::kRbf),
                                 variant(Preset::kPaper, Global::kLinear, Local::kLinguistic)}) {
    const Iim model = fit(train, options);
    double largest = 0;
    for (size_t i = 0; i < 50; ++i) {
      double sum = 0;
      for (const Vote& vote : model.votes(test.inputs.row(i))) sum += vote.score;
      const double local = model.scores(test.inputs.row(i)).local;
      CHECK(std::abs(sum - local) < 1e-5);
      largest = std::max(largest, std::abs(local));
    }
    CHECK(largest > 0.1);
  }
}

TEST_CASE("boxes find a plateau over three columns, and the report says what rules bought") {
  const Problem train = generate(1200, 6, stepped, 0.1, 1);
  const Problem test = generate(3000, 6, stepped, 0.1, 2);
  const Iim model = fit(train);
  // Sharp fuzzy rules do nearly as well here, so boxes are compared with curves and pairs alone.
  CHECK(rmse(fit(train, without({"rules"})), test) <
        0.75 * rmse(fit(train, without({"rules", "boxes"})), test));
  CHECK(model.report.error < 0.6 * model.report.global_error);
  CHECK(model.report.stop >= Report::Stop::kConverged);
  for (const Box& box : model.boxes.list()) CHECK(box.share * 900 >= kFewestRows);
}

TEST_CASE("options that are given are kept, and the resolved ones give the same model again") {
  const Problem train = generate(200, 5, friedman, 1, 1);
  Options options;
  options.contexts = 3;
  options.clusters = 5;
  const Iim model = fit(train, options);
  CHECK(rule_count(model) == 15);
  CHECK(model.contexts.size() == 3);

  const Iim grown = fit(train);
  CHECK(grown.options.grow == true);
  CHECK(to_bytes(fit(train, grown.options)) == to_bytes(grown));

  options = variant(Preset::kAuto, Global::kLinear, Local::kNone);
  options.ridge = 1e4;
  CHECK(rmse(fit(train, options), train) > 4);

  options = {};
  options.contexts = options.clusters = 32;
  CHECK(failure_of([&] { return fit(train, options); }).ends_with("1024 rules. The limit is 512."));
}

TEST_CASE("the defaults come near the noise on smooth, stepped and finely detailed targets") {
  const auto excess = [](size_t rows, size_t columns, const std::function<double(Cells)>& truth,
                         double noise) {
    return rmse(fit(generate(rows, columns, truth, noise, 1)),
                generate(2000, columns, truth, noise, 2)) /
           noise;
  };
  CHECK(excess(800, 60, friedman, 1) < 1.2);
  CHECK(excess(
            1500, 6, [](Cells x) { return (x[0] > 0.3 ? 3 : 0) + std::floor(4 * x[1]); }, 0.5) <
        1.2);
  CHECK(excess(
            6500, 8, [](Cells x) { return std::sin(15 * x[2]) * std::cos(11 * x[5]); }, 0.2) <
        1.15);
}

TEST_CASE("rules do no harm where the polynomial is all there is to learn") {
  const auto truth = [](Cells x) { return x[0] + x[1]; };
  const Problem test = generate(2000, 6, truth, 1, 99);
  for (const size_t rows : {20U, 60U, 300U, 2500U}) {
    const Problem train = generate(rows, 6, truth, 1, rows);
    const double alone =
        rmse(fit(train, variant(Preset::kAuto, Global::kQuadratic, Local::kNone)), test);
    CHECK(rmse(fit(train), test) < 1.04 * alone);
  }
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
      if (!model.fits(5)) continue;
      CHECK(std::isfinite(model.predict(train.inputs.row(0))));
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > 100);
}

}  // namespace
}  // namespace granulearn::iim
