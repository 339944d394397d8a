#include <array>

#include "api/eval_values.hpp"
#include "api/models.hpp"
#include "api/request.hpp"
#include "model/classifier.hpp"

namespace granulearn::api {
namespace {

Value node_count(Request& request) { return request.model_as<Classifier>().learner().node_count(); }

/// The nodes from `from` up to `to`: JavaScript asks in pieces, to keep the heap small.
Value nodes(Request& request) {
  const auto& model = request.model_as<Classifier>();
  const size_t end = std::min<size_t>(request.integer("to"), model.learner().node_count());
  Value::List list;
  for (size_t i = request.integer("from"); i < end; ++i) list.push_back(model.node(i));
  return list;
}

Value growth(Request& request) {
  return list_of(request.model_as<Classifier>().learner().growth(),
                 [](const qfam::GrowthPoint& point) {
                   return object({{"rows", point.rows}, {"nodes", point.nodes}});
                 });
}

Value fit_report(Request& request) {
  const qfam::Committee& committee = request.model_as<Classifier>().learner().committee();
  const qfam::Report& found = committee.report;
  const bool blends = !committee.stage.empty();
  return object({{"rows", found.rows},
                 {"heldOut", found.held_out},
                 {"accuracy", or_null(found.accuracy)},
                 {"logLoss", or_null(found.loss)},
                 {"globalLogLoss", or_null(found.global_loss)},
                 {"size", found.size},
                 {"boxWeight", double{committee.rule.box_weight}},
                 {"globalWeight", blends ? double{committee.rule.global_weight} : 0},
                 {"noise", committee.plan.soft_vote ? double{committee.rule.noise} : 0}});
}

Value recent_classes(Request& request) {
  const qfam::Record& record = request.model_as<Classifier>().learner().record();
  return object({{"rows", record.rows},
                 {"accuracy", record.rows > 0 ? record.accuracy : Value()},
                 {"logLoss", record.rows > 0 ? record.loss : Value()},
                 {"changes", list_of(record.changes)}});
}

Value correct(Request& request) {
  request.model_as<Classifier>().correct(request.table());
  return {};
}

Value prune(Request& request) {
  return keep_model(std::make_unique<Classifier>(
      request.model_as<Classifier>().pruned(request.options<PruneOptions>())));
}

}  // namespace

Calls qfam_calls() {
  static constexpr auto kCalls = std::to_array<Call>({
      {.name = "nodeCount", .call = node_count},
      {.name = "nodes", .call = nodes},
      {.name = "growth", .call = growth},
      {.name = "fitReport", .call = fit_report},
      {.name = "recentClasses", .call = recent_classes},
      {.name = "correct", .call = correct},
      {.name = "prune", .call = prune},
  });
  return kCalls;
}

}  // namespace granulearn::api
