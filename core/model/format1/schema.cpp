#include "data/schema/schema.hpp"

#include "model/format1/upgrade.hpp"

namespace granulearn::format1 {
namespace {

struct OldMarks {
  bool usual = true;
  std::vector<std::string> words;
  std::vector<double> numbers;

  void persist(Archive& archive) { archive(usual, words, numbers); }
};

/// Reads the old layout, and writes the new one.
struct OldFeature {
  std::string name;
  size_t source = 0;
  InputKind kind{};
  bool open = false;
  Format format;
  Strings keys;
  Value::List labels;
  bool caseless = false;

  void persist(Archive& archive) {
    archive(name, source, kind, open);
    if (archive.reading()) {
      archive(format.way, format.guessed, format.respelt, format.strays, format.counts_rows,
              format.unit, format.blanked, keys, labels, caseless);
    } else {
      bool retired = false;
      archive(format, keys, labels, caseless, retired);
    }
  }
};

}  // namespace

void upgrade_schema(Archive& old, Archive& out) {
  Value options;
  Strings names;
  Origin::Kind origin{};
  OldMarks marks;
  std::vector<OldFeature> features;
  OldFeature target;
  old(options, names, origin, marks, features, target);

  // Why a column was left out is in the old notes, which stay. A stream that has begun goes on as
  // a fitted model does: with new categories and classes, but no new columns.
  std::vector<Source> sources(names.size(), {.flaw = Flaw::kIgnored});
  for (const OldFeature& feature : features) {
    old.require(feature.source < sources.size() && feature.kind != InputKind::kText);
    sources[feature.source].flaw = Flaw::kNone;
  }
  bool is_stream = sources.empty();
  Preset preset = Preset::kAuto;
  out.section("SCHM", options, names, origin, marks, features, target, sources, preset, is_stream);
}

}  // namespace granulearn::format1
