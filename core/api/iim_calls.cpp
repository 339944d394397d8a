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
  if (learner.learned().options.local != iim::Local::kLinguistic) {
    fail(Code::kUnsupported,
         {"Fuzzy bounds need a model fitted with the option local: \"linguistic\". "
          "Use intervals for any other."});
  }
  const Grid<double> cells = request.inputs().cells;
  Value::Numbers out;
  for (size_t i = 0; i < cells.rows(); ++i) {
    const double mode = learner.predict_one(cells.row(i));
    const auto [below, above] = learner.fuzzy_reach(cells.row(i));
    for (const double corner : {mode - below, mode, mode + above}) out.push_back(corner);
  }
  return out;
}

Value components(Request& request) {
  Value::Numbers out;
  for (const auto [global, local] : learner_of(request).components(request.inputs().cells)) {
    for (const double part : {global, local}) out.push_back(part);
  }
  return out;
}

Value rules(Request& request) { return request.model_as<Regressor>().rules(); }

}  // namespace

Calls iim_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "fuzzyBounds", .call = fuzzy_bounds},
      {.name = "components", .call = components},
      {.name = "iimRules", .call = rules},
  });
  return kCalls;
}

}  // namespace granulearn::api
