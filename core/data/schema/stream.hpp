// Growing a schema row by row. Every decision rests on one row and on those before it, so it does
// not matter how the rows are cut into calls.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "data/schema/schema.hpp"

namespace granulearn {

/// One call of `Schema::extend`. The constructor does all that can fail and changes nothing.
class SchemaStream {
 public:
  SchemaStream(Schema& schema, const Table& table, Teaching teaching);

  /// Takes the columns of a stream's first row.
  static void open(Schema& schema, const Table& table);

  /// Gives the number of rows without a target.
  size_t run(const Schema::RowVisitor& visit);

 private:
  /// One column of the table, with what has been worked out about its cells.
  struct Lane {
    const Column* column = nullptr;
    Column spelt;                ///< A copy in which numbers are words, if it took one.
    std::vector<double> values;  ///< Its numbers or dates, if they were read beforehand.
    InputKind read_as = InputKind::kCategory;  ///< Which of the two.
    bool ignored = false;                      ///< A late column that `ignore` names.
    std::vector<std::int32_t> codes;           ///< The category of each word, once it has one.
  };

  // stream_check.cpp
  void read_targets(const Column& column);
  void check(Lane& lane, const Feature& feature);
  void check_new(Lane& lane, const Source& source);
  [[nodiscard]] bool is_real(const Column& column, size_t row) const;
  /// The feature that a column begins with, from its first real cell.
  [[nodiscard]] Feature first_feature(const Column& column, size_t row, const Source& source) const;
  /// What a column's name and the options say before any of its cells.
  [[nodiscard]] static Source first_source(const Schema& schema, const Column& column);
  /// Whether a word is a category, known or new, rather than a mark for "missing".
  [[nodiscard]] bool is_label(const Labels& labels, const Column& column, size_t level) const;

  // stream_rows.cpp
  void add_late_columns(size_t row);
  [[nodiscard]] const Column& words_of(Lane& lane) const;
  [[nodiscard]] double cell_of(size_t j, size_t row);
  /// Of a column that has turned out within this batch to hold numbers or dates.
  [[nodiscard]] double unchecked_cell(size_t j, size_t row);
  [[nodiscard]] double category_of(Feature& feature, Lane& lane, size_t row);

  // stream_review.cpp
  void settle(size_t j, size_t row);
  void watch(size_t source, size_t row);
  void review(size_t source);
  void use_as(size_t source, std::span<const InputKind> kinds, const Format& format);

  Schema& schema_;
  const Table& table_;
  Teaching teaching_;
  std::vector<Lane> lanes_;  ///< One for each of the schema's sources.
  std::vector<Lane> late_;   ///< The columns that it has not met, by name.
  std::vector<double> targets_;
  Value::List new_classes_;  ///< In the order of their rows.
  Strings texts_;            ///< Of the row at hand.
};

}  // namespace granulearn
