// Options, requests and results: what JSON can hold, plus typed arrays that cross to JavaScript
// in one copy.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/archive.hpp"

namespace granulearn {

class Value {
 public:
  struct Member;
  using List = std::vector<Value>;
  using Object = std::vector<Member>;
  using Numbers = std::vector<double>;      ///< A Float64Array.
  using Codes = std::vector<std::int32_t>;  ///< An Int32Array. `Bytes` is a Uint8Array.

  // Defined out of line: inlined at every use, they would take much of the download.
  Value() noexcept;
  Value(bool flag);
  Value(double number);
  Value(std::integral auto number) : Value(static_cast<double>(number)) {}
  Value(const char* text);
  Value(std::string_view text);
  Value(std::string text);
  Value(List list);
  Value(Object object);
  Value(Numbers numbers);
  Value(Codes codes);
  Value(Bytes bytes);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  [[nodiscard]] bool is_null() const { return data_.index() == 0; }

  /// `T` is bool, double, std::string, List, Object, Numbers, Codes or Bytes.
  template <class T>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<T>(data_);
  }
  template <class T>
  [[nodiscard]] const T& as() const {
    if (!is<T>()) wrong_type();
    return *std::get_if<T>(&data_);
  }
  /// Moves the contents out.
  template <class T>
  [[nodiscard]] T take() {
    if (!is<T>()) wrong_type();
    return std::move(*std::get_if<T>(&data_));
  }

  /// An object's member; null if there is none, or if this is not an object.
  [[nodiscard]] const Value& operator[](std::string_view key) const;
  /// An object's member, added if absent. Null becomes an empty object first.
  Value& at(std::string_view key);

  /// How a message shows it: `3`, `"text"`, `a list`.
  [[nodiscard]] std::string describe() const;
  /// The same, but a string as it is: how a rule shows a label.
  [[nodiscard]] std::string text() const;

  bool operator==(const Value& other) const;
  void persist(Archive& archive) { persist(archive, 0); }

 private:
  [[noreturn]] void wrong_type() const;
  void persist(Archive& archive, int depth);

  std::variant<std::monostate, bool, double, std::string, List, Object, Numbers, Codes, Bytes>
      data_;
};

struct Value::Member {
  std::string key;
  Value value;
  bool operator==(const Member&) const = default;
};

/// An argument of `object`. Mutable so that the value moves out of the initializer list.
struct Entry {
  std::string_view key;
  mutable Value value;
};

/// `object({{"rows", 3}, {"name", name}})`
[[nodiscard]] Value object(std::initializer_list<Entry> entries);

/// A plain list of `convert(item)` for each item.
[[nodiscard]] Value list_of(const auto& items, auto&& convert) {
  Value::List list;
  for (const auto& item : items) list.push_back(Value(convert(item)));
  return list;
}

/// A plain list of numbers or strings.
[[nodiscard]] Value list_of(const auto& items) {
  return list_of(items, [](const auto& item) { return Value(item); });
}

}  // namespace granulearn
