#include "api/api.hpp"

#include <new>
#include <stdexcept>

#include "api/models.hpp"
#include "api/request.hpp"
#include "base/error.hpp"

namespace granulearn::api {
namespace {

Value reply(std::string_view name, Value arguments, const Call& (*find)(std::string_view name)) {
  try {
    Request request(std::move(arguments));
    return object({{"value", find(name).call(request)}});
  } catch (const Error& error) {
    return object({{"error", error.details()}});
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::length_error&) {
    throw std::bad_alloc();
  } catch (const std::exception& error) {
    return object({{"error", Error(Code::kInternal, {error.what()}).details()}});
  }
}

}  // namespace

Value call(std::string_view name, Value arguments) {
  return reply(name, std::move(arguments),
               [](std::string_view wanted) -> const Call& { return find_call(wanted, false); });
}

Value call_to_predict(std::string_view name, Value arguments) {
  return reply(name, std::move(arguments), [](std::string_view wanted) -> const Call& {
    for (const Call& known : predict_calls()) {
      if (known.name == wanted) return known;
    }
    fail(Code::kInternal, {"There is no call named ", wanted, " that predicts."});
  });
}

double predict_one(int model, std::span<const double> row) noexcept {
  try {
    return live_model(model).predict_packed(row);
  } catch (const std::exception&) {
    return kMissing;
  }
}

double learn_one(int model, std::span<const double> row) noexcept {
  try {
    return live_model(model).learn_packed(row) ? 0 : kMissing;
  } catch (const std::exception&) {
    return kMissing;
  }
}

}  // namespace granulearn::api
