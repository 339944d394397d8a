// time_plain_qfam FILE ROWS COLUMNS: prints the seconds that the plain transcription takes to learn
// a table of doubles, each row followed by its label, and the nodes that it learns.
#include <chrono>
#include <fstream>
#include <iostream>
#include <string>

#include "base/grid.hpp"
#include "support/plain_qfam.hpp"

namespace granulearn {
namespace {

void scale_to_unit(Grid<double>& table, size_t column) {
  double low = table(0, column);
  double high = low;
  for (size_t i = 0; i < table.rows(); ++i) {
    low = std::min(low, table(i, column));
    high = std::max(high, table(i, column));
  }
  for (size_t i = 0; i < table.rows(); ++i) {
    table(i, column) = high > low ? (table(i, column) - low) / (high - low) : 0;
  }
}

}  // namespace
}  // namespace granulearn

int main(int count, char** words) try {
  using namespace granulearn;
  if (count != 4) return 2;
  const size_t columns = std::stoul(words[3]);
  Grid<double> table(std::stoul(words[2]), columns + 1);
  std::ifstream(words[1], std::ios::binary)
      .read(reinterpret_cast<char*>(table.data()),
            static_cast<std::streamsize>(table.rows() * table.columns() * sizeof(double)));

  const auto start = std::chrono::steady_clock::now();
  for (size_t j = 0; j < columns; ++j) scale_to_unit(table, j);
  PlainQfam network({});
  for (size_t i = 0; i < table.rows(); ++i) {
    network.learn(table.row(i).first(columns), static_cast<int>(table(i, columns)));
  }
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  std::cout << spent.count() << ' ' << network.nodes().size() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
