// With the Gram matrix written as Q T Q' for a tridiagonal T, each further strength costs only a
// sweep along T, for the weights and for each row's leverage alike.
#include "iim/ridge.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>

#include "base/grid.hpp"

namespace granulearn::iim {
namespace {

constexpr size_t kBlockRows = 128;
constexpr size_t kJudgedRows = 1024;
constexpr size_t kStrengths = 16;
constexpr double kStrengthStep = 4;

using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using PerStrength = std::array<double, kStrengths>;

/// out += a b'. The only matrix product, since each kind adds much to the download.
void add_product(const Grid<double>& a, const Grid<double>& b, Grid<double>& out) {
  const auto view = [](const Grid<double>& grid) {
    return Eigen::Map<const Matrix>(grid.data(), grid.rows(), grid.columns());
  };
  Eigen::Map<Matrix>(out.data(), out.rows(), out.columns()).noalias() +=
      view(a) * view(b).transpose();
}

[[gnu::noinline]] double dot(std::span<const double> a, std::span<const double> b) {
  using Vector = Eigen::Map<const Eigen::VectorXd>;
  return Vector(a.data(), a.size()).dot(Vector(b.data(), a.size()));
}

[[gnu::noinline]] void add_scaled(std::span<double> to, double factor,
                                  std::span<const double> from) {
  for (size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
}

struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> beside;  ///< `beside[k]` joins k - 1 and k.
  Grid<double> basis;          ///< Q'.
};

/// Householder's reduction. Eigen's cannot pause, and a thousand terms take half a second.
Task<Tridiagonal> reduce(Grid<double> gram) {
  const size_t n = gram.rows();
  Tridiagonal out{std::vector<double>(n), std::vector<double>(n), Grid<double>(n, n)};
  std::vector<double> image(n);
  // Row k of `gram` is left holding v, for the reflection I - v v'.
  for (size_t k = 0; k < n; ++k) {
    out.diagonal[k] = gram(k, k);
    const std::span<double> v = gram.row(k).subspan(k + 1);
    if (v.empty()) break;
    const double norm = std::copysign(std::sqrt(dot(v, v)), v[0]);
    out.beside[k + 1] = -norm;
    v[0] += norm;
    const double factor = std::abs(norm) > 1e-100 ? 1 / std::sqrt(norm * v[0]) : 0;
    for (double& value : v) value *= factor;
    const std::span<double> w = std::span(image).first(v.size());
    const auto rest = [&](size_t i) { return gram.row(k + 1 + i).subspan(k + 1); };
    for (size_t i = 0; i < v.size(); ++i) w[i] = dot(rest(i), v);
    add_scaled(w, -dot(w, v) / 2, v);
    for (size_t i = 0; i < v.size(); ++i) {
      add_scaled(rest(i), -v[i], w);
      add_scaled(rest(i), -w[i], v);
    }
    co_await Progress{0};
  }
  for (size_t k = n; k-- > 0;) {
    out.basis(k, k) = 1;
    const std::span<const double> v = gram.row(k).subspan(k + 1);
    for (size_t i = k + 1; i < n; ++i) {
      const std::span<double> row = out.basis.row(i).subspan(k + 1);
      add_scaled(row, -dot(row, v), v);
    }
    co_await Progress{0};
  }
  co_return out;
}

/// T + strength I = L D L', for every strength side by side.
class Path {
 public:
  Path(const Tridiagonal& t, std::span<const double> moments, const PerStrength& strengths)
      : steps_(moments.size()) {
    Step last{};
    for (size_t k = 0; k < steps_.size(); ++k) {
      const double moment = dot(t.basis.row(k), moments);
      for (size_t s = 0; s < kStrengths; ++s) {
        last.lower[s] = t.beside[k] * last.inverse[s];
        const double pivot = t.diagonal[k] + strengths[s] - (last.lower[s] * t.beside[k]);
        last.inverse[s] = 1 / std::max(pivot, strengths[s]);
        last.moment[s] = moment - (last.lower[s] * last.moment[s]);
      }
      steps_[k] = last;
    }
  }

