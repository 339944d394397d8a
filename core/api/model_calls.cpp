// What every model can do.
#include <array>

#include "api/models.hpp"
#include "api/request.hpp"
#include "base/random.hpp"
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

Value load(Request& request) {
  std::unique_ptr<Model> model = load_model(request["bytes"].as<Bytes>());
  const std::string_view kind = kind_name(model->kind());
  return object({{"kind", kind}, {"model", keep_model(std::move(model))}});
}

Value save(Request& request) { return save_model(request.model(), request.options<SaveOptions>()); }

Value dispose(Request& request) {
  drop_model(request.integer("model"));
  return {};
}

Value layout(Request& request) {
  static constexpr auto kTypes = std::to_array<std::string_view>({"number", "category", "date"});
  const Schema& schema = request.model().schema();
  Value inputs = list_of(indices(schema.feature_count()), [&](size_t j) {
    return object({{"name", schema.feature_name(j)},
                   {"type", kTypes[static_cast<size_t>(schema.kinds()[j])]}});
  });
  return object({{"inputs", std::move(inputs)},
                 {"target", schema.options().target.value_or("")},
                 {"classes", schema.classes()}});
}

Value categories(Request& request) {
  const Schema& schema = request.model().schema();
  const size_t j = request.integer("input");
  return list_of(indices(schema.level_count(j)),
                 [&](size_t code) { return schema.cell_value(j, static_cast<double>(code)); });
}

Value read_cell(Request& request) {
  return request.model().schema().read_cell(request.integer("input"), request["cell"]);
}

Value options(Request& request) { return request.model().options(); }

Value notes(Request& request) { return to_value(request.model().notes()); }

Value predict(Request& request) { return request.model().predict(request.inputs()).values; }

Value explain(Request& request) { return request.model().explain(request.inputs().row(0)); }

}  // namespace

Calls model_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "predict", .call = predict},
      {.name = "readCell", .call = read_cell},
      {.name = "explain", .call = explain},
      {.name = "describeOptions", .call = describe},
      {.name = "fit", .start = fit},
      {.name = "load", .call = load},
      {.name = "save", .call = save},
      {.name = "dispose", .call = dispose},
      {.name = "layout", .call = layout},
      {.name = "categories", .call = categories},
      {.name = "options", .call = options},
      {.name = "notes", .call = notes},
  });
  return kCalls;
}

}  // namespace granulearn::api
