// Loading a model and predicting with it.
#include <array>

#include "api/models.hpp"
#include "api/request.hpp"
#include "eval/decision.hpp"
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
  const Schema& schema = request.model().schema();
  Value::List features(schema.feature_count());
  Value::List columns;
  for (const std::vector<size_t>& group : schema.columns()) {
    columns.emplace_back(group[0]);
    for (const size_t j : group) {
      features[j] = object({{"name", schema.feature_name(j)},
                            {"type", kColumnTypes[static_cast<size_t>(schema.kinds()[j])]}});
    }
  }
  Value::List others;
  Value::List dormant;
  for (size_t s = 0; s < schema.sources().size(); ++s) {
    const Source& source = schema.sources()[s];
    if (source.flaw == Flaw::kNone) continue;
    (source.watched ? dormant : others).emplace_back(schema.source_names()[s]);
  }
  return object({{"features", std::move(features)},
                 {"columns", std::move(columns)},
                 {"others", std::move(others)},
                 {"dormant", std::move(dormant)},
                 {"isOpen", schema.takes_new_columns()},
                 {"target", schema.options().target.value_or("")},
                 {"classes", schema.classes()}});
}

Value categories(Request& request) {
  const Schema& schema = request.model().schema();
  const size_t j = request.integer("input");
  Value::List labels;
  for (size_t code = 0; code < schema.level_count(j); ++code) {
    Value label = schema.cell_value(j, static_cast<double>(code));
    if (!label.is_null()) labels.push_back(std::move(label));
  }
  return labels;
}

Value read_cell(Request& request) {
  return request.model().schema().read_cell(request.integer("input"), request["cell"]);
}

Value predict(Request& request) { return request.model().predict(request.inputs()).values; }

Value probabilities(Request& request) {
  return request.model().predict(request.inputs()).probabilities.release();
}

Value decide_call(Request& request) {
  const Model& model = request.model();
  const Predictions predicted = model.predict(request.inputs());
  const auto rule = DecisionRule::read(request["options"], model.schema().classes());
  return decide(predicted.probabilities, rule);
}

struct IntervalOptions {
  double coverage = 0.9;

  [[nodiscard]] Fields fields() {
    return {field("coverage", coverage, {.high = 1, .open_low = true, .open_high = true})};
  }
};

Value intervals(Request& request) {
  const double coverage = request.options<IntervalOptions>().coverage;
  return request.model_as<Regressor>().intervals(request.inputs(), coverage).release();
}

}  // namespace

Calls predict_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "predict", .call = predict},
      {.name = "readCell", .call = read_cell},
      {.name = "probabilities", .call = probabilities},
      {.name = "decide", .call = decide_call},
      {.name = "intervals", .call = intervals},
      {.name = "load", .call = load},
      {.name = "dispose", .call = dispose},
      {.name = "layout", .call = layout},
      {.name = "categories", .call = categories},
  });
  return kCalls;
}

}  // namespace granulearn::api
