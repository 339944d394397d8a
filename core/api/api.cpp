#include "api/api.hpp"

#include <new>

#include "api/models.hpp"
#include "api/request.hpp"
#include "base/error.hpp"
#include "model/classifier.hpp"

namespace granulearn::api {
namespace {

Value failure(Code code, std::string_view message) {
  return object({{"error", object({{"code", code_name(code)}, {"message", message}})}});
}

Value out_of_memory() {
  return failure(Code::kOutOfMemory,
                 "There is not enough memory for this. Use fewer rows or columns, or dispose of "
                 "models that you no longer need.");
}

}  // namespace

Value call(std::string_view name, const std::function<Value()>& arguments) {
  try {
    Request request(arguments());
    return object({{"value", find_call(name, false).call(request)}});
  } catch (const Error& error) {
    return object({{"error", error.details()}});
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const std::length_error&) {
    return out_of_memory();
  } catch (const std::exception& error) {
    return failure(Code::kInternal, error.what());
  }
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
