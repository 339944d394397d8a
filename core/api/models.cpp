#include "api/models.hpp"

#include <map>

#include "base/error.hpp"

namespace granulearn::api {
namespace {

std::map<int, std::unique_ptr<Model>>& models() {
  static std::map<int, std::unique_ptr<Model>> live;
  return live;
}

}  // namespace

int keep_model(std::unique_ptr<Model> model) {
  static int last = 0;
  models()[++last] = std::move(model);
  return last;
}

Model& live_model(int handle) {
  const auto found = models().find(handle);
  if (found == models().end()) {
    fail(Code::kDisposed, {"This model has been disposed. Fit or load it again to use it."});
  }
  return *found->second;
}

void drop_model(int handle) { models().erase(handle); }

}  // namespace granulearn::api
