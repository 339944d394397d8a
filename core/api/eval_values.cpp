#include "api/eval_values.hpp"

#include <cmath>

#include "base/random.hpp"

namespace granulearn::api {
namespace {

/// `out` with each of `values` under its score's name.
Value with_scores(Value out, TargetKind kind, const auto& values, auto&& convert) {
  for (size_t s = 0; s < values.size(); ++s) out.at(score_names(kind)[s]) = convert(values[s]);
  return out;
}

Value with_scores(Value out, TargetKind kind, const Scores& scores) {
  return with_scores(std::move(out), kind, scores, [](double score) { return score; });
}

Value named(TargetKind kind, const std::vector<Estimate>& estimates) {
  return with_scores({}, kind, estimates, [](const Estimate& one) { return value_of(one); });
}

Value class_value(const Value& label, const ClassEvaluation& scores) {
  const auto& [predicted, ranking] = scores;
  const auto roc_point = [](const OperatingPoint& point) {
    return object(
        {{"falsePositiveRate", point.false_positive_rate()}, {"truePositiveRate", point.recall()}});
  };
  return object({{"label", label},
                 {"support", predicted.positives()},
                 {"precision", predicted.precision()},
                 {"recall", predicted.recall()},
                 {"f1", predicted.f1()},
                 {"auc", or_null(ranking.auc)},
                 {"averagePrecision", or_null(ranking.average_precision)},
                 {"roc", list_of(ranking.roc, roc_point)},
                 {"thresholds", list_of(ranking.thresholds, [](const OperatingPoint& point) {
                    return value_of(point);
                  })}});
}

/// All of an evaluation but its scores.
Value details_of(const Evaluation& evaluation) {
  Value out = object({{"headline", score_names(evaluation.kind)[evaluation.headline]},
                      {"rows", evaluation.rows},
                      {"skipped", evaluation.skipped}});
  const Value::List& classes = evaluation.classes;
  if (classes.empty()) return out;
  const std::vector<size_t> labels = indices(classes.size());
  out.at("classes") = classes;
  out.at("rarest") = classes[evaluation.rarest];
  out.at("confusion") =
      list_of(labels, [&](size_t label) { return list_of(evaluation.confusion.row(label)); });
  out.at("perClass") = list_of(labels, [&](size_t label) {
    return class_value(classes[label], evaluation.per_class[label]);
  });
  return out;
}

}  // namespace

Value or_null(double number) { return std::isnan(number) ? Value() : number; }

Value value_of(const OperatingPoint& point) {
  return object({{"threshold", point.threshold},
                 {"flagged", point.flagged()},
                 {"truePositives", point.true_positives},
                 {"falsePositives", point.false_positives},
                 {"falseNegatives", point.false_negatives},
                 {"trueNegatives", point.true_negatives},
                 {"precision", point.precision()},
                 {"recall", point.recall()},
                 {"lift", point.lift()}});
}

Value value_of(const Estimate& estimate) {
  return object({{"mean", estimate.mean}, {"lower", estimate.lower}, {"upper", estimate.upper}});
}

Value value_of(const Importances& importances) {
  return list_of(importances, [](const Importance& one) {
    return object({{"column", one.column},
                   {"importance", one.importance},
                   {"lower", one.importance - one.margin},
                   {"upper", one.importance + one.margin},
                   {"deviation", one.deviation},
                   {"measured", one.measured}});
  });
}

Value value_of(const Evaluation& evaluation) {
  return with_scores(details_of(evaluation), evaluation.kind, evaluation.scores);
}

Value value_of(Validation validation) {
  const TargetKind kind = validation.evaluation.kind;
  Value out = details_of(validation.evaluation);
  out.at("metrics") = named(kind, validation.metrics);
  out.at("baseline") = named(kind, validation.baseline);
  out.at("split") = validation.split ? options_value(validation.split->fields()) : Value();

  Outcomes& predictions = validation.predictions;
  const size_t folds = validation.split ? validation.split->folds : 1;
  Value::Numbers repeats;  // Of each prediction.
  out.at("folds") = list_of(indices(validation.folds.size()), [&](size_t split) {
    const FoldScores& fold = validation.folds[split];
    const size_t repeat = split / folds;
    repeats.resize(repeats.size() + fold.test_rows, static_cast<double>(repeat));
    return with_scores(object({{"repeat", repeat},
                               {"fold", split % folds},
                               {"trainRows", fold.train_rows},
                               {"testRows", fold.test_rows}}),
                       kind, fold.scores);
  });
  repeats.resize(predictions.size());
  out.at("predictions") =
      object({{"row", Value::Numbers(predictions.rows.begin(), predictions.rows.end())},
              {"repeat", std::move(repeats)},
              {"actual", std::move(predictions.actual)},
              {"predicted", std::move(predictions.predicted)},
              {"uncertainty", std::move(predictions.uncertainty).release()}});
  if (!validation.importances.empty()) out.at("importance") = value_of(validation.importances);
  out.at("notes") = to_value(validation.notes);
  return out;
}

}  // namespace granulearn::api
