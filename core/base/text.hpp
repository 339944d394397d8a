// Building messages and printing numbers without iostreams, which would double the wasm file.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace granulearn {

/// The number nearest to `text`, which is written as in JSON.
[[nodiscard]] double parse_plain(std::string_view text);

/// The shortest text that reads back as exactly `value`.
[[nodiscard]] std::string number_text(double value);

/// The number nearest to `value` that has `digits` significant decimal digits.
[[nodiscard]] double round_to_digits(double value, int digits);

/// `text` in double quotes, cut short if it would swamp a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// One part of a message: text, which it only refers to, or a number.
class Piece {
 public:
  Piece(std::string_view text) : text_(text) {}
  Piece(const std::string& text) : text_(text) {}
  Piece(const char* text) : text_(text) {}
  Piece(double number) : number_(number), is_number_(true) {}
  Piece(std::integral auto number) : Piece(static_cast<double>(number)) {}

  void append_to(std::string& out) const;

 private:
  std::string_view text_;
  double number_ = 0;
  bool is_number_ = false;
};

using Pieces = std::initializer_list<Piece>;

[[nodiscard]] std::string concat(Pieces pieces);

}  // namespace granulearn
