#include "base/error.hpp"

#include <array>

namespace granulearn {

std::string_view code_name(Code code) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"invalid_option", "invalid_file", "invalid_data", "ambiguous_data", "missing_column",
       "wrong_target", "too_few_rows", "limit_exceeded", "out_of_memory", "invalid_model",
       "unsupported", "disposed", "internal"});
  static_assert(kNames.size() == static_cast<size_t>(Code::kInternal) + 1);
  return kNames[static_cast<size_t>(code)];
}

Error::Error(Code code, Pieces problem, const Subject& subject)
    : code_(code), details_(fields_of(problem, subject)) {
  details_.at("code") = code_name(code);
  details_.at("message") = message_of(problem, subject);
}

const char* Error::what() const noexcept { return details_["message"].as<std::string>().c_str(); }

void fail(Code code, Pieces message) { fail(code, message, {}); }

void fail(Code code, Pieces problem, const Subject& subject) {
  throw Error(code, problem, subject);
}

}  // namespace granulearn
