#include "model/regressor.hpp"

#include <array>
#include <cmath>

#include "base/error.hpp"
#include "iim/fit.hpp"
#include "iim/plan.hpp"

namespace granulearn {
namespace {

/// A few cells that are too large are left out as outliers. A column that is made of them, or of
/// numbers too small to tell apart, would be lost without a word.
void require_usable_sizes(std::string_view column, const double* first, size_t stride,
                          size_t rows) {
  double largest = 0;
  size_t too_large = 0;
  for (size_t i = 0; i < rows; ++i) {
    const double size = std::abs(first[i * stride]);
    largest = size > largest ? size : largest;
    too_large += size > iim::kLargest ? 1 : 0;
  }
  constexpr double kLeastSize = 100 * iim::kSmallest;
  if (too_large <= 1 + (rows / 50) && (largest == 0 || largest >= kLeastSize)) return;
  fail(Code::kInvalidData,
       {"The numbers in ", in_quotes(column), " are too ", too_large > 0 ? "large" : "small",
        " to learn from. Rescale them to sizes from 1e-300 to ", iim::kLargest, "."},
       {.column = column});
}

}  // namespace

Regressor::Regressor(const Options& options) : stream_(options.learner) {
  learner_.options = iim::plan_for(options.learner, 0).options;
  schema_ = Schema(options.schema, options.learner.preset, TargetKind::kNumber);
}

Task<std::unique_ptr<Model>> Regressor::fit(const Table& table, Options options) {
  auto model = std::make_unique<Regressor>();
  const Examples examples =
      co_await model->adopt(table, options.schema, TargetKind::kNumber, options.learner.preset)
          .during(0, 0);
  const Inputs& inputs = examples.inputs;
  const size_t rows = inputs.rows();
  if (rows < 2)
    fail(Code::kTooFewRows, {"IIM needs at least 2 rows with a target, and got ", rows, "."});
  const Schema& schema = model->schema_;
  require_usable_sizes(schema.options().target.value_or(""), examples.targets.data(), 1, rows);
  for (size_t j = 0; j < inputs.kinds.size(); ++j) {
    if (inputs.kinds[j] == InputKind::kNumber)
      require_usable_sizes(schema.feature_name(j), &inputs.cells(0, j), inputs.kinds.size(), rows);
    co_await Progress{0};
  }
  model->learner_ = co_await iim::fit(inputs, examples.targets, options.learner, model->notes_);
  model->stream_ = iim::Stream(options.learner, static_cast<double>(rows));
  model->stream_.remember(inputs, examples.targets);
  co_return model;
}

void Regressor::learn_one(Row row, double target) {
  observe(row, target);
  stream_.learn(learner_, schema_.kinds(), row, target);
}

const iim::Iim& Regressor::learner() const {
  if (learner_.report.rows == 0) {
    fail(Code::kTooFewRows, {"The model has learned no rows yet."},
         {.advice = "Call learn or learnOne first."});
  }
  return learner_;
}

GlobalPart Regressor::global_part() const {
  const iim::Iim& model = learner_;
  // The features are centred, so the polynomial's constant is about its value for a typical row.
  const iim::Trend& trend = model.trend;
  return {.stage = &model.additive,
          .link = model.target.link,
          .typical = model.polynomial.constant + trend.curve((trend.first + trend.last) / 2) +
                     (model.additive.empty() ? 0 : model.additive.intercept[0]),
          .unit = model.target.scale};
}

Value Regressor::options() const {
  Options resolved{.schema = schema_.options(), .learner = learner_.options};
  return options_value(resolved.fields());
}

Predictions Regressor::predict(const Inputs& inputs) const {
  Predictions out;
  out.values.reserve(inputs.rows());
  for (const iim::Components parts : learner().components(inputs))
    out.values.push_back(parts.sum());
  return out;
}

double Regressor::predict_one(Row row) const { return learner().predict(row); }

Grid<double> Regressor::intervals(const Inputs& inputs, double coverage) const {
  const iim::Iim& model = learner();
  Grid<double> bounds(inputs.rows(), 2);
  for (size_t i = 0; i < inputs.rows(); ++i) {
    const iim::Interval interval = model.interval(inputs.row(i), coverage);
    bounds(i, 0) = interval.lower;
    bounds(i, 1) = interval.upper;
  }
  return bounds;
}

Value Regressor::report() const {
  static constexpr auto kStops =
      std::to_array<std::string_view>({"fixed", "no_gain", "converged", "budget"});
  const iim::Iim& model = learner_;
  const iim::Report& report = model.report;
  size_t rules = 0;
  for (const iim::RuleSet& set : model.sets) rules += set.size();
  const auto known = [](double value) { return std::isfinite(value) ? Value(value) : Value(); };
  return object(
      {{"rows", report.rows},
       {"folds", report.folds},
       {"calibrationRows", report.calibration_rows},
       {"globalRmse", known(report.global_error)},
       {"rmse", known(report.error)},
       {"rules", rules},
       {"boxes", model.boxes.list().size()},
       {"time", model.trend.exists() ? Value(schema_.feature_name(model.trend.column)) : Value()},
       {"stopped", kStops[static_cast<size_t>(report.stop)]}});
}

Value Regressor::recent() const {
  const iim::Recent& recent = stream_.recent();
  return object({{"rows", recent.rows},
                 {"mae", recent.scored > 0 ? Value(recent.error) : Value()},
                 {"changes", list_of(recent.changes)}});
}

void Regressor::persist_learner(Archive& archive) {
  archive.section("IIM ", learner_);
  archive.section("STRM", stream_);
  if (!archive.reading()) return;
  archive.require(schema_.classes().empty() && learner_.fits(schema_.feature_count()) &&
                  stream_.fits(learner_, schema_.kinds()));
}

}  // namespace granulearn
