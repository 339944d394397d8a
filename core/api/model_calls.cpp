// Making, teaching and saving a model of either kind.
#include <array>

#include "api/models.hpp"
#include "api/request.hpp"
#include "base/random.hpp"
#include "data/schema/column_notes.hpp"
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

struct InputsOptions {
  SchemaOptions schema;
  LearnerOptions learner;
  std::optional<TargetKind> kind;

  [[nodiscard]] Fields fields() {
    static constexpr auto kKinds = std::to_array<std::string_view>({"class", "number"});
    return schema.fields() + learner.fields() + Fields{choice("kind", kind, kKinds)};
  }
};

/// What a fit would make of each column.
Value inputs_for(Request& request) {
  const auto options = request.options<InputsOptions>();
  const Table table = request.table();
  const std::optional<std::string>& name = options.schema.target;
  const size_t target = name ? table.find(*name, "target") : table.columns.size() - 1;
  Notes unused;
  const Schema schema = Schema::infer(table, options.schema,
                                      options.kind.value_or(suited_kind(table.columns.at(target))),
                                      unused, options.learner.preset);
  const std::vector<std::vector<size_t>> used = schema.columns();
  auto next = used.begin();
  return list_of(indices(table.columns.size()), [&](size_t j) {
    const Flaw flaw = schema.sources()[j].flaw;
    Value column = object({{"name", table.columns[j].name}, {"used", flaw == Flaw::kNone}});
    if (flaw == Flaw::kNone) {
      column.at("type") = kColumnTypes[static_cast<size_t>(schema.kinds()[next++->front()])];
    } else {
      column.at("reason") = j == target ? "target" : reason_of(flaw);
    }
    return column;
  });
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
      {.name = "inputsFor", .call = inputs_for},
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
