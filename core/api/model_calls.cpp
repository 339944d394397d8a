// Making, teaching and saving a model of either kind.
#include <array>

#include "api/models.hpp"
#include "api/request.hpp"
#include "model/model_file.hpp"
#include "model/recipe.hpp"

namespace granulearn::api {
namespace {

Value describe(Request& request) { return describe_options(Recipe(request.kind()).fields()); }

Task<Value> fit(Request& request) {
  Recipe recipe(request.kind());
  read_options(request["options"], recipe.fields());
  const Table table = request.table();
  co_await Progress{0};
  std::unique_ptr<Model> model = co_await recipe.fit(table);
  model->prepend_notes(request.notes());
  co_return object({{"model", keep_model(std::move(model))}});
}

Value create(Request& request) {
  Recipe recipe(request.kind());
  read_options(request["options"], recipe.fields());
  return object({{"model", keep_model(recipe.create())}});
}

template <class Kind>
void learn_in_copy(Kind& model, const Table& table) {
  Kind copy = model;
  copy.learn(table);
  model = std::move(copy);
}

Value learn(Request& request) {
  // Rows are checked before anything changes, so only memory can fail halfway. A batch large enough
  // for that learns into a copy; for a few rows the copy would cost more than the learning.
  constexpr size_t kLargeBatch = 4096;
  const Table table = request.table();
  const size_t revision = request.model().schema().revision();
  if (table.rows < kLargeBatch) {
    request.model().learn(table);
  } else if (request.model().kind() == ModelKind::kQfam) {
    learn_in_copy(request.model_as<Classifier>(), table);
  } else {
    learn_in_copy(request.model_as<Regressor>(), table);
  }
  return object({{"reshaped", request.model().schema().revision() != revision}});
}

Value save(Request& request) { return save_model(request.model(), request.options<SaveOptions>()); }

Value options(Request& request) { return request.model().options(); }

Value global_stage(Request& request) {
  return describe_global(request.model().global_part(), request.model().schema());
}

Value notes(Request& request) { return to_value(request.model().notes()); }

}  // namespace

Calls model_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "describeOptions", .call = describe},
      {.name = "fit", .start = fit},
      {.name = "create", .call = create},
      {.name = "learn", .call = learn},
      {.name = "save", .call = save},
      {.name = "options", .call = options},
      {.name = "globalStage", .call = global_stage},
      {.name = "notes", .call = notes},
  });
  return kCalls;
}

}  // namespace granulearn::api
