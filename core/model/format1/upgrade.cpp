#include "model/format1/upgrade.hpp"

#include "model/model.hpp"

namespace granulearn::format1 {

Bytes upgrade(std::span<const std::uint8_t> body) {
  Archive old(body);
  Archive out;
  ModelKind kind{};
  old(kind);
  out.section("KIND", kind);
  upgrade_schema(old, out);

  Notes notes;
  double skipped = 0;
  old(notes, skipped);
  out.section("NOTE", notes, skipped);

  (kind == ModelKind::kQfam ? upgrade_qfam : upgrade_iim)(old, out);
  old.require(old.unread() == 0);
  return out.take();
}

}  // namespace granulearn::format1
