#include "model/model_file.hpp"

#include <doctest/doctest.h>

#include "base/checksum.hpp"
#include "model/recipe.hpp"
#include "support/errors.hpp"
#include "support/sample_table.hpp"

namespace granulearn {
namespace {

const Table& rows() {
  static const Table table = table_of(sample_csv(24, 1));
  return table;
}

std::vector<Bytes> saved_models() {
  std::vector<Bytes> files;
  for (const std::string_view kind : {"qfam", "iim"}) {
    for (const std::string_view preset : {"auto", "paper"}) {
      Recipe recipe(kind_named(kind));
      read_options(sample_options(kind, preset), recipe.fields());
      files.push_back(save_model(*recipe.fit(rows()).finish()));
    }
  }
  return files;
}

std::string failure_to_load(std::span<const std::uint8_t> file) {
  return failure_of([&] { return load_model(file); });
}

TEST_CASE("the checksum is CRC-32") {
  CHECK(crc32(Bytes{'1', '2', '3', '4', '5', '6', '7', '8', '9'}) == 0xCBF43926U);
}

TEST_CASE("a cut, altered or newer file is refused with the reason") {
  for (const Bytes& file : saved_models()) {
    REQUIRE(save_model(*load_model(file)) == file);
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
      const size_t place = 16 + random.below(file.size() - 16);
      CHECK(failure_to_load(std::span(file).first(place)).find("cut short") != std::string::npos);
      Bytes altered = file;
      altered[place] ^= 1U << random.below(8);
      CHECK(failure_to_load(altered).find("checksum") != std::string::npos);
    }
    Bytes newer = file;
    newer[8] = 200;
    CHECK(failure_to_load(newer).find("format version 200") != std::string::npos);
  }
  CHECK(failure_to_load({}).find("not a granulearn model") != std::string::npos);
}

TEST_CASE("a body changed behind a matching checksum is refused, or is a model that runs") {
  for (const Bytes& file : saved_models()) {
    const auto body = unseal(file);
    Random random(2);
    for (int trial = 0; trial < 300; ++trial) {
      Bytes forged(body.begin(), body.end());
      forged[random.below(forged.size())] = static_cast<std::uint8_t>(random.below(256));
      const std::string failure = failure_of([&] {
        const auto model = load_model(seal(forged));
        const Inputs inputs = model->schema().inputs(rows());
        CHECK(model->predict(inputs).values.size() == rows().rows);
        return model->explain(inputs.row(0));
      });
      CHECK_FALSE(failure.starts_with("internal"));
    }
  }
}

}  // namespace
}  // namespace granulearn
