#include "model/global_view.hpp"

#include <doctest/doctest.h>

#include "global/trainer.hpp"
#include "model/model.hpp"
#include "support/sample_table.hpp"

namespace granulearn {
namespace {

Value view_of(const std::string& target, const std::string& ignored, TargetKind kind) {
  const Table table = table_of(sample_csv(2000, 1));
  Notes notes;
  const Schema schema =
      Schema::infer(table, {.target = target, .ignore = {ignored}}, kind, notes, Preset::kAuto);
  const Examples examples = examples_of(schema, table);
  global::Trainer trainer;
  trainer
      .prepare({.inputs = &examples.inputs,
                .targets = examples.targets,
                .classes = schema.classes().size()})
      .finish();
  trainer.fit_fold(Random(1).sample(2000, 400)).finish();
  const global::Additive stage = trainer.finish().finish();
  return describe_global({.stage = &stage, .typical = stage.intercept[0]}, schema);
}

double effect_of(const Value& step, size_t output = 0) {
  return step["effects"].as<Value::List>()[output].as<double>();
}

TEST_CASE("curves are in the target's units, by the user's names") {
  const Value view = view_of("cost", "grade", TargetKind::kNumber);
  const auto& curves = view["curves"].as<Value::List>();
  REQUIRE(curves.size() == 2);
  CHECK(curves[0]["column"] == Value("size"));
  // cost = size + 30 * site, where size is uniform up to 100.
  for (const Value& step : curves[0]["steps"].as<Value::List>()) {
    if (!step["upTo"].is_null())
      CHECK(std::abs(effect_of(step) - (step["upTo"].as<double>() - 50)) < 3);
  }
  for (const Value& step : curves[1]["steps"].as<Value::List>()) {
    CHECK(std::abs(effect_of(step) - (30 * (step["category"].text()[0] - 'q'))) < 2);
  }
}

TEST_CASE("for classes, effects are changes of probability") {
  const Value view = view_of("grade", "cost", TargetKind::kClass);
  const Value& largest = view["curves"].as<Value::List>()[0]["steps"].as<Value::List>().back();
  CHECK(largest["upTo"].is_null());
  CHECK(effect_of(largest, 0) > 0.2);  // "high"
  CHECK(effect_of(largest, 0) + effect_of(largest, 1) == doctest::Approx(0));
}

}  // namespace
}  // namespace granulearn
