// What wasm/src/heap.ts needs to build a `Value` in the heap and to read one. JavaScript walks the
// value, so nothing that a getter throws passes through C++.
#include "boundary.hpp"

#include <array>
#include <cstdint>
#include <exception>
#include <new>
#include <string>
#include <utility>

#include "api/api.hpp"
#include "base/strings.hpp"

namespace granulearn {
namespace {

/// The same list as in heap.ts.
enum class Kind : std::uint8_t {
  kNull,
  kBool,
  kNumber,
  kText,
  kList,
  kObject,
  kNumbers,
  kCodes,
  kBytes
};

struct Contents {
  Kind kind = Kind::kNull;
  const void* data = nullptr;
  size_t size = 0;
};

template <class T>
Contents items_of(const Value& value, Kind kind) {
  return {.kind = kind, .data = value.as<T>().data(), .size = value.as<T>().size()};
}

Contents contents_of(const Value& value) {
  if (value.is<double>()) return {.kind = Kind::kNumber};
  if (value.is<bool>()) return {.kind = Kind::kBool};
  if (value.is<std::string>()) return items_of<std::string>(value, Kind::kText);
  if (value.is<Value::List>()) return items_of<Value::List>(value, Kind::kList);
  if (value.is<Value::Object>()) return items_of<Value::Object>(value, Kind::kObject);
  if (value.is<Value::Numbers>()) return items_of<Value::Numbers>(value, Kind::kNumbers);
  if (value.is<Value::Codes>()) return items_of<Value::Codes>(value, Kind::kCodes);
  if (value.is<Bytes>()) return items_of<Bytes>(value, Kind::kBytes);
  return {};
}

Value blank(Kind kind, size_t size) {
  switch (kind) {
    case Kind::kText: return std::string(size, '\0');
    case Kind::kList: return Value::List(size);
    case Kind::kObject: return Value::Object(size);
    case Kind::kNumbers: return Value::Numbers(size);
    case Kind::kCodes: return Value::Codes(size);
    default: return zero_bytes(size);
  }
}

/// Runs `action`, which can fail only for want of memory, and says whether it succeeded.
bool fits(auto&& action) {
  try {
    action();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

const Value::Member& member(const Value& object, size_t i) { return object.as<Value::Object>()[i]; }

}  // namespace

bool reply_in_place(Value& request, Value (*call)(std::string_view name, Value arguments)) {
  return fits([&] {
    auto parts = request.take<Value::List>();
    request = call(parts[0].as<std::string>(), std::move(parts[1]));
  });
}

std::span<double> single_row() {
  static std::array<double, 16384> row;
  return row;
}

EXPORTED double* row_data() { return single_row().data(); }
EXPORTED size_t row_size() { return single_row().size(); }
EXPORTED double predict_one(int model) { return api::predict_one(model, single_row()); }

EXPORTED Value* value_new() { return new (std::nothrow) Value; }
EXPORTED void value_delete(Value* value) { delete value; }

EXPORTED Kind value_kind(const Value* value) { return contents_of(*value).kind; }
EXPORTED size_t value_size(const Value* value) { return contents_of(*value).size; }
EXPORTED const void* value_data(const Value* value) { return contents_of(*value).data; }

EXPORTED double value_number(const Value* value) {
  return value->is<bool>() ? value->as<bool>() : value->as<double>();
}

/// An item of a list, or the value of an object's member.
EXPORTED const Value* value_item(const Value* value, size_t i) {
  return value->is<Value::List>() ? &value->as<Value::List>()[i] : &member(*value, i).value;
}

EXPORTED size_t key_size(const Value* object, size_t i) { return member(*object, i).key.size(); }
EXPORTED const char* key_data(const Value* object, size_t i) {
  return member(*object, i).key.data();
}

EXPORTED void set_bool(Value* value, bool flag) { *value = flag; }
EXPORTED void set_number(Value* value, double number) { *value = number; }

/// Makes `value` a text or a collection of `size` blank items. False if the heap has no room.
EXPORTED bool set_blank(Value* value, Kind kind, size_t size) {
  return fits([&] { *value = blank(kind, size); });
}

/// Moves the text that member `i` holds as its value into its key.
EXPORTED void make_key(Value* object, size_t i) {
  auto& named = const_cast<Value::Member&>(member(*object, i));
  named.key = std::exchange(named.value, {}).take<std::string>();
}

}  // namespace granulearn
