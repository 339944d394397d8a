// Only fixed-size Eigen types are used: its general product alone would add 16 kB of code.
#include "numeric/ridge_kernels.hpp"

#include <Eigen/Core>

#include "numeric/lanes.hpp"

namespace granulearn::ridge {
namespace {

using lanes::Doubles;
using Strip = Eigen::Array<double, 1, kTile>;

}  // namespace

void add_product(const Grid<double>& a, const Grid<double>& b, Grid<double>& out) {
  const size_t a_width = a.columns();
  const size_t b_width = b.columns();
  const size_t depth = a.rows();
  for (size_t j = 0; j < b_width; j += kTile) {
    for (size_t i = 0; i < (&a == &b ? j + 1 : a_width); i += kTile) {
      // As Eigen types, the sums of a tile do not stay in registers.
      Doubles sums[kTile][2] = {};
      const double* left = a.data() + i;
      const double* right = b.data() + j;
      for (size_t k = 0; k < depth; ++k, left += a_width, right += b_width) {
        const Doubles strip[] = {lanes::load<Doubles>(right), lanes::load<Doubles>(right + 2)};
        for (size_t r = 0; r < kTile; ++r) {
          for (size_t h = 0; h < 2; ++h) sums[r][h] += left[r] * strip[h];
        }
      }
      for (size_t r = 0; r < kTile; ++r) {
        for (size_t h = 0; h < 2; ++h) {
          double* const to = &out(i + r, j + (2 * h));
          lanes::store(to, lanes::load<Doubles>(to) + sums[r][h]);
        }
      }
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
  size_t i = 0;
#pragma GCC unroll 1
  for (; i + kTile <= to.size(); i += kTile) Strip::Map(&to[i]) += factor * Strip::Map(&from[i]);
#pragma GCC unroll 1
  for (; i < to.size(); ++i) to[i] += factor * from[i];
}

[[gnu::noinline]] void add_left_out_errors(std::span<const FactorRow> factors,
                                           std::span<const double> rotated,
                                           std::optional<double> target, PerStrength& errors) {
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
    if (target) {
      fitted = *target - fitted;
      leverage = (1 - leverage).max(1e-12);
    }
    Strip::Map(&errors[s]) += (fitted / leverage).square();
  }
}

}  // namespace granulearn::ridge
