// With the Gram matrix X'X written as Q T Q' for a tridiagonal T, each further strength s costs
// only a sweep along T, for the weights w = Q (T + s I)^-1 Q' X'y and for each row's leverage h =
// x' Q (T + s I)^-1 Q' x alike. A row's leave-one-out error is then (y - x'w) / (1 - h).
//
// With more terms than rows the dual form is smaller: X X' = Q T Q', a = Q (T + s I)^-1 Q' y and
// w = X'a. Row i's leave-one-out error is then a_i over the i-th diagonal entry of (X X' + s I)^-1,
// which the same sweep gives if the i-th unit vector stands in for x.
#include "numeric/ridge.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "numeric/ridge_kernels.hpp"

namespace granulearn {
namespace {

using namespace ridge;

/// The leave-one-out error is measured on this many rows, which places it to about 4%.
constexpr size_t kJudgedRows = 1024;

/// Householder's reduction to tridiagonal form, a column at a time. Eigen's `Tridiagonalization`
/// cannot pause, and a thousand terms take half a second.
class Reduction {
 public:
  /// Only the upper triangle of `gram` is read.
  Reduction(Grid<double> gram, size_t terms)
      : gram_(std::move(gram)), basis_(terms, gram_.columns()), beside_(terms + 1), image_(terms) {}

  [[nodiscard]] size_t size() const { return basis_.rows(); }
  [[nodiscard]] double diagonal(size_t k) const { return gram_(k, k); }
  /// The entry of T that joins k - 1 and k.
  [[nodiscard]] double beside(size_t k) const { return beside_[k]; }
  [[nodiscard]] const Grid<double>& basis() const { return basis_; }

  /// Clears row k beyond T, and leaves there the v of the reflection I - v v' that does so. To be
  /// called for each k in turn.
  void reflect(size_t k) {
    const std::span<double> v = tail(k, k + 1);
    if (v.empty()) return;
    const double norm = std::copysign(std::sqrt(dot(v, v)), v[0]);
    beside_[k + 1] = -norm;
    v[0] += norm;
    const double factor = std::abs(norm) > 1e-100 ? 1 / std::sqrt(norm * v[0]) : 0;
    for (double& value : v) value *= factor;
    const std::span<double> w = std::span(image_).first(v.size());
    std::ranges::fill(w, 0.0);
    for (size_t i = 0; i < v.size(); ++i) {
      const std::span<const double> row = tail(k + 1 + i, k + 1 + i);
      w[i] += dot(row, v.subspan(i));
      add_scaled(w.subspan(i + 1), v[i], row.subspan(1));
    }
    add_scaled(w, -dot(w, v) / 2, v);
    for (size_t i = 0; i < v.size(); ++i) {
      const std::span<double> row = tail(k + 1 + i, k + 1 + i);
      add_scaled(row, -v[i], w.subspan(i));
      add_scaled(row, -w[i], v.subspan(i));
    }
  }

  /// Multiplies reflection k into Q. To be called for each k, from the last to the first.
  void accumulate(size_t k) {
    basis_(k, k) = 1;
    const std::span<const double> v = tail(k, k + 1);
    const std::span<double> w = std::span(image_).first(v.size());
    std::ranges::fill(w, 0.0);
    const auto row = [&](size_t i) { return basis_.row(k + 1 + i).subspan(k + 1, v.size()); };
    for (size_t i = 0; i < v.size(); ++i) add_scaled(w, v[i], row(i));
    for (size_t i = 0; i < v.size(); ++i) add_scaled(row(i), -v[i], w);
  }

 private:
  std::span<double> tail(size_t row, size_t from) {
    return gram_.row(row).subspan(from, size() - from);
  }

