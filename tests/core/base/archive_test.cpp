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

TEST_CASE("a private section is left out of what is published, and its reader goes on") {
  for (const auto keep : {Archive::Keep::kEverything, Archive::Keep::kPublic}) {
    Archive writer(keep);
    int rows = 7;
    int weights = 8;
    writer.private_section("rows", rows);
    writer.section("WGHT", weights);
    const Bytes bytes = writer.take();

    Archive reader(bytes);
    rows = weights = 0;
    const bool whole = keep == Archive::Keep::kEverything;
    CHECK(reader.private_section("rows", rows) == whole);
    reader.section("WGHT", weights);
    CHECK(rows == (whole ? 7 : 0));
    CHECK(weights == 8);
  }
}

TEST_CASE("a section that is absent, or of another size than its contents, is refused") {
  Archive writer;
  double number = 1;
  writer.section("NUMB", number);
  const Bytes bytes = writer.take();
  float shorter = 0;
  CHECK_THROWS_AS(Archive(bytes).section("TEXT", number), Error);
  CHECK_THROWS_AS(Archive(bytes).section("NUMB", shorter), Error);
}

TEST_CASE("lengths take four bytes on every platform") {
  CHECK(to_bytes(std::vector<size_t>{7}) == Bytes{1, 0, 0, 0, 7, 0, 0, 0});
}

}  // namespace
}  // namespace granulearn
