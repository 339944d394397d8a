// fit_csv KIND PRESET CSV_FILE MODEL_FILE: fits natively, for comparison with the wasm build.
#include <fstream>
#include <iostream>
#include <iterator>

#include "model/model_file.hpp"
#include "model/recipe.hpp"
#include "support/sample_table.hpp"

int main(int count, char** words) try {
  using namespace granulearn;
  if (count != 5) return 2;
  Recipe recipe(kind_named(words[1]));
  read_options(object({{"preset", words[2]}}), recipe.fields());
  std::ifstream input(words[3], std::ios::binary);
  const Table table = table_of({std::istreambuf_iterator<char>(input), {}});
  const Bytes file = save_model(*recipe.fit(table).finish());
  std::ofstream output(words[4], std::ios::binary);
  std::ranges::copy(file, std::ostreambuf_iterator<char>(output));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
