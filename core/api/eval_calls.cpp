// Scores, validation and tuning.
#include <array>

#include "api/eval_values.hpp"
#include "api/models.hpp"
#include "api/request.hpp"
#include "api/table_value.hpp"
#include "base/error.hpp"
#include "base/random.hpp"
#include "eval/data_check.hpp"
#include "eval/inspection/dependence.hpp"
#include "eval/tuning.hpp"

namespace granulearn::api {
namespace {

bool classifies(const Model& model) { return model.kind() == ModelKind::kQfam; }

Value evaluate_call(Request& request) {
  return value_of(evaluate(request.model(), request.table()));
}

Value importance_call(Request& request) {
  const Model& model = request.model();
  ImportanceOptions options;
  read_options(request["options"], options.fields(classifies(model)));
  const Table table = request.table();
  const Schema& schema = model.schema();
  return value_of(
      importances_of(model, schema.inputs(table), schema.targets(table), options).finish());
}

Value dependence_call(Request& request) {
  const Model& model = request.model();
  const auto options = request.options<DependenceOptions>();
  return list_of(partial_dependence(model, request.inputs(), request["column"].text(), options),
                 [&](const DependencePoint& point) {
                   return object({{"value", point.value},
                                  classifies(model) ? Entry{"probabilities", list_of(point.means)}
                                                    : Entry{"prediction", point.means[0]}});
                 });
}

Value score_decision_call(Request& request) {
  const auto& classes = request["classes"].as<Value::List>();
  const auto& actual = request["actual"].as<Value::Numbers>();
  const auto& probabilities = request["probabilities"].as<Value::Numbers>();
  const DecisionRule rule = DecisionRule::read(request["options"], classes);
  if (probabilities.size() / classes.size() != actual.size()) {
    fail(Code::kInvalidData, {"The report's predictions need a probability for each class."});
  }
  std::vector<double> scores(actual.size());
  for (size_t i = 0; i < scores.size(); ++i) {
    scores[i] = probabilities[(i * classes.size()) + rule.label];
  }
  const OperatingPoint point = operating_point(scores, actual, rule);
  Value out = value_of(point);
  out.at("cost") = rule.costs ? point.cost(*rule.costs) : Value();
  out.at("baselineCost") = rule.costs ? point.baseline_cost(*rule.costs) : Value();
  return out;
}

Task<Value> reported(Task<Validation> validation) {
  Validation report = co_await std::move(validation);
  co_return value_of(std::move(report));
}

/// Not a coroutine: it is done with the model before anything can dispose of it.
Task<Value> validate_call(Request& request) {
  read_options(request["options"], {});
  const Model& model = request.model();
  const Table table = request.table();
  if (request["training"].is_null()) return reported(validate(model, table, nullptr));
  Notes unused;
  const Table training = table_from_value(request.take("training"), &model.schema(), unused);
  return reported(validate(model, table, &training));
}

Task<Value> cross_validate_call(Request& request) {
  Recipe recipe(request.kind());
  ValidationOptions options;
  read_options(request["options"], recipe.fields() + options.fields());
  Table table = request.table();
  return reported(
      cross_validate(std::move(table), std::move(recipe), std::move(options), request.notes()));
}

Task<Value> check_data_call(Request& request) {
  Recipe recipe(request.kind());
  read_options(request["options"], recipe.fields());
  const Table table = request.table();
  const DataCheck check = co_await check_data(table, recipe);
  co_return object({{"orderBy", check.time_column ? *check.time_column : Value()},
                    {"groupBy", check.group_column ? *check.group_column : Value()},
                    {"copies", check.copies.count},
                    {"leaks", list_of(check.leaks)},
                    {"notes", to_value(check.notes)}});
}

Task<Value> tune_call(Request& request) {
  Recipe recipe(request.kind());
  TuneOptions options;
  read_options(request["options"], recipe.fields() + options.fields(recipe.target_kind()));
  Tuning tuning = co_await tune(request.table(), recipe, options, request["options"]);
  tuning.model->prepend_notes(request.notes());
  const auto trial = [&](size_t i) {
    return object({{"options", tuning.settings[i]}, {"score", tuning.scores[i]}});
  };
  Value out =
      object({{"options", tuning.settings[tuning.best]},
              {"trials", list_of(indices(tuning.scores.size()), trial)},
              {"score", value_of(tuning.validation.metrics[static_cast<size_t>(options.metric)])}});
  out.at("validation") = value_of(std::move(tuning.validation));
  out.at("model") = keep_model(std::move(tuning.model));
  co_return out;
}

}  // namespace

Calls eval_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "evaluate", .call = evaluate_call},
      {.name = "importance", .call = importance_call},
      {.name = "partialDependence", .call = dependence_call},
      {.name = "scoreDecision", .call = score_decision_call},
      {.name = "validate", .start = validate_call},
      {.name = "crossValidate", .start = cross_validate_call},
      {.name = "checkData", .start = check_data_call},
      {.name = "tune", .start = tune_call},
  });
  return kCalls;
}

}  // namespace granulearn::api
