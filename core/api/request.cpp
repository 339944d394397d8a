#include "api/request.hpp"

#include "api/models.hpp"
#include "api/table_value.hpp"
#include "base/error.hpp"
#include "model/recipe.hpp"

namespace granulearn::api {

ModelKind Request::kind() const { return kind_named(arguments_["kind"].text()); }

Model& Request::model() const { return live_model(integer("model")); }

Table Request::table() {
  const Schema* like = arguments_["model"].is_null() ? nullptr : &model().schema();
  return table_from_value(take("data"), like, notes_);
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
