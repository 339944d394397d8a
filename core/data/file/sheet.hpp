// A workbook's sheet, whose cells come with their types: see wasm/src/workbook.ts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "data/file/scanner.hpp"

namespace granulearn {

struct Sheet {
  /// What a cell holds, and so what its value means.
  enum class Kind : std::uint8_t {
    kEmpty,
    kUnsaved,  ///< A formula whose result is not in the file.
    kWord,     ///< The value is an index into `words`.
    kNumber,
    kPercentage,  ///< 0.12 is shown as 12%.
    kDate,        ///< Milliseconds since 1970.
    kTime,        ///< A time of day or a duration, in hours.
  };

  size_t width = 0;
  Bytes kinds;  ///< Row after row.
  std::vector<double> values;
  Strings words;

  [[nodiscard]] Kind kind(size_t cell) const { return static_cast<Kind>(kinds[cell]); }
  /// The cell as CSV would hold it.
  [[nodiscard]] std::string text(size_t cell) const;
  /// Whether the parts agree, so that every cell can be read.
  [[nodiscard]] bool is_sound() const;
};

class SheetScanner final : public Scanner {
 public:
  explicit SheetScanner(const Sheet& sheet) : sheet_(sheet) {}

  [[nodiscard]] bool done() const override { return at_ == size(); }
  [[nodiscard]] Place place() const override {
    return {.offset = at_, .line = (at_ / sheet_.width) + 1};
  }
  [[nodiscard]] size_t size() const override { return sheet_.kinds.size(); }
  void seek(Place place) override { at_ = place.offset; }
  void skip_to(size_t line) override;
  [[nodiscard]] Strings record() override;
  [[nodiscard]] std::string_view written(Place /*from*/, Place /*to*/) const override { return {}; }
  void scan(Body& body, size_t count) override;

 private:
  /// How most of the numbers in a column are shown, from here on, as a `Trait`.
  [[nodiscard]] std::uint8_t usual_trait(size_t column) const;

  const Sheet& sheet_;
  size_t at_ = 0;
};

}  // namespace granulearn
