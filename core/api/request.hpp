// What the functions behind `api::call` and `api::start` are given.
#pragma once

#include <memory>
#include <string_view>

#include "base/task.hpp"
#include "base/value.hpp"
#include "data/table.hpp"
#include "model/model.hpp"

namespace granulearn::api {

/// The named arguments of one call. By convention they are `model` (a handle), `data`, `options`.
class Request {
 public:
  explicit Request(Value arguments) : arguments_(std::move(arguments)) {}

  [[nodiscard]] const Value& operator[](std::string_view name) const { return arguments_[name]; }
  /// Moves an argument out, to spare a copy of something large.
  [[nodiscard]] Value take(std::string_view name) { return std::move(arguments_.at(name)); }

  /// The live model behind the `model` argument.
  [[nodiscard]] Model& model() const;
  template <class Kind>
  [[nodiscard]] Kind& model_as() const {
    return dynamic_cast<Kind&>(model());
  }

  /// The `data` argument as a table, read for the `model` argument if there is one. It is moved
  /// out, so ask once.
  [[nodiscard]] Table table();
  /// The features of the `data` argument, as the model's learner takes them.
  [[nodiscard]] Grid<double> cells();

 private:
  Value arguments_;
};

/// A function that JavaScript can name: `call` answers at once, `start` runs in steps. Each
/// *_calls.cpp file lists its own.
struct Call {
  std::string_view name;
  Value (*call)(Request& request) = nullptr;
  Task<Value> (*start)(Request& request) = nullptr;
};

using Calls = std::span<const Call>;

[[nodiscard]] Calls table_calls();
[[nodiscard]] Calls model_calls();
[[nodiscard]] Calls qfam_calls();
[[nodiscard]] Calls iim_calls();
[[nodiscard]] Calls eval_calls();

}  // namespace granulearn::api
