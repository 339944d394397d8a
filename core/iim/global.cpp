#include "iim/global.hpp"

namespace granulearn::iim {
namespace {

/// Terms are chosen on this many rows, or on more if the table is wide.
constexpr size_t kSampleRows = 2048;
/// Logarithms also tame outliers and spread rules evenly, so they win a close call.
constexpr double kLogAllowance = 1.02;

/// The first rows, and the later ones that are far out: a polynomial that had not seen those could
/// take any value there.
std::vector<size_t> first_and_far_rows(const Rows& rows, size_t first) {
  const auto far = [](float x) { return std::abs(x) > 4; };
  std::vector<size_t> chosen;
  for (size_t i = 0; i < rows.size() && chosen.size() < 4 * first; ++i) {
    if (i < first || std::ranges::any_of(rows.x.row(i), far)) chosen.push_back(i);
  }
  return chosen;
}

}  // namespace

Task<> fit_global(const Inputs& inputs, const Encoding& encoding, const Options& options,
                  GlobalFit& out) {
  auto& [features, rows, fit] = out;
  const size_t total = encoding.order.size();
  const size_t sample = std::min(total, std::max(kSampleRows, 8 * encoding.features.size()));
  features = encoding.features;
  rows = co_await encode_rows(inputs, encoding, features, sample).during(0, 0);
  if (!encoding.logged.empty()) {
    Rows logged = co_await encode_rows(inputs, encoding, encoding.logged, sample).during(0, 0);
    fit = co_await choose_polynomial(rows, features, options, true).during(0, 0.1);
    const double plain_error = fit.error;
    fit = co_await choose_polynomial(logged, encoding.logged, options, true).during(0.1, 0.2);
    if (fit.error < kLogAllowance * plain_error) {
      features = encoding.logged;
      rows = std::move(logged);
    }
  }
  fit = co_await choose_polynomial(rows, features, options).during(0.2, 0.6);
  if (sample == total) co_return;

  // Grown rules mend what a polynomial from a sample gets wrong.
  const bool grown = options.grow == true;
  rows = co_await encode_rows(inputs, encoding, features,
                              grown ? std::min(total, kMostRuleRows) : total)
             .during(0.6, 0.7);
  const size_t enough = std::max({2 * sample, rows.size() / 8, 16 * fit.polynomial.terms.size()});
  const std::vector<size_t> chosen = first_and_far_rows(rows, grown ? enough : total);
  fit.polynomial = co_await refit(rows, chosen, fit.polynomial.terms, fit.ridge).during(0.7, 1);
}

}  // namespace granulearn::iim
