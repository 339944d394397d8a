#include "api/request.hpp"

namespace granulearn::api {

Calls iim_calls() { return {}; }

}  // namespace granulearn::api
