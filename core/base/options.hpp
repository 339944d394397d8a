// An options struct holds its defaults and lists its members once, in `fields()`. Validation,
// `model.options`, the model file and the page's forms all come from that list.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/value.hpp"

namespace granulearn {

/// Both ends are allowed, unless marked open.
struct Range {
  double low = 0;
  double high = std::numeric_limits<double>::max();
  bool open_low = false;
  bool open_high = false;
};

/// The names of an enum's values, in order. They must outlive the field.
using Choices = std::span<const std::string_view>;

/// One option, bound to the member that holds it. An empty `std::optional` is null: worked out
/// from the preset or the data.
struct Field {
  enum class Kind : std::uint8_t { kNumber, kInteger, kFlag, kChoice, kText, kTexts, kAny };

  std::string_view name;
  Kind kind;
  Range range;
  Choices choices;
  void* member;
  Value (*get)(const void* member);
  void (*put)(void* member, const Value& value);
};

using Fields = std::vector<Field>;

namespace detail {

template <class T>
struct Plain {
  using Type = T;
};
template <class T>
struct Plain<std::optional<T>> {
  using Type = T;
};

template <class T>
constexpr Field::Kind kind_of() {
  using enum Field::Kind;
  if (std::is_same_v<T, bool>) return kFlag;
  if (std::is_enum_v<T>) return kChoice;
  if (std::is_integral_v<T>) return kInteger;
  if (std::is_same_v<T, double>) return kNumber;
  if (std::is_same_v<T, std::string>) return kText;
  return std::is_same_v<T, Value> ? kAny : kTexts;
}

template <class T>
Value get(const void* member) {
  using P = typename Plain<T>::Type;
  const T& value = *static_cast<const T*>(member);
  if constexpr (!std::is_same_v<T, P>) {
    return value ? get<P>(&*value) : Value();
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<int>(value);
  } else if constexpr (kind_of<T>() == Field::Kind::kTexts) {
    return list_of(value);
  } else {
    return value;
  }
}

template <class T>
void put(void* member, const Value& value) {
  using P = typename Plain<T>::Type;
  T& out = *static_cast<T*>(member);
  if constexpr (!std::is_same_v<T, P>) {
    out = P();
    put<P>(&*out, value);
  } else if constexpr (std::is_same_v<T, Value>) {
    out = value;
  } else if constexpr (kind_of<T>() == Field::Kind::kTexts) {
    out.clear();
    for (const Value& item : value.as<Value::List>()) out.push_back(item.as<std::string>());
  } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
    out = value.as<T>();
  } else if constexpr (std::is_enum_v<T>) {
    out = static_cast<T>(static_cast<int>(value.as<double>()));
  } else {
    out = static_cast<T>(value.as<double>());
  }
}

}  // namespace detail

/// `T` is a number, bool, std::string, a vector of strings, an optional one of those, or a `Value`
/// that its owner checks. An integer's range must fit its type.
template <class T>
[[nodiscard]] Field field(std::string_view name, T& member, Range range = {}) {
  return {.name = name,
          .kind = detail::kind_of<typename detail::Plain<T>::Type>(),
          .range = range,
          .choices = {},
          .member = &member,
          .get = &detail::get<T>,
          .put = &detail::put<T>};
}

/// `T` is an enum, an optional one, or a vector of strings that may hold any of the choices.
template <class T>
[[nodiscard]] Field choice(std::string_view name, T& member, Choices choices) {
  Field result = field(name, member);
  result.choices = choices;
  return result;
}

[[nodiscard]] Fields operator+(Fields first, const Fields& second);

/// Checks `given`, an object or null, and stores it in the fields. A null member keeps its
/// default. An unknown name or a bad value fails with what is allowed.
void read_options(const Value& given, const Fields& fields);

/// The options as an object.
[[nodiscard]] Value options_value(const Fields& fields);

/// A list of `{name, kind, default, min, max, choices}`.
[[nodiscard]] Value describe_options(const Fields& fields);

/// Stores options by name, so that a later release can add one, and checks them when read.
void persist_options(Archive& archive, const Fields& fields);

}  // namespace granulearn
