// Loading a model and predicting with it.
#include <array>

#include "api/models.hpp"
#include "api/request.hpp"
#include "base/random.hpp"
#include "model/model_file.hpp"
#include "model/recipe.hpp"

namespace granulearn::api {
namespace {

Value load(Request& request) {
  std::unique_ptr<Model> model = load_model(request["bytes"].as<Bytes>());
  const std::string_view kind = kind_name(model->kind());
  return object({{"kind", kind}, {"model", keep_model(std::move(model))}});
}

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

Value predict(Request& request) { return request.model().predict(request.inputs()).values; }

Value probabilities(Request& request) {
  return request.model().predict(request.inputs()).probabilities.release();
}

struct IntervalOptions {
  double coverage = 0.9;

  [[nodiscard]] Fields fields() {
    return {field("coverage", coverage, {.high = 1, .open_low = true, .open_high = true})};
  }
};

Value intervals(Request& request) {
  const iim::Iim& learner = request.model_as<Regressor>().learner();
  const double margin = learner.margin(request.options<IntervalOptions>().coverage);
  Value::Numbers out;
  for (const double prediction : learner.predict(request.inputs().cells)) {
    for (const double bound : {prediction - margin, prediction + margin}) out.push_back(bound);
  }
  return out;
}

}  // namespace

Calls predict_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "predict", .call = predict},
      {.name = "readCell", .call = read_cell},
      {.name = "probabilities", .call = probabilities},
      {.name = "intervals", .call = intervals},
      {.name = "load", .call = load},
      {.name = "dispose", .call = dispose},
      {.name = "layout", .call = layout},
      {.name = "categories", .call = categories},
  });
  return kCalls;
}

}  // namespace granulearn::api
