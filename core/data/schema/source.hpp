// One column of the user's table, used or not, as a schema remembers it.
#pragma once

#include <optional>
#include <vector>

#include "base/value.hpp"
#include "data/cell_loops.hpp"
#include "data/schema/left_out.hpp"
#include "data/schema/sightings.hpp"
#include "data/table.hpp"

namespace granulearn {

/// A stream's evidence about a column. It holds cells, so it is never published.
struct Watch {
  Value::List cells;            ///< A sample, as given.
  std::vector<double> targets;  ///< Of the sample's rows.
  size_t seen = 0;              ///< Cells since the watch began.
  size_t repeats = 0;           ///< Cells of the sample that `sightings` had met.
  Sightings sightings;

  void persist(Archive& archive) {
    archive(cells, targets, seen, repeats, sightings);
    archive.require(cells.size() == targets.size() && extent_of(targets).count == cells.size());
  }
};

struct Source {
  Flaw flaw = Flaw::kNone;
  bool kept = false;  ///< Named in `keep`.
  /// A stream has not yet made up its mind about it.
  bool watched = false;
  /// A stream has read words among its numbers as missing.
  bool had_strays = false;
  /// From the option `types`, or from a file's own typing.
  std::optional<ColumnType> stated;
  Watch watch;

  /// It is left out, but a stream still looks at its cells.
  [[nodiscard]] bool is_dormant() const { return watched && flaw != Flaw::kNone; }
  /// Adds a cell to the watch.
  void sample(const Value& cell, double target);
  /// Whether the next cell will complete a sample that is to be reviewed.
  [[nodiscard]] bool is_nearly_due() const;

  void persist(Archive& archive) {
    archive(flaw, kept, watched, had_strays, stated);
    archive.require(flaw <= Flaw::kLikelyRowNumber &&
                    stated.value_or(ColumnType::kText) <= ColumnType::kText);
    archive.private_section("WTCH", watch);
  }
};

}  // namespace granulearn
