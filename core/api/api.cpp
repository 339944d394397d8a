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
    const Model& live = live_model(model);
    const auto cells = row.first(live.schema().feature_count());
    return live.schema().holds_mark(cells) ? kMissing : live.predict_one({cells});
  } catch (const std::exception&) {
    return kMissing;
  }
}

double learn_one(int model, std::span<const double> row) noexcept {
  try {
    Model& live = live_model(model);
    const size_t width = live.schema().feature_count();
    if (live.schema().holds_mark(row.first(width))) return kMissing;
    live.learn_one({row.first(width)}, row[width]);
    return 0;
  } catch (const std::exception&) {
    return kMissing;
  }
}

}  // namespace granulearn::api
