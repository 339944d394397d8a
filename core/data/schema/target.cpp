#include "data/schema/target.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "data/cell_loops.hpp"
#include "data/limits.hpp"

namespace granulearn {
namespace {

/// More distinct fractions than this are not grades or steps of a scale.
constexpr size_t kMostGrades = 20;

bool is_continuous(const std::vector<double>& numbers) {
  const Extent extent = extent_of(numbers);
  const size_t distinct = count_distinct(numbers, kMaxClasses + 1);
  if (!all_whole(numbers))
    return distinct > kMostGrades || (distinct > 3 && 2 * distinct > extent.count);
  // Classes that are numbered have several rows each, and leave few numbers out.
  const bool gappy = extent.high - extent.low > 1.5 * static_cast<double>(distinct);
  return distinct > kMaxClasses || (distinct > 100 && gappy) ||
         (distinct > kMostGrades && 3 * distinct > extent.count) ||
         (distinct >= 8 && gappy && 3 * distinct > 2 * extent.count);
}

[[noreturn]] void fail_continuous(std::string_view name) {
  fail(
      Code::kWrongTarget,
      {"The target ", in_quotes(name),
       " is a continuous number, and Qfam predicts classes. Use Iim, or choose another \"target\". "
       "If these numbers are classes, read the file with its type set to \"category\"."});
}

}  // namespace

TargetKind suited_kind(const Column& column) {
  if (column.type != ColumnType::kNumber) return TargetKind::kClass;
  const size_t distinct = count_distinct(column.numbers, kMostGrades + 1);
  const bool few = distinct <= 2 || (distinct <= kMostGrades && all_whole(column.numbers) &&
                                     3 * distinct <= extent_of(column.numbers).count);
  return few ? TargetKind::kClass : TargetKind::kNumber;
}

void require_target(const Column& column, TargetKind kind) {
  require_no_doubt(column);
  const std::string name = in_quotes(column.name);
  if (kind == TargetKind::kNumber) {
    if (column.type == ColumnType::kNumber) return;
    fail(Code::kWrongTarget,
         {"The target ", name, " holds ", column.type == ColumnType::kDate ? "dates" : "text",
          ", and Iim predicts numbers. Use Qfam for classes, or choose another \"target\"."});
  }
  if (column.is_numeric() && is_continuous(column.numbers)) fail_continuous(column.name);
  if (column.type == ColumnType::kText) {
    const std::vector<size_t> counts = count_codes(column.codes, column.levels.size());
    const auto once = static_cast<size_t>(std::ranges::count(counts, 1));
    if (once > kMostGrades && 2 * once > column.codes.size() && counts.size() <= kMaxClasses) {
      fail(Code::kWrongTarget, {"The target ", name,
                                " has a different value in most rows, so it holds no classes. "
                                "Choose another \"target\"."});
    }
  }
}

void require_class_count(std::string_view name, size_t classes, const Value& newest) {
  if (classes > kMostGrades && newest.is<double>() &&
      std::floor(newest.as<double>()) != newest.as<double>()) {
    fail_continuous(name);
  }
  if (classes > kMaxClasses) {
    fail(Code::kLimitExceeded,
         {"The target ", in_quotes(name), " has more than ", kMaxClasses,
          " classes, which is the limit. Merge some, or use Iim if it is a quantity."});
  }
}

}  // namespace granulearn
