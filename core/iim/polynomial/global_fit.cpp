#include "iim/polynomial/global_fit.hpp"

#include "iim/inputs/nature.hpp"
#include "iim/tuning.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

/// The first rows, and the later ones that are far out: a polynomial that had not seen those could
/// take any value there.
std::vector<size_t> first_and_far_rows(const Grid<float>& x, size_t first) {
  const auto far = [](float value) { return std::abs(value) > 4; };
  std::vector<size_t> chosen;
  for (size_t i = 0; i < x.rows() && chosen.size() < 4 * first; ++i) {
    if (i < first || std::ranges::any_of(x.row(i), far)) chosen.push_back(i);
  }
  return chosen;
}

/// The leave-one-out error of a quick polynomial over the rows of `global.x`, on the link's scale.
Task<double> pilot_error(const Target& target, std::span<const double> values, const Plan& plan,
                         const GlobalFit& global) {
  std::vector<float> targets;
  for (const double y : values)
    targets.push_back(static_cast<float>(starting_score(target.link, target.standard(y))));
  co_return (co_await choose_polynomial(global.x, targets, global.features, plan, true)).error;
}

Task<Target> choose_target(const Encoding& encoding, Plan plan, bool is_series, bool has_text,
                           const GlobalFit& global) {
  Target target = plain_target(encoding.target, is_series ? kLongestForecast : 1);
  if (!plan.bounds && !plan.link) co_return target;
  plan.degree = std::max<size_t>(plan.degree, 1);
  const auto values = std::span(encoding.targets).first(global.x.rows());
  const double plain = co_await pilot_error(target, values, plan, global).during(0, 0.5);
  Target bounded = target;
  find_bounds(encoding.targets, plain < kFormulaError, bounded);
  if (plan.bounds) target = bounded;

  const Target linked = linked_target(encoding.targets, bounded);
  if (!plan.link || linked.link == Link::kIdentity) co_return target;
  const double stretch = stretch_of(linked, values) / target.scale;
  const double error = co_await pilot_error(linked, values, plan, global).during(0.5, 1);
  if (!(std::sqrt(error / plain) * stretch < (has_text ? kLinkAllowanceWithText : kLinkAllowance)))
    co_return target;
  target.link = linked.link;
  target.centre = linked.centre;
  target.scale = linked.scale;
  co_return target;
}

std::vector<float> linear_targets(const GlobalFit& global, size_t rows) {
  const Objective objective = global.objective();
  std::vector<float> targets(rows);
  for (size_t i = 0; i < rows; ++i) targets[i] = linear_target(objective, i);
  return targets;
}

/// `features` with their long tails held at a fence beyond the bulk of the rows of `x`. Empty if no
/// row is beyond one.
Features winsorised(Features features, const Grid<float>& x) {
  bool changed = false;
  std::vector<double> values(std::min(x.rows(), kProfileRows));
  for (size_t j = 0; j < features.size(); ++j) {
    Feature& feature = features[j];
    if (!feature.is_quantity()) continue;
    for (size_t i = 0; i < values.size(); ++i) values[i] = x(i, j);
    values = sorted(std::move(values));
    const auto cell_at = [&](double share) {
      const double reading = feature.reading_at(quantile(values, share));
      return feature.kind == Feature::Kind::kLog ? exponential(reading) + feature.parameter
                                                 : reading;
    };
    const double from = cell_at(kTailShare);
    const double to = cell_at(1 - kTailShare);
    const double margin = kRangeMargin * (to - from);
    if (!(margin > 0)) continue;
    if (from - margin > feature.least) feature.low = from - margin;
    if (to + margin < feature.most) feature.high = to + margin;
    changed = changed || feature.low > feature.least || feature.high < feature.most;
  }
  return changed ? features : Features();
}

/// Logarithms and fences both keep a few far rows from swaying the model, so each is taken unless a
/// quick polynomial is clearly worse for it.
Task<> choose_readings(const Inputs& inputs, const Encoding& encoding,
                       std::span<const float> targets, const Plan& plan, GlobalFit& out) {
  std::optional<double> least;
  for (const bool fences : {false, true}) {
    if (fences && !plan.fences) break;
    Features other = fences ? winsorised(out.features, out.x) : encoding.logged;
    if (other.empty()) continue;
    if (!least)
      least = (co_await choose_polynomial(out.x, targets, out.features, plan, true).during(0, 0.4))
                  .error;
    Grid<float> x = co_await encode_rows(inputs, encoding, other, targets.size()).during(0, 0);
    const PolynomialFit fit =
        co_await choose_polynomial(x, targets, other, plan, true).during(0.4, fences ? 1 : 0.7);
    if (!(fit.error < kReadingAllowance * *least)) continue;
    least = fit.error;
    out.features = std::move(other);
    out.x = std::move(x);
  }
}

}  // namespace

Objective GlobalFit::objective() const {
  Objective out{.x = &x, .y = y, .link = target.link, .scores = std::vector<float>(x.rows())};
  for (size_t i = 0; date && i < x.rows(); ++i)
    out.scores[i] =
        static_cast<float>(slope.past * x(i, x.columns() - 1)) + (levels.empty() ? 0 : levels[i]);
  return out;
}

Task<> fit_global(const Inputs& inputs, const Encoding& encoding, const Plan& plan, bool is_series,
                  GlobalFit& out) {
  // The stages that follow mend what a polynomial from a sample gets wrong.
  const bool mended = plan.grows() || plan.additive();
  const size_t total = mended ? std::min(encoding.size(), kMostRows) : encoding.size();
  // Terms are chosen without copies, whose leave-one-out error would be that of remembering.
  const size_t sample =
      std::min({encoding.distinct, total, std::max(kSurveyRows, 8 * encoding.features.size())});
  out.features = encoding.features;
  out.x = co_await encode_rows(inputs, encoding, out.features, sample).during(0, 0);
  const bool has_text = plan.words && inputs.has_texts();
  out.target = co_await choose_target(encoding, plan, is_series, has_text, out).during(0, 0.1);
  for (size_t i = 0; i < total; ++i)
    out.y.push_back(static_cast<float>(out.target.standard(encoding.targets[i])));
  std::vector<float> targets = linear_targets(out, sample);
  co_await choose_readings(inputs, encoding, targets, plan, out).during(0, 0.2);
  if (sample < total)
    out.x = co_await encode_rows(inputs, encoding, out.features, total).during(0.2, 0.3);

  if (is_series) {
    out.fit = co_await choose_polynomial(out.x, targets, out.features, plan).during(0.3, 0.4);
    const Objective plain = out.objective();
    out.slope = co_await fit_slope(plain, std::min(total, 2 * sample), out.fit).during(0.4, 0.5);
    out.date = std::move(out.features.back());
    out.features.pop_back();
    targets = linear_targets(out, sample);
  }
  out.fit = co_await choose_polynomial(out.x, targets, out.features, plan).during(0.5, 0.8);
  if (sample == total && out.target.link == Link::kIdentity) co_return;

  Polynomial& polynomial = out.fit.polynomial;
  const size_t enough = std::max({2 * sample, total / 8, 16 * polynomial.terms.size()});
  const std::vector<size_t> chosen = first_and_far_rows(out.x, mended ? enough : total);
  const Objective objective = out.objective();
  polynomial = co_await refit(objective, chosen, polynomial.terms, out.fit.ridge).during(0.8, 1);
}

}  // namespace granulearn::iim