  /// Adds the squared error that each strength makes on a row when it is fitted without it.
  void judge(std::span<const double> rotated, double target, PerStrength& errors) const {
    PerStrength swept{};
    PerStrength leverage{};
    PerStrength fitted{};
    for (size_t k = 0; k < steps_.size(); ++k) {
      const Step& step = steps_[k];
      for (size_t s = 0; s < kStrengths; ++s) {
        swept[s] = rotated[k] - (step.lower[s] * swept[s]);
        const double scaled = swept[s] * step.inverse[s];
        leverage[s] += scaled * swept[s];
        fitted[s] += scaled * step.moment[s];
      }
    }
    for (size_t s = 0; s < kStrengths; ++s) {
      const double error = (target - fitted[s]) / std::max(1 - leverage[s], 1e-12);
      errors[s] += error * error;
    }
  }

  [[nodiscard]] std::vector<double> weights(const Tridiagonal& t, size_t s) const {
    std::vector<double> out(steps_.size());
    double carried = 0;
    for (size_t k = steps_.size(); k-- > 0;) {
      const double rotated = (steps_[k].moment[s] * steps_[k].inverse[s]) - carried;
      add_scaled(out, rotated, t.basis.row(k));
      carried = steps_[k].lower[s] * rotated;
    }
    return out;
  }

 private:
  struct Step {
    PerStrength lower;
    PerStrength inverse;  ///< Of D.
    PerStrength moment;   ///< The right-hand side, swept through L.
  };
  std::vector<Step> steps_;
};

}  // namespace

Task<RidgeFit> fit_ridge(const Design& design, std::span<const float> targets,
                         std::optional<double> strength, bool judged) {
  const size_t rows = targets.size();
  const size_t terms = design.terms;
  const size_t block_rows = terms > 512 ? kBlockRows / 8 : kBlockRows;
  Grid<double> gram(terms, terms);
  std::vector<double> moments(terms);
  std::vector<double> row(terms);
  for (size_t first = 0; first < rows; first += block_rows) {
    Grid<double> block(terms, std::min(block_rows, rows - first));
    for (size_t i = 0; i < block.columns(); ++i) {
      design.fill(first + i, row);
      add_scaled(moments, targets[first + i], row);
      for (size_t k = 0; k < terms; ++k) block(k, i) = row[k];
    }
    add_product(block, block, gram);
    co_await Progress{0.8 * share_of(first, rows)};
  }

  // The terms are of order 1, so the useful strengths scale with the rows.
  PerStrength strengths{};
  double next = 16.0 * static_cast<double>(rows);
  for (double& value : strengths) {
    value = strength ? std::max(*strength, 1e-10 * static_cast<double>(rows)) : next;
    next /= kStrengthStep;
  }
  const Tridiagonal t = co_await reduce(std::move(gram)).during(0.8, 0.8);
  const Path path(t, moments, strengths);

  const size_t tried = judged || !strength ? std::min(rows, kJudgedRows) : 0;
  PerStrength errors{};
  for (size_t first = 0; first < tried; first += block_rows) {
    Grid<double> block(std::min(block_rows, tried - first), terms);
    Grid<double> rotated(block.rows(), terms);
    for (size_t i = 0; i < block.rows(); ++i) design.fill(first + i, block.row(i));
    add_product(block, t.basis, rotated);
    for (size_t i = 0; i < block.rows(); ++i)
      path.judge(rotated.row(i), targets[first + i], errors);
    co_await Progress{0.8 + (0.2 * share_of(first, tried))};
  }
  const auto best = static_cast<size_t>(std::ranges::min_element(errors) - errors.begin());
  co_return RidgeFit{.weights = path.weights(t, best),
                     .strength = strengths[best],
                     .error = errors[best] / static_cast<double>(std::max<size_t>(tried, 1))};
}

}  // namespace granulearn::iim
