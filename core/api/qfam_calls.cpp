#include <array>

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
      {.name = "prune", .call = prune},
  });
  return kCalls;
}

}  // namespace granulearn::api
