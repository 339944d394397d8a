// The inner loops of a ridge solve.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "base/grid.hpp"

namespace granulearn::ridge {

/// Products work on tiles of this many rows and columns.
inline constexpr size_t kTile = 4;

[[nodiscard]] constexpr size_t whole_tiles(size_t count) {
  return (count + kTile - 1) / kTile * kTile;
}

/// out += a' b, for whole tiles. When `a` is `b`, the tiles below the diagonal are skipped.
void add_product(const Grid<double>& a, const Grid<double>& b, Grid<double>& out);

/// Over the length of `a`.
[[nodiscard]] double dot(std::span<const double> a, std::span<const double> b);

/// Over the length of `to`.
void add_scaled(std::span<double> to, double factor, std::span<const double> from);

/// One number for each ridge strength that is tried.
using PerStrength = std::array<double, 16>;

/// A row of the factors of T + strength I = L D L', where T is tridiagonal.
struct FactorRow {
  PerStrength lower;
  PerStrength inverse;  ///< Of D.
  PerStrength moment;   ///< The right-hand side, swept through L.
};

/// Adds the squared error that each strength makes on a row when it is fitted without that row.
/// `rotated` is the row's terms in the basis of T. In the dual form it is the row's unit vector,
/// and there is no `target`.
void add_left_out_errors(std::span<const FactorRow> factors, std::span<const double> rotated,
                         std::optional<double> target, PerStrength& errors);

}  // namespace granulearn::ridge
