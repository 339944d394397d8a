// The wasm file of "granulearn": every call.
#include "api/api.hpp"
#include "boundary.hpp"

namespace granulearn {

EXPORTED bool answer(Value* request) { return reply_in_place(*request, api::call); }

EXPORTED double learn_one(int model) { return api::learn_one(model, single_row()); }

}  // namespace granulearn
