#include <array>

#include "api/models.hpp"
#include "api/request.hpp"
#include "eval/inspection.hpp"
#include "eval/tuning.hpp"
#include "eval/validation.hpp"

namespace granulearn::api {
namespace {

Value evaluate_call(Request& request) { return evaluate(request.model(), request.table()); }

Value importance_call(Request& request) {
  return importance(request.model(), request.table(), request.options<ImportanceOptions>());
}

Value dependence_call(Request& request) {
  return partial_dependence(request.model(), request.table(), request["column"].text(),
                            request.options<DependenceOptions>());
}

Task<Value> validate_call(Request& request) {
  const Table table = request.table();
  co_return co_await validate(request.model(), table);
}

Task<Value> cross_validate_call(Request& request) {
  Recipe recipe(request.kind());
  ValidationOptions options;
  read_options(request["options"], recipe.fields() + options.fields());
  Table table = request.table();
  return cross_validate(std::move(table), std::move(recipe), std::move(options), request.notes());
}

Task<Value> tune_call(Request& request) {
  Recipe recipe(request.kind());
  TuneOptions options;
  read_options(request["options"], recipe.fields() + options.fields(recipe.target_kind()));
  Tuning tuning = co_await tune(request.table(), recipe, options, request["options"]);
  tuning.model->prepend_notes(request.notes());
  tuning.report.at("model") = keep_model(std::move(tuning.model));
  co_return std::move(tuning.report);
}

}  // namespace

Calls eval_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "evaluate", .call = evaluate_call},
      {.name = "importance", .call = importance_call},
      {.name = "partialDependence", .call = dependence_call},
      {.name = "validate", .start = validate_call},
      {.name = "crossValidate", .start = cross_validate_call},
      {.name = "tune", .start = tune_call},
  });
  return kCalls;
}

}  // namespace granulearn::api
