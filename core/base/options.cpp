#include "base/options.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"

namespace granulearn {
namespace {

using Kind = Field::Kind;

bool bounded(const Range& range) { return range.high < std::numeric_limits<double>::max(); }

bool contains(const Range& range, double x) {
  return (range.open_low ? x > range.low : x >= range.low) &&
         (range.open_high ? x < range.high : x <= range.high);
}

std::string allowed(const Field& field) {
  if (field.kind == Kind::kFlag) return "true or false";
  if (field.kind == Kind::kText) return "a string";
  if (!field.choices.empty()) {
    const char* opening = field.kind == Kind::kTexts ? "an array with any of " : "one of ";
    std::string names;
    for (const std::string_view name : field.choices) {
      names += concat({names.empty() ? opening : ", ", in_quotes(name)});
    }
    return names;
  }
  if (field.kind == Kind::kTexts) return "an array of strings";
  const Range& range = field.range;
  std::string text = concat({field.kind == Kind::kInteger ? "a whole number" : "a number",
                             range.open_low ? " above " : " of at least ", range.low});
  if (bounded(range))
    text += concat({range.open_high ? " and below " : " and at most ", range.high});
  return text;
}

/// The value to store, or null if `value` is not allowed.
Value checked(const Field& field, const Value& value) {
  bool valid = true;
  switch (field.kind) {
    case Kind::kNumber:
    case Kind::kInteger:
      valid = value.is<double>() && contains(field.range, value.as<double>()) &&
              (field.kind == Kind::kNumber || std::trunc(value.as<double>()) == value.as<double>());
      break;
    case Kind::kFlag: valid = value.is<bool>(); break;
    case Kind::kText: valid = value.is<std::string>(); break;
    case Kind::kTexts:
      valid = value.is<Value::List>() &&
              std::ranges::all_of(value.as<Value::List>(), [&](const Value& item) {
                return item.is<std::string>() &&
                       (field.choices.empty() ||
                        std::ranges::count(field.choices, item.as<std::string>()) > 0);
              });
      break;
    case Kind::kChoice:
      for (size_t i = 0; i < field.choices.size(); ++i) {
        if (value == Value(field.choices[i])) return i;
      }
      return {};
    case Kind::kAny: break;
  }
  return valid ? value : Value();
}

Value current(const Field& field) {
  Value value = field.get(field.member);
  if (field.kind != Kind::kChoice || value.is_null()) return value;
  return field.choices[static_cast<size_t>(value.as<double>())];
}

[[noreturn]] void fail_unknown(const std::string& name, const Fields& fields) {
  std::string names;
  for (const Field& field : fields) names += concat({names.empty() ? "" : ", ", field.name});
  fail(Code::kInvalidOption,
       {"There is no option ", in_quotes(name), ". The options are ", names, "."},
       {.option = name});
}

}  // namespace

Fields operator+(Fields first, const Fields& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void read_options(const Value& given, const Fields& fields) {
  if (given.is_null()) return;
  if (!given.is<Value::Object>()) {
    fail(Code::kInvalidOption, {"The options must be an object, not ", given.describe(), "."});
  }
  for (const auto& [name, value] : given.as<Value::Object>()) {
    const auto field = std::ranges::find(fields, name, &Field::name);
    if (field == fields.end()) fail_unknown(name, fields);
    if (value.is_null()) continue;
    const Value stored = checked(*field, value);
    if (stored.is_null()) {
      fail(Code::kInvalidOption,
           {"Option \"", name, "\" must be ", allowed(*field), ", not ", value.describe(), "."},
           {.option = name});
    }
    field->put(field->member, stored);
  }
}

Value options_value(const Fields& fields) {
  Value out = Value::Object();
  for (const Field& field : fields) out.at(field.name) = current(field);
  return out;
}

Value describe_options(const Fields& fields) {
  static constexpr auto kKinds = std::to_array<std::string_view>(
      {"number", "integer", "boolean", "choice", "string", "strings", "other"});
  return list_of(fields, [](const Field& field) {
    Value out = object({{"name", field.name},
                        {"kind", kKinds[static_cast<size_t>(field.kind)]},
                        {"default", current(field)}});
    if (!field.choices.empty()) out.at("choices") = list_of(field.choices);
    if (field.kind == Kind::kNumber || field.kind == Kind::kInteger) {
      out.at("min") = field.range.low;
      if (bounded(field.range)) out.at("max") = field.range.high;
      if (field.range.open_low) out.at("minExclusive") = true;
      if (field.range.open_high) out.at("maxExclusive") = true;
    }
    return out;
  });
}

void persist_options(Archive& archive, const Fields& fields) {
  Value stored = archive.reading() ? Value() : options_value(fields);
  archive(stored);
  if (!archive.reading()) return;
  archive.require(stored.is<Value::Object>());
  for (const Value::Member& option : stored.as<Value::Object>()) {
    if (std::ranges::find(fields, option.key, &Field::name) != fields.end()) continue;
    fail(Code::kInvalidModel, {"The model file has the option ", in_quotes(option.key),
                               ", which is newer than this release. Update granulearn."});
  }
  try {
    read_options(stored, fields);
  } catch (const Error&) {
    archive.require(false);
  }
}

}  // namespace granulearn
