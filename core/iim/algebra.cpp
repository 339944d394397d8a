// Only fixed-size Eigen types are used: its general product alone would add 16 kB of code.
#include "iim/algebra.hpp"

#include <Eigen/Core>

namespace granulearn::iim {
namespace {

using Tile = Eigen::Matrix<double, kTile, kTile, Eigen::RowMajor>;
using Strip = Eigen::Array<double, 1, kTile>;
using FloatStrip = Eigen::Array<float, 1, kTile>;

}  // namespace

void add_product(const Grid<double>& a, const Grid<double>& b, Grid<double>& out) {
  const size_t a_width = a.columns();
  const size_t b_width = b.columns();
  const size_t depth = a.rows();
  for (size_t j = 0; j < b_width; j += kTile) {
    for (size_t i = 0; i < (&a == &b ? j + 1 : a_width); i += kTile) {
      Tile sum = Tile::Zero();
      const double* left = a.data() + i;
      const double* right = b.data() + j;
      for (size_t k = 0; k < depth; ++k) {
        const Strip strip = Strip::Map(right + (k * b_width));
        for (size_t r = 0; r < kTile; ++r) sum.row(r).array() += left[(k * a_width) + r] * strip;
      }
      for (size_t r = 0; r < kTile; ++r) Strip::Map(&out(i + r, j)) += sum.row(r).array();
    }
  }
}

double dot(std::span<const double> a, std::span<const double> b) {
  Strip sums = Strip::Zero();
  size_t i = 0;
  for (; i + kTile <= a.size(); i += kTile) sums += Strip::Map(&a[i]) * Strip::Map(&b[i]);
  double sum = sums.sum();
  for (; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

void add_scaled(std::span<double> to, double factor, std::span<const double> from) {
  for (size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
}

double significance(std::span<const float> a, std::span<const float> b, std::span<const float> c) {
  FloatStrip sum = FloatStrip::Zero();
  FloatStrip squares = FloatStrip::Zero();
  for (size_t i = 0; i < a.size(); i += kTile) {
    const FloatStrip product =
        FloatStrip::Map(&a[i]) * FloatStrip::Map(&b[i]) * FloatStrip::Map(&c[i]);
    sum += product;
    squares += product.square();
  }
  return double{sum.sum()} * sum.sum() / (squares.sum() + 1e-30);
}

void add_left_out_errors(std::span<const FactorRow> factors, std::span<const double> rotated,
                         double target, PerStrength& errors) {
  for (size_t s = 0; s < errors.size(); s += kTile) {
    Strip swept = Strip::Zero();
    Strip leverage = Strip::Zero();
    Strip fitted = Strip::Zero();
    for (size_t k = 0; k < factors.size(); ++k) {
      swept = rotated[k] - (Strip::Map(&factors[k].lower[s]) * swept);
      const Strip scaled = swept * Strip::Map(&factors[k].inverse[s]);
      leverage += scaled * swept;
      fitted += scaled * Strip::Map(&factors[k].moment[s]);
    }
    Strip::Map(&errors[s]) += ((target - fitted) / (1 - leverage).max(1e-12)).square();
  }
}

}  // namespace granulearn::iim
