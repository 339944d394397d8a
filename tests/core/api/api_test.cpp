// Drives the calls as wasm/src does, so that the sanitizers see every one of them.
#include "api/api.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "support/sample_table.hpp"

namespace granulearn {
namespace {

Value call(std::string_view name, const Value& arguments) {
  const Value reply = api::call(name, arguments);
  REQUIRE_MESSAGE(reply["error"].is_null(), reply["error"]["message"].text());
  return reply["value"];
}

/// Runs a job to its end. With `spreads`, its batches go through bytes, as they do in a pool.
Value run(std::string_view name, const Value& arguments, bool spreads = false) {
  const Value job =
      call("start", object({{"name", name}, {"args", arguments}, {"spreads", spreads}}));
  Value::List results;
  for (;;) {
    const Value step = call("step", object({{"job", job}, {"ms", 1}, {"results", results}}));
    if (step["progress"].is_null()) {
      call("end", object({{"job", job}}));
      return step["result"];
    }
    results.clear();
    Value part = step["batch"];
    while (!part.is_null() && static_cast<double>(results.size()) < part["count"].as<double>()) {
      part.at("index") = results.size();
      results.push_back(run("part", part));
    }
  }
}

Value sample_data() {
  const std::string csv = sample_csv(120, 1);
  const Value file = call("openFile", object({{"size", csv.size()}, {"head", Bytes{'s'}}}));
  call("addToFile", object({{"file", file}, {"bytes", Bytes(csv.begin(), csv.end())}}));
  Value table = run("readFile", object({{"file", file}}));
  table.at("columns") = list_of(indices(4), [&](size_t j) {
    return call("takeColumn", object({{"file", file}, {"column", j}}));
  });
  call("closeFile", object({{"file", file}}));
  return table;
}

Value training(std::string_view kind) {
  return object(
      {{"kind", kind}, {"data", sample_data()}, {"options", sample_options(kind, "auto")}});
}

TEST_CASE("training calls give the same results whether or not their parts are spread") {
  for (const std::string_view kind : {"qfam", "iim"}) {
    Value arguments = training(kind);
    const auto outcome = [&](std::string_view name, bool spreads) {
      Value result = run(name, arguments, spreads);
      if (!result["model"].is_null())
        result.at("model") = call("save", object({{"model", result["model"]}}));
      return result;
    };
    CHECK(outcome("fit", true) == outcome("fit", false));
    arguments.at("options").at("folds") = 2;
    CHECK(outcome("crossValidate", true) == outcome("crossValidate", false));
    arguments.at("options").at("trials") = 2;
    CHECK(outcome("tune", true) == outcome("tune", false));
  }
}

TEST_CASE("a fitted model answers every call, until it is disposed") {
  for (const std::string_view kind : {"qfam", "iim"}) {
    Value arguments = run("fit", training(kind));
    arguments.at("data") = sample_data();
    arguments.at("column") = "site";
    CHECK(call("predict", arguments).as<Value::Numbers>().size() == 120);
    CHECK(call("evaluate", arguments)["rows"] == Value(120));
    CHECK(run("validate", arguments)["rows"] == Value(120));
    CHECK(call("importance", arguments).as<Value::List>().size() == 2);
    CHECK(call("partialDependence", arguments).as<Value::List>().size() == 3);
    CHECK(!call("explain", arguments)["text"].as<std::string>().empty());

    const auto handle = static_cast<int>(arguments["model"].as<double>());
    const std::vector<double> row{50, 1, 0};
    CHECK(std::isfinite(api::predict_one(handle, row)));
    CHECK(!std::isnan(api::learn_one(handle, row)));
    call("dispose", arguments);
    CHECK(api::call("predict", arguments)["error"]["code"] == Value("disposed"));
    CHECK(std::isnan(api::predict_one(handle, row)));
  }
}

TEST_CASE("a job can be ended after any number of steps") {
  for (const std::string_view name : {"fit", "crossValidate", "tune"}) {
    for (const std::string_view kind : {"qfam", "iim"}) {
      const Value start = object({{"name", name}, {"args", training(kind)}, {"spreads", false}});
      for (const int steps : {0, 1, 3, 8, 14}) {
        const Value job = object({{"job", call("start", start)}, {"ms", 0}});
        for (int i = 0; i < steps && !call("step", job)["progress"].is_null(); ++i) {
        }
        call("end", job);
        CHECK(api::call("step", job)["error"]["code"] == Value("internal"));
      }
    }
  }
}

TEST_CASE("the calls that predict give the same answers on their own, and are all there is") {
  Value arguments = run("fit", training("qfam"));
  arguments.at("data") = sample_data();
  CHECK(api::call_to_predict("predict", arguments)["value"] == call("predict", arguments));
  CHECK(api::call_to_predict("learn", arguments)["error"]["code"] == Value("internal"));
}

}  // namespace
}  // namespace granulearn
