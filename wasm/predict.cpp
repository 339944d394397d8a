// The wasm file of "granulearn/predict". The linker drops whatever these calls cannot reach.
#include "api/api.hpp"
#include "boundary.hpp"

namespace granulearn {

EXPORTED bool answer(Value* request) { return reply_in_place(*request, api::call_to_predict); }

}  // namespace granulearn
