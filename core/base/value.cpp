#include "base/value.hpp"

#include <utility>

#include "base/error.hpp"

namespace granulearn {

Value::Value() noexcept = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(double number) : data_(number) {}
Value::Value(const char* text) : Value(std::string_view(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Object object) : data_(std::move(object)) {}
Value::Value(Numbers numbers) : data_(std::move(numbers)) {}
Value::Value(Codes codes) : data_(std::move(codes)) {}
Value::Value(Bytes bytes) : data_(std::move(bytes)) {}
Value::Value(const Value& other) = default;
[[gnu::noinline]] Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
[[gnu::noinline]] Value& Value::operator=(Value&& other) noexcept = default;
[[gnu::noinline]] Value::~Value() = default;

bool Value::operator==(const Value& other) const { return data_ == other.data_; }

const Value& Value::operator[](std::string_view key) const {
  static const Value null;
  if (!is<Object>()) return null;
  for (const Member& member : as<Object>()) {
    if (member.key == key) return member.value;
  }
  return null;
}

Value& Value::at(std::string_view key) {
  if (is_null()) data_ = Object();
  auto* members = std::get_if<Object>(&data_);
  if (members == nullptr) wrong_type();
  for (Member& member : *members) {
    if (member.key == key) return member.value;
  }
  members->push_back({.key = std::string(key), .value = {}});
  return members->back().value;
}

std::string Value::describe() const {
  if (is_null()) return "null";
  if (is<bool>()) return as<bool>() ? "true" : "false";
  if (is<double>()) return number_text(as<double>());
  if (is<std::string>()) return in_quotes(as<std::string>());
  return is<Object>() ? "an object" : "a list";
}

std::string Value::text() const { return is<std::string>() ? as<std::string>() : describe(); }

void Value::wrong_type() const {
  fail(Code::kInvalidData, {"An argument has the wrong type: it is ", describe(), "."});
}

// Only options and labels are stored as values, so typed arrays are never met here.
void Value::persist(Archive& archive, int depth) {
  constexpr int kDeepest = 8;
  auto type = static_cast<std::uint8_t>(data_.index());
  archive(type);
  archive.require(depth < kDeepest && type <= 5);
  const auto contents = [&]<class T>(T initial) -> T& {
    if (archive.reading()) data_ = std::move(initial);
    return *std::get_if<T>(&data_);
  };
  const auto each = [&](auto& items, auto&& persist_item) {
    size_t count = items.size();
    archive(count);
    for (size_t i = 0; i < count; ++i) {
      persist_item(archive.reading() ? items.emplace_back() : items[i]);
    }
  };
  switch (type) {
    case 0: data_ = std::monostate(); return;
    case 1: return archive(contents(false));
    case 2: return archive(contents(0.0));
    case 3: return archive(contents(std::string()));
    case 4: return each(contents(List()), [&](Value& item) { item.persist(archive, depth + 1); });
    case 5:
      return each(contents(Object()), [&](Member& member) {
        archive(member.key);
        member.value.persist(archive, depth + 1);
      });
    default: wrong_type();
  }
}

Value object(std::initializer_list<Entry> entries) {
  Value::Object members;
  members.reserve(entries.size());
  for (const Entry& entry : entries) {
    members.push_back({.key = std::string(entry.key), .value = std::move(entry.value)});
  }
  return members;
}

}  // namespace granulearn
