#include "model/format1/upgrade.hpp"

#include "model/model.hpp"

namespace granulearn::format1 {
namespace {

struct OldNote {
  std::string code;
  std::string message;

  void persist(Archive& archive) { archive(code, message); }
};

}  // namespace

Bytes upgrade(std::span<const std::uint8_t> body) {
  Archive old(body);
  Archive out;
  ModelKind kind{};
  old(kind);
  out.section("KIND", kind);
  upgrade_schema(old, out);

  std::vector<OldNote> old_notes;
  double skipped = 0;
  old(old_notes, skipped);
  Notes notes;
  for (const OldNote& note : old_notes) add_note(notes, note.code, {note.message});
  out.section("NOTE", notes, skipped);

  (kind == ModelKind::kQfam ? upgrade_qfam : upgrade_iim)(old, out);
  old.require(old.unread() == 0);
  return out.take();
}

}  // namespace granulearn::format1
