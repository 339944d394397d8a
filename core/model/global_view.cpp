#include "model/global_view.hpp"

#include <array>
#include <cmath>

#include "base/random.hpp"
#include "global/effects.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

using global::Curve;

/// More would not be read, or drawn.
constexpr size_t kMostCategories = 200;
constexpr size_t kWordsOfAnOutput = 20;

/// The items from the greatest key to the least.
Value::List ranked(Value::List items, std::span<const double> keys) {
  Value::List list;
  for (const size_t i : descending_order_of(keys)) list.push_back(std::move(items[i]));
  return list;
}

const char* axis_of(const Curve& curve) {
  static constexpr std::array<const char*, 3> kCycles = {"hour", "weekday", "season"};
  if (curve.cycle) return kCycles[static_cast<size_t>(*curve.cycle)];
  return curve.ordered ? "value" : "category";
}

class View {
 public:
  View(const GlobalPart& part, const Schema& schema)
      : part_(part), stage_(*part.stage), schema_(schema), typical_(prediction(nullptr)) {}

  [[nodiscard]] Value::List curves() const {
    Value::List list;
    std::vector<double> strengths;
    for (size_t c = 0; c < stage_.curves.size(); ++c) {
      const Curve& curve = stage_.curves[c];
      const global::Table effect = main_effect(stage_, c);
      const std::vector<double> counts(curve.counts.begin(), curve.counts.end());
      const double rows = sum(counts);
      Value::List steps;
      for (const size_t bin :
           curve.ordered ? indices(counts.size()) : descending_order_of(counts)) {
        if (counts[bin] == 0 || (!curve.ordered && steps.size() == kMostCategories)) continue;
        Value& step = steps.emplace_back(cells_of(curve, bin, bin, counts[bin] / rows));
        step.at("effects") = effects(effect.row(bin));
      }
      strengths.push_back(std::abs(stage_.scale) * strength(curve, effect));
      list.push_back(object({{"column", schema_.feature_name(curve.column)},
                             {"axis", axis_of(curve)},
                             {"strength", strengths.back()},
                             {"steps", std::move(steps)}}));
    }
    return ranked(std::move(list), strengths);
  }

  [[nodiscard]] Value::List pairs() const {
    Value::List list;
    std::vector<double> strengths;
    for (const global::Pair& pair : stage_.pairs) {
      const Curve& first = stage_.curves[pair.first];
      const Curve& second = stage_.curves[pair.second];
      const global::Table effect = interaction(stage_, pair);
      Value::List table;
      for (size_t a = 0; a < first.band_count(); ++a) {
        if (first.band_shares[a] == 0) continue;
        Value::List line;
        for (size_t b = 0; b < second.band_count(); ++b) {
          if (second.band_shares[b] > 0)
            line.push_back(effects(effect.row((a * second.band_count()) + b)));
        }
        table.emplace_back(std::move(line));
      }
      strengths.push_back(std::abs(stage_.scale) * strength(stage_, pair, effect));
      list.push_back(object({{"first", side_of(first)},
                             {"second", side_of(second)},
                             {"strength", strengths.back()},
                             {"effects", std::move(table)}}));
    }
    return ranked(std::move(list), strengths);
  }

  [[nodiscard]] Value::List words() const {
    Value::List list;
    for (const global::Words& term : stage_.words) {
      list.push_back(
          object({{"column", schema_.feature_name(term.column)}, {"words", strongest(term)}}));
    }
    return list;
  }

 private:
  /// For a typical row whose score is moved by these weights, if any. By class, or one number.
  [[nodiscard]] std::vector<double> prediction(const float* weights) const {
    const bool has_classes = !schema_.classes().empty();
    std::vector<double> scores = has_classes ? stage_.intercept : std::vector{part_.typical};
    for (size_t k = 0; k < scores.size() && weights != nullptr; ++k)
      scores[k] += stage_.scale * weights[k];
    if (has_classes) {
      if (scores.size() == 1) scores.insert(scores.begin(), 0);
      softmax(scores);
      return scores;
    }
    if (part_.link == global::Link::kLog) scores[0] = exponential(scores[0]);
    if (part_.link == global::Link::kLogit) scores[0] = logistic(scores[0]);
    return {part_.unit * scores[0]};
  }

