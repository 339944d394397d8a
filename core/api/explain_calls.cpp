// Why a model gives its answers.
#include <array>
#include <optional>

#include "api/request.hpp"
#include "base/error.hpp"
#include "explain/reasons.hpp"
#include "explain/word_parts.hpp"

namespace granulearn::api {
namespace {

/// The class that the option "label" names, if it is given.
std::optional<size_t> label_of(const Request& request) {
  const Schema& schema = request.model().schema();
  Value label;
  read_options(request["options"], Fields{field("label", label)});
  if (label.is_null()) return {};
  if (request.model().kind() == ModelKind::kIim) {
    fail(Code::kInvalidOption, {"Option \"label\" is for a model of classes."},
         {.option = "label"});
  }
  const bool plain = label.is<std::string>() || label.is<double>() || label.is<bool>();
  const double code = plain && !schema.classes().empty()
                          ? schema.read_cell(schema.feature_count(), label)
                          : kUnseen;
  if (!(code >= 0)) {
    fail(Code::kInvalidOption,
         {"Option \"label\" is ", label.describe(), ", which is not one of the model's classes."},
         {.option = "label"});
  }
  return static_cast<size_t>(code);
}

Value explain(Request& request) { return explanation(request.model(), request.inputs()); }

Value contributions(Request& request) {
  const std::optional<size_t> label = label_of(request);
  const Model& model = request.model();
  Explainer& explainer = Explainer::of(model);
  const Inputs inputs = request.inputs();
  Contributions parts = explainer.contributions(inputs, label);
  Value::List words;
  for (size_t i = 0; model.schema().has_text() && i < inputs.rows(); ++i) {
    words.push_back(word_parts(model, inputs, parts, i));
  }
  return object({{"bases", std::move(parts.bases)},
                 {"amounts", std::move(parts.amounts).release()},
                 {"words", std::move(words)}});
}

/// Only of the rows that have one.
Value doubts(Request& request) {
  const Explainer& explainer = Explainer::of(request.model());
  const Inputs inputs = request.inputs();
  Value::List found;
  for (size_t i = 0; i < inputs.rows(); ++i) {
    const Doubt doubt = explainer.doubt(inputs.row(i));
    if (doubt.reason == Doubt::Reason::kNone) continue;
    found.emplace_back(Value::List{i, doubt_value(doubt, inputs.row(i), request.model().schema())});
  }
  return object({{"rows", inputs.rows()}, {"found", std::move(found)}});
}

}  // namespace

Calls explain_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "explain", .call = explain},
      {.name = "contributions", .call = contributions},
      {.name = "doubts", .call = doubts},
  });
  return kCalls;
}

}  // namespace granulearn::api
