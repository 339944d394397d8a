// The model loader, behind its checksum: whatever loads must also run. Seed it with tests/fixtures.
#include <cstdint>

#include "base/error.hpp"
#include "model/classifier.hpp"
#include "model/model_file.hpp"

namespace granulearn {
namespace {

void use(Model& model) {
  const Schema& schema = model.schema();
  Grid<double> cells(3, schema.feature_count(), kMissing);
  for (size_t j = 0; j < cells.columns(); ++j) {
    const bool category = schema.kinds()[j] == InputKind::kCategory;
    cells(0, j) = category && schema.level_count(j) == 0 ? kUnseen : 0;
    cells(1, j) = category ? kUnseen : 1e9;
  }
  static_cast<void>(model.options());
  static_cast<void>(model.predict({{schema.kinds().begin(), schema.kinds().end()}, cells}));
  static_cast<void>(model.explain({cells.row(1)}));
  if (auto* classifier = dynamic_cast<Classifier*>(&model)) {
    static_cast<void>(classifier->pruned({}));
    for (size_t i = 0; i < cells.rows(); ++i) classifier->learn_one({cells.row(i)}, 0);
  }
  static_cast<void>(save_model(model));
}

}  // namespace
}  // namespace granulearn

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace granulearn;
  // The input is taken for a whole file, and given the header and checksum that fit its body.
  constexpr size_t kHeader = 16;
  constexpr size_t kChecksum = 4;
  if (size < kHeader + kChecksum) return 0;
  try {
    use(*load_model(seal({data + kHeader, size - kHeader - kChecksum})));
  } catch (const Error&) {
    return 0;  // A refusal is a right answer.
  }
  return 0;
}
