#include "data/schema/schema.hpp"

#include "model/format1/upgrade.hpp"

namespace granulearn::format1 {

void upgrade_schema(Archive& old, Archive& out) {
  Schema schema;
  old(schema);
  out.section("SCHM", schema);
}

}  // namespace granulearn::format1
