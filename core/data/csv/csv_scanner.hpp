// Cuts CSV text into cells (RFC 4180, with any line ends and with spaces around cells).
#pragma once

#include <string>
#include <string_view>

#include "data/file/scanner.hpp"

namespace granulearn {

class CsvScanner final : public Scanner {
 public:
  /// A `delimiter` of ' ' stands for runs of spaces and tabs, and '\n' for none. Plain numbers have
  /// the decimal mark of `way`.
  CsvScanner(std::string_view text, char delimiter, Way way = Way::kFirst);

  [[nodiscard]] bool done() const override { return at_ == end_; }
  [[nodiscard]] Place place() const override {
    return {.offset = static_cast<size_t>(at_ - begin_), .line = line_};
  }
  [[nodiscard]] size_t size() const override { return end_ - begin_; }
  void seek(Place place) override;
  void skip_to(size_t line) override;
  /// A quote that is never closed is part of the text here.
  [[nodiscard]] Strings record() override;
  [[nodiscard]] std::string_view written(Place from, Place to) const override;
  /// Fails at a quote that is never closed.
  void scan(Body& body, size_t count) override;

  /// Fails if a quote that is never closed has been met since the last `seek`.
  void require_closed_quotes() const;

 private:
  [[nodiscard]] bool is_padding(char c) const;
  [[nodiscard]] bool ends_cell(char c) const;
  void skip_padding();
  /// Valid until the next call.
  std::string_view cell();
  bool quoted_cell(std::string_view& text);
  /// Steps over the delimiter or the line end after a cell; true if the record goes on.
  bool next_cell();

  const char* begin_;
  const char* at_;
  const char* end_;
  /// The last line end. Before it, a loop over digits needs no check of its bounds.
  const char* guard_;
  size_t line_ = 1;
  size_t open_quote_line_ = 0;
  char delimiter_;
  char mark_;
  std::string unescaped_;
};

/// The line ends in `text`, of any kind.
[[nodiscard]] size_t count_line_ends(std::string_view text);

}  // namespace granulearn
