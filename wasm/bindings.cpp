// Conversion between JavaScript values and core/api, and nothing else.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <array>
#include <string>

#include "api/api.hpp"
#include "base/error.hpp"
#include "base/spelling.hpp"

namespace granulearn {
namespace {

using emscripten::val;

template <class Vector>
val view_of(const Vector& items) {
  return val(emscripten::typed_memory_view(items.size(), items.data()));
}

template <class Vector>
Value copy_in(const val& array) {
  Vector items(array["length"].as<size_t>());
  view_of(items).template call<void>("set", array);
  return items;
}

Value from_js(const val& value, int depth) {
  static const val object_class = val::global("Object");
  static const val tag_key = val::global("Symbol")["toStringTag"];
  constexpr int kDeepest = 16;

  if (value.isNumber()) return value.as<double>();
  if (value.isString()) return value.as<std::string>();
  if (value.isNull() || value.isUndefined()) return {};
  if (value.isTrue() || value.isFalse()) return value.isTrue();
  if (depth > kDeepest) fail(Code::kInvalidOption, {"An option refers to itself."});
  if (value.isArray()) {
    Value::List list(value["length"].as<size_t>());
    for (size_t i = 0; i < list.size(); ++i) list[i] = from_js(value[i], depth + 1);
    return list;
  }
  // By tag, not by instanceof: arrays may come from another frame or a test runner's sandbox.
  if (const val tag = value[tag_key]; tag.isString()) {
    const auto name = tag.as<std::string>();
    if (name == "Float64Array") return copy_in<Value::Numbers>(value);
    if (name == "Int32Array") return copy_in<Value::Codes>(value);
    if (name == "Uint8Array") return copy_in<Bytes>(value);
    fail(Code::kInvalidOption, {"A ", name, " cannot be used here. Use plain objects and arrays."});
  }
  const val keys = object_class.call<val>("keys", value);
  Value::Object members(keys["length"].as<size_t>());
  for (size_t i = 0; i < members.size(); ++i) {
    const val key = keys[i];
    members[i] = {.key = key.as<std::string>(), .value = from_js(value[key], depth + 1)};
  }
  return members;
}

val to_js(const Value& value) {
  if (value.is<double>()) return val(value.as<double>());
  if (value.is<std::string>()) return val(value.as<std::string>());
  if (value.is<bool>()) return val(value.as<bool>());
  // Copied out, because the heap's growth detaches views.
  if (value.is<Value::Numbers>()) return view_of(value.as<Value::Numbers>()).call<val>("slice");
  if (value.is<Value::Codes>()) return view_of(value.as<Value::Codes>()).call<val>("slice");
  if (value.is<Bytes>()) return view_of(value.as<Bytes>()).call<val>("slice");
  if (value.is<Value::List>()) {
    val array = val::array();
    size_t i = 0;
    for (const Value& item : value.as<Value::List>()) array.set(i++, to_js(item));
    return array;
  }
  if (value.is_null()) return val::null();
  val out = val::object();
  for (const auto& [key, member] : value.as<Value::Object>()) {
    // Assigning to this key would set the prototype, unless it is an own property first.
    if (key == "__proto__") {
      const Value own = object({{"writable", true}, {"enumerable", true}, {"configurable", true}});
      val::global("Object").call<void>("defineProperty", out, key, to_js(own));
    }
    out.set(key, to_js(member));
  }
  return out;
}

val call(const std::string& name, const val& arguments) {
  return to_js(api::call(name, [&] { return from_js(arguments, 0); }));
}

std::string normalize(std::string_view text, bool lower) {
  const val given{std::string(text)};
  if (!lower) return given.call<std::string>("normalize");
  return given.call<val>("normalize", val("NFKC")).call<std::string>("toLowerCase");
}

/// Where JavaScript writes a single row. Wider rows go through `call`.
std::array<double, 16384> row;

val row_buffer() { return view_of(row); }

double predict_one(int model) { return api::predict_one(model, row); }

double learn_one(int model) { return api::learn_one(model, row); }

}  // namespace

EMSCRIPTEN_BINDINGS(granulearn) {
  normalize_unicode = normalize;
  emscripten::function("call", &call);
  emscripten::function("rowBuffer", &row_buffer);
  emscripten::function("predictOne", &predict_one);
  emscripten::function("learnOne", &learn_one);
}

}  // namespace granulearn
