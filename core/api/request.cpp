#include "api/request.hpp"

#include "api/models.hpp"
#include "api/table_value.hpp"
#include "base/error.hpp"
#include "model/recipe.hpp"

namespace granulearn::api {

ModelKind Request::kind() const { return kind_named(arguments_["kind"].text()); }

Model& Request::model() const { return live_model(integer("model")); }

Table Request::table() {
  if (!arguments_["model"].is_null())
    return table_from_value(take("data"), &model().schema(), notes_);
  // Without a model to read the rows, the call's options may say how to.
  ReadOptions reading;
  const Fields fields = cell_fields(reading);
  Value given;
  for (const Field& field : fields) {
    const Value& option = arguments_["options"][field.name];
    if (option.is_null()) continue;
    given.at(field.name) = option;
    if (!arguments_["data"]["origin"].is<Bytes>()) continue;
    fail(Code::kInvalidOption,
         {"Option \"", field.name,
          "\" is for rows given in code, and a table has been read already."},
         {.option = field.name, .advice = "Give it to readTable."});
  }
  read_options(given, fields);
  return table_from_value(take("data"), nullptr, notes_, reading);
}

Inputs Request::inputs() { return model().schema().inputs(untyped_table(take("data"))); }

const Call& find_call(std::string_view name, bool in_steps) {
  for (const Calls calls : {predict_calls(), model_calls(), explain_calls(), job_calls(),
                            qfam_calls(), rule_calls(), iim_calls(), table_calls(), eval_calls()}) {
    for (const Call& call : calls) {
      if (call.name == name && (call.start != nullptr) == in_steps) return call;
    }
  }
  fail(Code::kInternal, {"There is no call named ", name, "."});
}

}  // namespace granulearn::api
