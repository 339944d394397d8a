#include "api/models.hpp"

#include <utility>

#include "api/handles.hpp"
#include "base/error.hpp"

namespace granulearn::api {
namespace {

Handles<Model>& models() {
  static Handles<Model> live;
  return live;
}

}  // namespace

int keep_model(std::unique_ptr<Model> model) { return models().keep(std::move(model)); }

Model& live_model(int handle) {
  Model* model = models().find(handle);
  if (model == nullptr) {
    fail(Code::kDisposed, {"This model has been disposed. Fit or load it again to use it."});
  }
  return *model;
}

void drop_model(int handle) { models().drop(handle); }

}  // namespace granulearn::api
