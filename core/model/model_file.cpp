#include "model/model_file.hpp"

#include <algorithm>
#include <array>

#include "base/checksum.hpp"
#include "base/error.hpp"
#include "model/format1/upgrade.hpp"
#include "model/recipe.hpp"

namespace granulearn {
namespace {

constexpr std::array<std::uint8_t, 8> kMagic{0x89, 'G', 'R', 'A', 'N', 'U', '\r', '\n'};
constexpr size_t kWord = sizeof(std::uint32_t);
constexpr size_t kHeaderSize = kMagic.size() + (2 * kWord);

void append(Bytes& file, std::span<const std::uint8_t> bytes) {
  file.insert(file.end(), bytes.begin(), bytes.end());
}

std::uint32_t word_at(std::span<const std::uint8_t> file, size_t offset) {
  return from_bytes<std::uint32_t>(file.subspan(offset, kWord));
}

}  // namespace

Bytes seal(std::span<const std::uint8_t> body, std::uint32_t version) {
  Bytes file;
  file.reserve(kHeaderSize + body.size() + kWord);
  append(file, kMagic);
  append(file, to_bytes(version));
  append(file, to_bytes(body.size()));
  append(file, body);
  append(file, to_bytes(crc32(file)));
  return file;
}

std::span<const std::uint8_t> unseal(std::span<const std::uint8_t> file) {
  if (file.size() < kMagic.size() || !std::ranges::equal(file.first(kMagic.size()), kMagic)) {
    fail(Code::kInvalidModel, {"This is not a granulearn model. Pass the bytes from save()."});
  }
  if (file.size() < kHeaderSize + kWord)
    fail(Code::kInvalidModel, {"The model file is cut short."});
  const std::uint32_t version = word_at(file, kMagic.size());
  if (version > kFormatVersion) {
    fail(Code::kInvalidModel,
         {"The model file has format version ", version,
          ", which is newer than this release reads (", kFormatVersion, "). Update granulearn."});
  }
  const size_t end = file.size() - kWord;
  const auto body = file.first(end).subspan(kHeaderSize);
  const std::uint32_t length = word_at(file, kMagic.size() + kWord);
  if (length > body.size()) {
    fail(Code::kInvalidModel,
         {"The model file is cut short: ", length - body.size(), " bytes are missing."});
  }
  if (version == 0 || length != body.size() || word_at(file, end) != crc32(file.first(end))) {
    fail(Code::kInvalidModel, {"The model file has been altered: its checksum does not match."});
  }
  return body;
}

Bytes save_model(const Model& model, SaveOptions options) {
  Archive archive(options.resume ? Archive::Keep::kEverything : Archive::Keep::kPublic);
  (void)model.population();  // This takes in the latest rows, which a public file leaves out.
  ModelKind kind = model.kind();
  archive.section("KIND", kind);
  const std::unique_ptr<Model> stand_in = options.resume ? nullptr : model.publishable();
  archive(stand_in ? *stand_in : const_cast<Model&>(model));  // Writing changes nothing.
  return seal(archive.take());
}

std::unique_ptr<Model> load_model(std::span<const std::uint8_t> file) {
  std::span<const std::uint8_t> body = unseal(file);
  Bytes upgraded;
  if (word_at(file, kMagic.size()) == 1) body = upgraded = format1::upgrade(body);

  Archive archive(body);
  ModelKind kind{};
  archive.section("KIND", kind);
  archive.require(kind <= ModelKind::kIim);
  std::unique_ptr<Model> model = empty_model(kind);
  archive(*model);
  archive.require(archive.unread() == 0);
  return model;
}

}  // namespace granulearn
