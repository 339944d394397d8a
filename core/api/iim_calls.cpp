// What only IIM can do. Results with several numbers for a row come flat, row after row.
#include <array>

#include "api/request.hpp"
#include "base/error.hpp"
#include "model/regressor.hpp"

namespace granulearn::api {
namespace {

const iim::Iim& learner_of(const Request& request) {
  return request.model_as<Regressor>().learner();
}

Value fuzzy_bounds(Request& request) {
  const iim::Iim& learner = learner_of(request);
  if (learner.options.local != iim::Local::kLinguistic) {
    fail(Code::kUnsupported,
         {"Fuzzy bounds need a model fitted with the option local: \"linguistic\". "
          "Use intervals for any other."});
  }
  const Inputs inputs = request.inputs();
  Value::Numbers out;
  for (size_t i = 0; i < inputs.rows(); ++i) {
    const double mode = learner.predict(inputs.row(i));
    const auto [below, above] = learner.fuzzy_reach(inputs.row(i));
    for (const double corner : {mode - below, mode, mode + above}) out.push_back(corner);
  }
  return out;
}

Value components(Request& request) {
  Value::Numbers out;
  for (const auto [global, local] : learner_of(request).components(request.inputs())) {
    for (const double part : {global, local}) out.push_back(part);
  }
  return out;
}

Value rules(Request& request) { return request.model_as<Regressor>().rules(); }

Value report(Request& request) { return request.model_as<Regressor>().report(); }

Value recent(Request& request) { return request.model_as<Regressor>().recent(); }

}  // namespace

Calls iim_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "fuzzyBounds", .call = fuzzy_bounds},
      {.name = "components", .call = components},
      {.name = "iimRules", .call = rules},
      {.name = "iimReport", .call = report},
      {.name = "iimRecent", .call = recent},
  });
  return kCalls;
}

}  // namespace granulearn::api
