#include <iostream>

#include "data/csv/csv.hpp"
#include "model/classifier.hpp"

int main() try {
  using namespace granulearn;
  Notes notes;
  Table table;
  read_csv("size,kind\n1.5,small\n2.5,small\n8.5,large\n9.5,large\n", {}, {}, table, notes)
      .finish();
  const auto model = Classifier::fit(table, {}).finish();
  const std::vector<double> row{9};
  std::cout << model->schema().classes()[static_cast<size_t>(model->predict_one({row}))].text()
            << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
