#include "model/regressor.hpp"

#include <cmath>

#include "base/error.hpp"
#include "model/regressor_text.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {

Task<std::unique_ptr<Model>> Regressor::fit(const Table& table, Options options) {
  auto model = std::make_unique<Regressor>();
  const Examples examples = model->adopt(table, options.schema, TargetKind::kNumber);
  co_await model->learner_.fit(examples.inputs, examples.targets, options.learner, model->notes_);
  co_return model;
}

Value Regressor::options() const {
  Options resolved{.schema = schema_.options(), .learner = learner_.learned().options};
  return options_value(resolved.fields());
}

Predictions Regressor::predict(const Inputs& inputs) const {
  return {.values = learner_.predict(inputs.cells)};
}

Grid<double> Regressor::intervals(const Inputs& inputs, double coverage) const {
  const double margin = learner_.margin(coverage);
  const std::vector<double> predictions = learner_.predict(inputs.cells);
  Grid<double> bounds(predictions.size(), 2);
  for (size_t i = 0; i < predictions.size(); ++i) {
    bounds(i, 0) = predictions[i] - margin;
    bounds(i, 1) = predictions[i] + margin;
  }
  return bounds;
}

double Regressor::predict_one(Row row) const { return learner_.predict_one(row.cells); }

Value Regressor::explain(Row given) const {
  const std::span<const double> row = given.cells;
  const iim::Learned& model = learner_.learned();
  const Wording words(schema_, model);
  std::vector<double> filled(row.size(), kMissing);
  std::vector<size_t> out_of_range;
  for (const iim::Feature& feature : model.features) {
    // If one flag serves two categories, a gap reads as the other. With two flags, it is neither.
    if (feature.kind == iim::Feature::Kind::kLevel && schema_.level_count(feature.column) == 2) {
      filled[feature.column] =
          std::isnan(filled[feature.column]) ? 1 - feature.parameter : kMissing;
    }
    if (!feature.is_quantity()) continue;
    filled[feature.column] = feature.fill;
    const double cell = row[feature.column];
    if (cell < feature.least || cell > feature.most) out_of_range.push_back(feature.column);
  }
  Value flags = cell_flags(row, filled, out_of_range);

  const iim::Components parts = learner_.components(row);
  const double prediction = parts.global + parts.local;
  const std::vector<iim::Vote> votes = learner_.votes(row);
  std::string text = concat({"The prediction is ", words.target(prediction)});
  if (votes.empty()) {
    text += ", from the polynomial alone.";
  } else {
    text += concat({": ", words.target(parts.global), " from the polynomial and ",
                    words.target(words.target(prediction) - words.target(parts.global)),
                    " from the rules."});
  }

  constexpr size_t kRulesInText = 3;
  std::vector<double> keys(votes.size());
  for (size_t k = 0; k < keys.size(); ++k) keys[k] = -std::abs(votes[k].contribution);
  Value::List rules;
  for (const size_t k : order_of(keys)) {
    const iim::Vote& vote = votes[k];
    if (vote.strength == 0 && vote.contribution == 0) continue;
    const std::string context = model.contexts.name(model.sets[vote.set].labels[vote.rule].context);
    if (rules.size() < kRulesInText && vote.contribution != 0) {
      text += concat({" Rule ", k + 1, " (", context, ", where ",
                      words.premise(model.sets[vote.set], vote.rule), ") adds ",
                      round_to_digits(vote.contribution, 3), "."});
    }
    rules.push_back(object({{"rule", k},
                            {"context", context},
                            {"strength", vote.strength},
                            {"contribution", vote.contribution}}));
  }
  for (const Value& flag : flags.as<Value::List>()) text += concat({" ", flag["message"].text()});
  return object({{"prediction", prediction},
                 {"global", parts.global},
                 {"rules", std::move(rules)},
                 {"flags", std::move(flags)},
                 {"text", std::move(text)}});
}

void Regressor::learn_one(Row /*row*/, double /*target*/) {
  fail(Code::kUnsupported, {"An Iim cannot learn more rows. Fit it again."});
}

void Regressor::persist_learner(Archive& archive) {
  archive.section("IIM ", learner_);
  for (const iim::Feature& feature : learner_.learned().features) {
    archive.require(feature.column < schema_.feature_count());
  }
}

}  // namespace granulearn
