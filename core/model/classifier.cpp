#include "model/classifier.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

bool is_class_weight(const Value& option) {
  if (option.is_null() || option == Value("balanced")) return true;
  return option.is<Value::Object>() &&
         std::ranges::all_of(option.as<Value::Object>(), [](const Value::Member& member) {
           const Value& weight = member.value;
           return weight.is<double>() && weight.as<double>() >= 1e-9 && weight.as<double>() <= 1e9;
         });
}

/// A stream may meet a weighted class later; a table that lacks one points to a misspelling.
void require_weighted_classes(const Value& option, const Value::List& classes) {
  if (!option.is<Value::Object>()) return;
  for (const Value::Member& member : option.as<Value::Object>()) {
    if (std::ranges::find(classes, member.key, &Value::text) != classes.end()) continue;
    fail(Code::kInvalidOption, {"Option \"classWeight\" names ", in_quotes(member.key),
                                ", which is not a class of the training rows."});
  }
}

}  // namespace

Classifier::Classifier(const Options& options)
    : learner_(options.learner), class_weight_(options.class_weight) {
  if (!is_class_weight(class_weight_)) {
    fail(Code::kInvalidOption, {"Option \"classWeight\" must be \"balanced\", or an object that "
                                "gives labels weights from 1e-9 to 1e9."});
  }
  schema_ = Schema(options.schema, options.learner.preset);
}

Task<std::unique_ptr<Model>> Classifier::fit(const Table& table, Options options) {
  auto model = std::make_unique<Classifier>(options);
  const Examples examples =
      co_await model->adopt(table, options.schema, TargetKind::kClass, options.learner.preset)
          .during(0, 0);
  require_weighted_classes(options.class_weight, model->schema_.classes());
  const std::vector<int> labels(examples.targets.begin(), examples.targets.end());
  co_await Progress{0};
  model->learner_ =
      co_await qfam::Qfam::fit(examples.inputs, labels, options.learner, model->notes_);
  model->weigh_classes();
  co_return model;
}

void Classifier::learn_one(Row row, double target) {
  require_headroom();
  observe(row, target);
  learner_.learn(schema_.kinds(), row, static_cast<int>(target));
}

void Classifier::correct(const Table& table) {
  const size_t skipped = learn(table, Teaching::kCorrection, [&](Row row, double target) {
    require_headroom();
    observe(row, target);
    learner_.correct(schema_.kinds(), row, static_cast<int>(target));
  });
  if (skipped == 0) return;
  const std::string target = schema_.options().target.value_or("");
  fail(Code::kInvalidData, {"A correction needs its label in ", in_quotes(target), "."},
       {.column = target});
}

std::unique_ptr<Model> Classifier::publishable() const {
  if (learner_.is_publishable()) return nullptr;
  auto copy = std::make_unique<Classifier>(*this);
  copy->learner_ = learner_.published();
  return copy;
}

void Classifier::require_headroom() const {
  // Learning a row touches too much state to undo. A block that was just freed can be had again.
  void* volatile block = ::operator new(learner_.headroom());
  ::operator delete(block);
}

void Classifier::weigh_classes() {
  if (class_weight_.is_null()) return;
  qfam::ClassWeights weights{.balanced = class_weight_.is<std::string>()};
  for (const Value& label : schema_.classes()) {
    const Value& weight = class_weight_[label.text()];
    weights.weights.push_back(weight.is_null() ? 1 : weight.as<double>());
  }
  learner_.set_class_weights(std::move(weights));
}

Classifier Classifier::pruned(const PruneOptions& options) const {
  require_nodes();
  const size_t nodes = learner_.node_count();
  Classifier smaller = *this;
  smaller.learner_ =
      learner_.pruned(options.min_q.value_or(0),
                      options.max_nodes.value_or(options.min_q ? nodes : (nodes + 4) / 5));
  if (options.max_nodes) smaller.learner_.limit_nodes(*options.max_nodes);
  return smaller;
}

void Classifier::require_nodes() const {
  if (learner_.node_count() == 0) {
    fail(Code::kTooFewRows, {"The model has learned no rows yet. Call learn or learnOne first."});
  }
}

GlobalPart Classifier::global_part() const { return {.stage = &learner_.committee().stage}; }

Value Classifier::options() const {
  Options resolved{
      .schema = schema_.options(), .learner = learner_.options(), .class_weight = class_weight_};
  return options_value(resolved.fields());
}

Predictions Classifier::predict(const Inputs& inputs) const {
  const Grid<double>& cells = inputs.cells;
  require_nodes();
  Predictions out{.values = std::vector<double>(cells.rows()),
                  .probabilities = learner_.probabilities(cells, &inputs.texts)};
  for (size_t i = 0; i < cells.rows(); ++i)
    out.values[i] = static_cast<double>(first_greatest(out.probabilities.row(i)));
  return out;
}

double Classifier::predict_one(Row row) const {
  require_nodes();
  shares_.resize(learner_.class_count());
  learner_.probabilities(row, shares_);
  return static_cast<double>(first_greatest(shares_));
}

void Classifier::persist_learner(Archive& archive) {
  archive.section("QFAM", learner_, class_weight_);
  archive.require(
      is_class_weight(class_weight_) && learner_.class_count() == schema_.classes().size() &&
      (learner_.node_count() == 0 || learner_.input_count() <= schema_.feature_count()));
}

}  // namespace granulearn