  Grid<double> gram_;
  Grid<double> basis_;  ///< Q.
  std::vector<double> beside_;
  std::vector<double> image_;
};

PerStrength strengths_to_try(std::optional<double> given, size_t rows) {
  // The terms are of order 1, so the useful strengths scale with the rows.
  PerStrength strengths{};
  double next = 16.0 * static_cast<double>(rows);
  for (double& strength : strengths) {
    strength = given ? std::max(*given, 1e-10 * static_cast<double>(rows)) : next;
    next /= 4;
  }
  return strengths;
}

std::vector<FactorRow> factorise(const Reduction& t, std::span<const double> moments,
                                 const PerStrength& strengths) {
  std::vector<double> rotated(t.size());
  for (size_t k = 0; k < t.size(); ++k) add_scaled(rotated, moments[k], t.basis().row(k));
  std::vector<FactorRow> factors(t.size());
  FactorRow last{};
  for (size_t k = 0; k < t.size(); ++k) {
    for (size_t s = 0; s < strengths.size(); ++s) {
      last.lower[s] = t.beside(k) * last.inverse[s];
      const double pivot = t.diagonal(k) + strengths[s] - (last.lower[s] * t.beside(k));
      last.inverse[s] = 1 / std::max(pivot, strengths[s]);
      last.moment[s] = rotated[k] - (last.lower[s] * last.moment[s]);
    }
    factors[k] = last;
  }
  return factors;
}

std::vector<double> weights_for(const Reduction& t, std::span<const FactorRow> factors, size_t s) {
  std::vector<double> rotated(t.size());
  double carried = 0;
  for (size_t k = t.size(); k-- > 0;) {
    rotated[k] = (factors[k].moment[s] * factors[k].inverse[s]) - carried;
    carried = factors[k].lower[s] * rotated[k];
  }
  std::vector<double> weights(t.size());
  for (size_t k = 0; k < t.size(); ++k) weights[k] = dot(rotated, t.basis().row(k));
  return weights;
}

}  // namespace

Task<RidgeFit> fit_ridge(const Design& design, std::span<const float> targets,
                         std::optional<double> strength, bool judged) {
  const size_t rows = targets.size();
  const bool dual = rows > 0 && design.terms > rows;
  const size_t size = dual ? rows : design.terms;
  const size_t width = whole_tiles(size);
  std::vector<double> row(design.terms);
  Grid<double> transposed(dual ? design.terms : 0, width);
  std::vector<double> moments(size);
  for (size_t i = 0; dual && i < rows; ++i) {
    design.fill(i, row);
    for (size_t k = 0; k < row.size(); ++k) transposed(k, i) = row[k];
    moments[i] = targets[i];
  }

  Grid<double> gram(width, width);
  Grid<double> block(size > 256 ? 32 : 64, width);
  const size_t depth = dual ? design.terms : rows;
  for (size_t first = 0; first < depth; first += block.rows()) {
    if (depth - first < block.rows()) block = Grid<double>(depth - first, width);
    if (dual) std::copy_n(&transposed(first, 0), block.rows() * width, block.data());
    for (size_t i = 0; !dual && i < block.rows(); ++i) {
      design.fill(first + i, block.row(i).first(size));
      add_scaled(moments, targets[first + i], block.row(i));
    }
    add_product(block, block, gram);
    co_await Progress{0.7 * share_of(first, depth)};
  }

  Reduction t(std::move(gram), size);
  for (size_t k = 0; k < 2 * size; ++k) {
    if (k < size) {
      t.reflect(k);
    } else {
      t.accumulate((2 * size) - 1 - k);
    }
    if (k % 8 == 7) co_await Progress{0.7};
  }
  const PerStrength strengths = strengths_to_try(strength, rows);
  const std::vector<FactorRow> factors = factorise(t, moments, strengths);

  constexpr size_t kJudgedAtOnce = 4 * kTile;
  const size_t tried = judged || !strength ? std::min(rows, kJudgedRows) : 0;
  PerStrength errors{};
  Grid<double> columns(size, kJudgedAtOnce);
  Grid<double> rotated(kJudgedAtOnce, width);
  for (size_t first = 0; first < tried; first += kJudgedAtOnce) {
    const size_t count = std::min(kJudgedAtOnce, tried - first);
    if (!dual) {
      for (size_t i = 0; i < count; ++i) {
        design.fill(first + i, row);
        for (size_t k = 0; k < size; ++k) columns(k, i) = row[k];
      }
      std::memset(rotated.data(), 0, kJudgedAtOnce * width * sizeof(double));
      add_product(columns, t.basis(), rotated);
    }
    for (size_t i = 0; i < count; ++i) {
      add_left_out_errors(factors, dual ? t.basis().row(first + i) : rotated.row(i),
                          dual ? std::nullopt : std::optional<double>(targets[first + i]), errors);
    }
    co_await Progress{0.7 + (0.3 * share_of(first, tried))};
  }
  const auto best = static_cast<size_t>(std::ranges::min_element(errors) - errors.begin());
  std::vector<double> weights = weights_for(t, factors, best);
  if (dual) {
    for (size_t k = 0; k < row.size(); ++k) row[k] = dot(weights, transposed.row(k));
    weights = std::move(row);
  }
  co_return RidgeFit{.weights = std::move(weights),
                     .strength = strengths[best],
                     .error = errors[best] / static_cast<double>(std::max<size_t>(tried, 1))};
}

}  // namespace granulearn
