// What both wasm files, full.cpp and predict.cpp, give JavaScript.
#pragma once

#include <emscripten/em_macros.h>

#include <span>
#include <string_view>

#include "base/value.hpp"

#define EXPORTED extern "C" EMSCRIPTEN_KEEPALIVE

namespace granulearn {

/// Replaces `request`, a list of a call's name and its arguments, with what `call` replies. False
/// if the heap has no room even for an error.
bool reply_in_place(Value& request, Value (*call)(std::string_view name, Value arguments));

/// Where JavaScript writes a single row. Wider rows go through a call.
std::span<double> single_row();

}  // namespace granulearn
