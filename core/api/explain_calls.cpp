// Why a model gives its answers.
#include <array>

#include "api/request.hpp"

namespace granulearn::api {
namespace {

Value explain(Request& request) { return request.model().explain(request.inputs().row(0)); }

}  // namespace

Calls explain_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "explain", .call = explain},
  });
  return kCalls;
}

}  // namespace granulearn::api
