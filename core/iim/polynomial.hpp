// The global model: Eq. 6, for several inputs and with their products.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/task.hpp"
#include "iim/encoding.hpp"
#include "iim/options.hpp"

namespace granulearn::iim {

/// A feature, or the product of two, times a weight.
struct Term {
  static constexpr std::uint32_t kAlone = UINT32_MAX;

  std::uint32_t first = 0;
  std::uint32_t second = kAlone;
  double weight = 0;

  [[nodiscard]] double value(std::span<const float> x) const {
    return second == kAlone ? x[first] : double{x[first]} * x[second];
  }
  void persist(Archive& archive) { archive(first, second, weight); }
};

/// The value of each term, without its weight.
void expand(std::span<const Term> terms, std::span<const float> x, std::span<double> out);

struct Polynomial {
  double constant = 0;
  std::vector<Term> terms;

  [[nodiscard]] double operator()(std::span<const float> x) const;
  void persist(Archive& archive) { archive(constant, terms); }
};

struct PolynomialFit {
  Polynomial polynomial;
  double ridge = 0;
  double error = 0;  ///< The mean squared leave-one-out error, if it was asked for.
};

/// Chooses the terms, and fits them. The paper preset takes every term while there are few enough;
/// otherwise the terms with the least leave-one-out error win. A `quick` search only builds up
/// from no terms, which is enough to compare two encodings.
Task<PolynomialFit> choose_polynomial(const Rows& rows, const Features& features,
                                      const Options& options, bool quick = false);

/// New weights for `terms`, from the chosen rows.
Task<Polynomial> refit(const Rows& rows, std::span<const size_t> chosen, std::vector<Term> terms,
                       std::optional<double> ridge);

/// The target minus the polynomial, for the first `count` rows.
Task<std::vector<float>> errors_of(const Polynomial& polynomial, const Rows& rows, size_t count);

}  // namespace granulearn::iim
