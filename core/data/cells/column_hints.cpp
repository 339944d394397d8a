#include "base/error.hpp"
#include "data/cells/column_types.hpp"
#include "data/names.hpp"
#include "data/schema/schema.hpp"

namespace granulearn {
namespace {

ColumnType type_named(const Value& name) {
  for (size_t i = 0; i < kColumnTypes.size(); ++i) {
    if (name == Value(kColumnTypes[i])) return static_cast<ColumnType>(i);
  }
  fail(Code::kInvalidOption,
       {R"(Option "types" takes "number", "category", "date" or "text", for all columns or by )"
        "column name, not ",
        name.describe(), "."},
       {.option = "types"});
}

}  // namespace

std::vector<ColumnHint> hints_for(const Table& table, const ReadOptions& options,
                                  const Schema& like) {
  std::vector<ColumnHint> hints(table.columns.size());
  like.describe_columns(table, hints);
  if (options.types.is<Value::Object>()) {
    const Strings names = table.names();
    for (const auto& [name, type] : options.types.as<Value::Object>()) {
      if (type.is_null()) continue;
      hints[find_name(names, name, "Option \"types\"")].type = type_named(type);
    }
  } else if (!options.types.is_null()) {
    for (ColumnHint& hint : hints) hint.type = type_named(options.types);
  }
  return hints;
}

}  // namespace granulearn
