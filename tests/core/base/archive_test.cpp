#include "base/archive.hpp"

#include <doctest/doctest.h>

#include "base/value.hpp"
#include "support/errors.hpp"

namespace granulearn {
namespace {

TEST_CASE("a value comes back whole, and every shorter prefix of its bytes is refused") {
  const Value value = object({{"a", Value::List{1.5, "two", true, Value()}}, {"b", object({})}});
  const Bytes bytes = to_bytes(value);
  CHECK(from_bytes<Value>(bytes) == value);
  for (size_t size = 0; size < bytes.size(); ++size) {
    CHECK(failure_of([&] {
            return from_bytes<Value>(std::span(bytes).first(size));
          }).starts_with("invalid_model"));
  }
}

TEST_CASE("a forged length is refused before memory is claimed for it") {
  const Bytes bytes{0xFF, 0xFF, 0xFF, 0x7F, 0, 0};
  CHECK(failure_of([&] {
          return from_bytes<std::vector<double>>(bytes);
        }).starts_with("invalid_model"));
}

TEST_CASE("lengths take four bytes on every platform") {
  CHECK(to_bytes(std::vector<size_t>{7}) == Bytes{1, 0, 0, 0, 7, 0, 0, 0});
}

}  // namespace
}  // namespace granulearn
