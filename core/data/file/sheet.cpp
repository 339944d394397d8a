#include "data/file/sheet.hpp"

#include <algorithm>
#include <array>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace granulearn {
namespace {

using enum Sheet::Kind;

/// The trait of a column of `kNumber`, and of each later kind.
constexpr auto kTraits = std::to_array<std::uint8_t>({0, kPercentages, kDates, kHours});

size_t trait_index(Sheet::Kind kind) {
  return static_cast<size_t>(kind) - static_cast<size_t>(kNumber);
}

/// Rounded to a spreadsheet's 15 digits, because 0.07 * 100 is not 7.
double percent(double share) { return round_to_digits(100 * share, 15); }

}  // namespace

std::string Sheet::text(size_t cell) const {
  const double value = values[cell];
  switch (kind(cell)) {
    case kWord: return std::string(trimmed(words[static_cast<size_t>(value)]));
    case kNumber: return number_text(value);
    case kPercentage: return concat({percent(value), "%"});
    case kDate: return date_text(value);
    case kTime: return clock_text(value);
    default: return {};
  }
}

bool Sheet::is_sound() const {
  if (width == 0 || kinds.size() != values.size() || kinds.size() % width != 0) return false;
  for (size_t cell = 0; cell < kinds.size(); ++cell) {
    const double value = values[cell];
    if (kind(cell) > kTime || !std::isfinite(kind(cell) == kPercentage ? 100 * value : value) ||
        (kind(cell) == kDate && !is_date(value)) ||
        (kind(cell) == kWord && (value < 0 || value >= static_cast<double>(words.size())))) {
      return false;
    }
  }
  return true;
}

void SheetScanner::skip_to(size_t line) {
  at_ = std::max(at_, std::min(line - 1, size() / sheet_.width) * sheet_.width);
}

Strings SheetScanner::record() {
  Strings cells;
  while (cells.size() < sheet_.width) cells.push_back(sheet_.text(at_++));
  return cells;
}

std::uint8_t SheetScanner::usual_trait(size_t column) const {
  std::array<size_t, kTraits.size()> counts{};
  for (size_t cell = at_ + column; cell < size(); cell += sheet_.width) {
    if (sheet_.kind(cell) >= kNumber) ++counts[trait_index(sheet_.kind(cell))];
  }
  return kTraits[std::ranges::max_element(counts) - counts.begin()];
}

void SheetScanner::scan(Body& body, size_t count) {
  for (size_t j = 0; j < sheet_.width && body.rows.empty() && !body.after_blank; ++j) {
    body.sinks[j].traits = usual_trait(j);
  }
  for (; count > 0 && !done() && place().line <= body.last_line; --count) {
    const size_t line = place().line;
    bool filled = false;
    for (CellSink& sink : body.sinks) {
      const size_t cell = at_++;
      const Sheet::Kind kind = sheet_.kind(cell);
      // A share is the same number whether or not it is shown as a percentage.
      const bool usual =
          kind >= kNumber && ((kTraits[trait_index(kind)] ^ sink.traits) & (kDates | kHours)) == 0;
      if (usual && !sink.as_text) {
        const double value = sheet_.values[cell];
        body.put(sink, sink.traits == kPercentages ? percent(value) : value);
        filled = true;
      } else if (const std::string text = sheet_.text(cell); !text.empty()) {
        body.put(sink, text);
        filled = true;
      }
    }
    body.end_record(line, filled, 0);
  }
}

}  // namespace granulearn
