// The live models. JavaScript holds a number for each, which is never used twice.
#pragma once

#include <memory>

#include "model/model.hpp"

namespace granulearn::api {

[[nodiscard]] int keep_model(std::unique_ptr<Model> model);
[[nodiscard]] Model& live_model(int handle);
void drop_model(int handle);

}  // namespace granulearn::api
