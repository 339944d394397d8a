#include "global/curve.hpp"

namespace granulearn::global {

void Curve::persist(Archive& archive) {
  archive(column, ordered, cycle, edges, counts, bands, band_shares);
  weights.persist(archive, ordered);
  archive.require(bins() >= 2 && weights.rows() == bins() && cycle <= Cycle::kYear);
  archive.require(ordered ? bins() == edges.size() + 2 : edges.empty());
  archive.require(bands.empty() || bands.size() == bins());
  for (const std::uint8_t band : bands) archive.require(band < band_count());
  for (const float count : counts) archive.require(count >= 0 && count < 1e15F);
  for (const float share : band_shares) archive.require(share >= 0 && share <= 1);
}

}  // namespace granulearn::global
