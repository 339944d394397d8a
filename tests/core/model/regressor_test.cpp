#include "model/regressor.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "model/recipe.hpp"
#include "support/errors.hpp"
#include "support/sample_table.hpp"

namespace granulearn {
namespace {

/// Bills that rise with the distance, are dearer by night, and jump beyond 30 km.
std::unique_ptr<Model> fitted(const Value& given, double jump) {
  std::string csv = "km,shift,day,bill\n";
  for (int i = 0; i < 164; ++i) {
    const int km = (i * 7) % 41;
    const int day = 10 + ((i * 5) % 11);
    const bool night = i % 4 == 0;
    const double bill = 5 + (2 * km) + (night ? 8 : 0) + (0.5 * day) + (km > 30 ? jump : 0);
    csv += concat({km, ",", night ? "night" : "noon", ",2024-03-", day, ",", bill, "\n"});
  }
  Regressor::Options options;
  read_options(given, options.fields());
  return Regressor::fit(table_of(csv), options).finish();
}

Value rules_of(const Model& model) { return dynamic_cast<const Regressor&>(model).rules(); }

TEST_CASE("the polynomial is written with the user's columns, categories, dates and units") {
  const auto model = fitted(object({{"global", "linear"}, {"local", "none"}}), 0);
  const std::string text = rules_of(*model)["text"].text();
  CHECK(text.starts_with("bill = "));
  CHECK(text.find(" + 2 * (km - 20)") != std::string::npos);
  CHECK(text.find(" + 8 * [shift is night]") != std::string::npos);
  CHECK(text.find(" + 0.5 * (days from 2024-03-15 to day)") != std::string::npos);
}

TEST_CASE("a rule's centre, correction and context say where the polynomial is wrong, and how") {
  const auto model = fitted(
      object({{"global", "linear"}, {"contexts", 2}, {"clusters", 2}, {"local", "linguistic"}}),
      40);
  const Value rules = rules_of(*model);
  const auto& list = rules["rules"].as<Value::List>();
  REQUIRE(list.size() == 4);
  double shares = 0;
  double furthest = 0;
  for (const Value& rule : list) {
    const Value& context =
        rules["contexts"].as<Value::List>()[static_cast<size_t>(rule["context"].as<double>())];
    const bool positive = rule["correction"].as<double>() > 0;
    CHECK(context["name"].text() == (positive ? "positive error" : "negative error"));
    CHECK(rule["text"].text().starts_with("if km is about "));
    if (positive) furthest = std::max(furthest, rule["centre"]["km"].as<double>());
    shares += rule["share"].as<double>();
  }
  CHECK(furthest > 30);
  CHECK(shares == doctest::Approx(1).epsilon(1e-3));
}

TEST_CASE("an explanation adds up, puts the largest part first, and says what stood in for a gap") {
  const auto model = fitted(Value(), 40);
  const std::vector<double> row{33, kMissing, kMissing};
  const Value explanation = model->explain({row});
  double sum = explanation["global"].as<double>();
  double last = HUGE_VAL;
  for (const Value& rule : explanation["rules"].as<Value::List>()) {
    const double part = rule["contribution"].as<double>();
    CHECK(std::abs(part) <= last);
    last = std::abs(part);
    sum += part;
  }
  CHECK(sum == doctest::Approx(model->predict_one({row})).epsilon(1e-12));
  CHECK(sum == doctest::Approx(118.5).epsilon(0.03));
  const auto& flags = explanation["flags"].as<Value::List>();
  REQUIRE(flags.size() == 2);
  CHECK(flags[0]["filledWith"].text() == "noon");
  CHECK(flags[1]["filledWith"].text() == "2024-03-15");
}

TEST_CASE("a regressor's file with a class target is refused") {
  // The file's sections are the schema's, and then the learner's.
  const Table table = table_of(sample_csv(60, 1));
  const auto bytes_of = [&](std::string_view kind) {
    Recipe recipe(kind_named(kind));
    read_options(sample_options(kind, "paper"), recipe.fields());
    return to_bytes(*recipe.fit(table).finish());
  };
  const Bytes classes = bytes_of("qfam");
  const Bytes numbers = bytes_of("iim");
  const auto schema_end = [](const Bytes& bytes) {
    return std::ranges::search(bytes, std::string_view("NOTE")).begin();
  };
  Bytes spliced(classes.begin(), schema_end(classes));
  spliced.insert(spliced.end(), schema_end(numbers), numbers.end());
  CHECK(from_bytes<Regressor>(numbers).schema().classes().empty());
  CHECK(failure_of([&] { return from_bytes<Regressor>(spliced); }).starts_with("invalid_model"));
}

}  // namespace
}  // namespace granulearn
