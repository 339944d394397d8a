#include "base/options.hpp"

#include <doctest/doctest.h>

#include "base/preset.hpp"
#include "support/errors.hpp"

namespace granulearn {
namespace {

struct Sample : LearnerOptions {
  std::optional<double> rate;
  std::vector<std::string> names;

  Fields fields() {
    return LearnerOptions::fields() +
           Fields{field("rate", rate, {.high = 1, .open_low = true}), field("names", names)};
  }
  void persist(Archive& archive) { persist_options(archive, fields()); }
};

std::string failure(const Value& given) {
  Sample options;
  return failure_of([&] { read_options(given, options.fields()); });
}

TEST_CASE("given options are stored, null ones keep their defaults, and all survive a save") {
  Sample options;
  read_options(object({{"preset", "paper"}, {"seed", {}}, {"names", Value::List{"a", "b"}}}),
               options.fields());
  const auto again = from_bytes<Sample>(to_bytes(options));
  CHECK(again.preset == Preset::kPaper);
  CHECK(again.seed == 1);
  CHECK(!again.rate.has_value());
  CHECK(again.names == std::vector<std::string>{"a", "b"});
}

TEST_CASE("a bad option is named with what is allowed") {
  CHECK(failure(object({{"rate", 0}})) ==
        "invalid_option: Option \"rate\" must be a number above 0 and at most 1, not 0.");
  CHECK(failure(object({{"seed", 1.5}})).find("a whole number") != std::string::npos);
  CHECK(failure(object({{"preset", "Paper"}})).find(R"(one of "auto", "paper")") !=
        std::string::npos);
  CHECK(failure(object({{"rat", 1}})) ==
        "invalid_option: There is no option \"rat\". The options are preset, seed, rate, names.");
}

TEST_CASE("a list with choices takes only those, and describes them") {
  static constexpr auto kSides = std::to_array<std::string_view>({"left", "right"});
  std::vector<std::string> sides;
  const Fields fields{choice("sides", sides, kSides)};
  read_options(object({{"sides", Value::List{"right"}}}), fields);
  CHECK(sides == std::vector<std::string>{"right"});
  CHECK_THROWS_WITH(read_options(object({{"sides", Value::List{"up"}}}), fields),
                    doctest::Contains(R"(an array with any of "left", "right")"));
  CHECK(describe_options(fields).as<Value::List>()[0]["choices"] == list_of(kSides));
}

}  // namespace
}  // namespace granulearn