  [[nodiscard]] Value effects(const float* weights) const {
    std::vector<double> moves = prediction(weights);
    for (size_t k = 0; k < moves.size(); ++k) moves[k] -= typical_[k];
    return list_of(moves);
  }

  /// The edge above a bin; null if there is none.
  [[nodiscard]] Value edge_after(const Curve& curve, size_t bin) const {
    const bool inner = bin > 0 && bin <= curve.edges.size();
    if (!curve.cycle)
      return inner ? schema_.cell_value(curve.column, curve.edges[bin - 1]) : Value();
    const double phase = inner ? curve.edges[bin - 1] : (bin == 0 ? 0 : 1);
    const double units = *curve.cycle == Cycle::kDay ? 24 : period_of(*curve.cycle) / kDay;
    return std::round(phase * units * 100) / 100;
  }

  /// The cells of the bins from `first` to `last`.
  [[nodiscard]] Value cells_of(const Curve& curve, size_t first, size_t last, double share) const {
    Value cells = object({{"kind", "missing"}, {"share", share}});
    if (first == Curve::kMissingBin) return cells;
    if (curve.ordered) {
      cells.at("kind") = "range";
      cells.at("above") = edge_after(curve, first - 1);
      cells.at("upTo") = edge_after(curve, last);
      return cells;
    }
    // A category of very few rows has no label in a published model.
    Value label = first == Curve::kUnseenBin
                      ? Value()
                      : schema_.cell_value(curve.column, static_cast<double>(first - 2));
    cells.at("kind") = label.is_null() ? "other" : "category";
    if (!label.is_null()) cells.at("category") = std::move(label);
    return cells;
  }

  [[nodiscard]] Value side_of(const Curve& curve) const {
    Value::List bands;
    for (size_t band = 0; band < curve.band_count(); ++band) {
      if (curve.band_shares[band] == 0) continue;
      size_t first = curve.bins();
      size_t last = 0;
      for (size_t bin = 0; bin < curve.bins(); ++bin) {
        if (curve.bands[bin] == band) first = std::min(first, last = bin);
      }
      bands.push_back(cells_of(curve, std::min(first, last), last, curve.band_shares[band]));
    }
    return object({{"column", schema_.feature_name(curve.column)},
                   {"axis", axis_of(curve)},
                   {"bands", std::move(bands)}});
  }

  /// For each class, the words that raise it most; for a single output, also those that lower it.
  [[nodiscard]] Value::List strongest(const global::Words& term) const {
    global::TextWorkspace workspace;
    global::Table scores(term.spelled.size(), stage_.width());
    std::vector<double> rows;
    for (size_t w = 0; w < term.spelled.size(); ++w) {
      const global::Bag bag = term.bag(term.spelled[w], workspace);
      bag.add_score(term.weights, scores.row(w));
      const auto own = bag.tokens[global::Bag::kWords];
      rows.push_back(own.empty() ? 0 : term.counts[own[0]]);
    }
    // A rare word's weight is both less certain and of less use.
    std::vector<double> merits(rows.size());
    const size_t lists = std::max<size_t>(stage_.outputs(), 2);
    for (size_t k = 0; k < lists; ++k) {
      std::vector<double> keys;
      for (size_t w = 0; w < rows.size(); ++w) {
        const double score = k < stage_.outputs() ? scores.row(w)[k] : -scores.row(w)[0];
        keys.push_back(score * logarithm(1 + rows[w]));
      }
      std::vector<size_t> order = descending_order_of(keys);
      order.resize(std::min(order.size(), kWordsOfAnOutput));
      for (const size_t w : order) merits[w] = std::max(merits[w], keys[w]);
    }
    Value::List list;
    for (const size_t w : descending_order_of(merits)) {
      if (merits[w] <= 0) break;
      list.push_back(object(
          {{"word", term.spelled[w]}, {"rows", rows[w]}, {"effects", effects(scores.row(w))}}));
    }
    return list;
  }

  const GlobalPart& part_;
  const global::Additive& stage_;
  const Schema& schema_;
  std::vector<double> typical_;
};

}  // namespace

Value describe_global(const GlobalPart& part, const Schema& schema) {
  if (part.stage == nullptr || part.stage->empty()) {
    return object({{"curves", Value::List()}, {"pairs", Value::List()}, {"words", Value::List()}});
  }
  const View view(part, schema);
  return object({{"curves", view.curves()}, {"pairs", view.pairs()}, {"words", view.words()}});
}

}  // namespace granulearn
