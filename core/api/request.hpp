// The functions behind `api::call`, and what they are given.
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

  [[nodiscard]] int integer(std::string_view name) const {
    return static_cast<int>(arguments_[name].as<double>());
  }

  /// The `options` argument, checked, over the defaults of `Options`.
  template <class Options>
  [[nodiscard]] Options options() const {
    Options options;
    read_options(arguments_["options"], options.fields());
    return options;
  }

  /// The kind of model that the `kind` argument names.
  [[nodiscard]] ModelKind kind() const;

  /// The live model behind the `model` argument.
  [[nodiscard]] Model& model() const;
  template <class Kind>
  [[nodiscard]] Kind& model_as() const {
    return dynamic_cast<Kind&>(model());
  }

  /// The `data` argument as a table, read for the `model` argument if there is one. It is moved
  /// out, so ask once.
  [[nodiscard]] Table table();
  /// What `table` decided while it typed plain values.
  [[nodiscard]] const Notes& notes() const { return notes_; }
  /// The features of the `data` argument, as the model's learner takes them.
  [[nodiscard]] Inputs inputs();

 private:
  Value arguments_;
  Notes notes_;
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
[[nodiscard]] Calls predict_calls();
[[nodiscard]] Calls model_calls();
[[nodiscard]] Calls explain_calls();
[[nodiscard]] Calls qfam_calls();
[[nodiscard]] Calls rule_calls();
[[nodiscard]] Calls iim_calls();
[[nodiscard]] Calls eval_calls();
[[nodiscard]] Calls job_calls();

/// The function with this name that runs in steps, or the one that does not.
[[nodiscard]] const Call& find_call(std::string_view name, bool in_steps);

}  // namespace granulearn::api
