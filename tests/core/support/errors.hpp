#pragma once

#include <string>

#include "base/error.hpp"

namespace granulearn {

/// "code: message" of the error that `action` throws, or "no error".
std::string failure_of(auto&& action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return concat({code_name(error.code()), ": ", error.what()});
  }
  return "no error";
}

}  // namespace granulearn
