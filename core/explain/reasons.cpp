#include "explain/reasons.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "explain/word_parts.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

/// The text names a few columns, and more while all the others together outweigh most of the first.
/// It names none that did less than a tenth of the first.
constexpr size_t kFewNamed = 5;
constexpr size_t kMostNamed = 8;
constexpr double kLeastNamed = 0.1;

/// Prints amounts down to a power of ten.
struct Rounding {
  double step;

  /// The step is a tenth to a hundredth of `size`.
  explicit Rounding(double size) : step(size > 0 && std::isfinite(size) ? 1 : 0) {
    while (step > size / 10 && step > 0) step /= 10;
    while (step <= size / 100 && step > 0) step *= 10;
  }

  [[nodiscard]] double operator()(double amount) const {
    return step > 0 ? round_to_digits(std::round(amount / step) * step, 14) : amount;
  }
  [[nodiscard]] std::string with_sign(double amount) const {
    return concat({(*this)(amount) < 0 ? "" : "+", (*this)(amount)});
  }
};

/// Only certainty is 100%.
std::string percent(double probability, const Rounding& rounding) {
  const double shown = rounding(100 * probability);
  if (shown >= 100 && probability < 1) return concat({"over ", rounding(100 - rounding.step), "%"});
  if (shown <= 0 && probability > 0) return concat({"under ", rounding(rounding.step), "%"});
  return concat({shown, "%"});
}

/// What the row has in a column: `tenure is 1`.
std::string cell_text(Row row, size_t j, const Schema& schema) {
  const std::string& name = schema.feature_name(j);
  if (std::isnan(row[j])) return concat({name, " is missing"});
  if (schema.kinds()[j] == InputKind::kText) return concat({name, " is ", in_quotes(row.text(j))});
  const Value cell = schema.cell_value(j, row[j]);
  if (cell.is_null()) return concat({name, " is a new or rare category"});
  if (schema.kinds()[j] != InputKind::kNumber) return concat({name, " is ", cell.text()});
  const double shown = std::abs(row[j]) < 1e5 ? round_to_digits(row[j], 6) : std::round(row[j]);
  return concat({name, shown == row[j] ? " is " : " is about ", shown});
}

/// `note has "refund" and "broken"`: the strongest words that pull the way that the text does.
std::string words_text(const std::string& name, const Value& words, double amount) {
  constexpr size_t kMostWords = 3;
  Value::List named;
  double strongest = 0;
  for (const Value& word : words.as<Value::List>()) {
    const double pull = std::copysign(1.0, amount) * word["amount"].as<double>();
    strongest = std::max(strongest, pull);
    const bool counts =
        pull > strongest / 4 && std::ranges::find(named, word["word"]) == named.end();
    if (counts && named.size() < kMostWords) named.push_back(word["word"]);
  }
  std::string text;
  for (size_t k = 0; k < named.size(); ++k) {
    text += concat({k == 0 ? name : "", k == 0 ? " has " : (k + 1 == named.size() ? " and " : ", "),
                    named[k].describe()});
  }
  return text;
}

/// The sentence that an explanation starts with.
std::string lead_text(const Model& model, const Contributions& parts, const Value::List& reasons) {
  const Schema& schema = model.schema();
  const bool classes = !schema.classes().empty();
  const double unit = classes ? 100 : 1;
  const double largest = unit * std::abs(reasons[0]["amount"].as<double>());
  // Whole points, unless all are small; for a number, two digits of the predictions' spread.
  const Rounding rounding(classes ? (largest < 3 ? 5 : 50) : Explainer::of(model).deviation(0) / 2);
  const double answer = parts.answers[0];
  const double base = parts.bases[0];
  std::string text = schema.options().target.value_or("");
  if (classes) {
    text += concat({answer > 0.5 ? " is likely " : " is most likely ",
                    schema.classes()[parts.outputs[0]].text(), " (", percent(answer, rounding),
                    ", against ", percent(base, rounding), " for a typical row)"});
  } else {
    text += concat(
        {" is about ", rounding(answer), " (against ", rounding(base), " for a typical row)"});
  }
  double rest = unit * (answer - base);
  size_t named = 0;
  for (const Value& reason : reasons) {
    const double amount = unit * reason["amount"].as<double>();
    const bool enough = named >= (std::abs(rest) > 0.75 * largest ? kMostNamed : kFewNamed);
    if (enough || std::abs(amount) < kLeastNamed * largest || rounding(amount) == 0) {
      break;
    }
    const char* points = std::abs(rounding(amount)) == 1 ? " point)" : " points)";
    text += concat({named == 0 ? ": " : ", ", reason["text"].text(), " (",
                    rounding.with_sign(amount), named == 0 && classes ? points : ")"});
    rest -= amount;
    ++named;
  }
  const size_t others = reasons.size() - named;
  if (named > 0 && others > 0 && rounding(rest) != 0) {
    text += concat(
        {", and ",
         others == 1 ? reasons.back()["text"].text() : concat({"the other ", others, " columns"}),
         " (", rounding.with_sign(rest), ")"});
  }
  return text + ".";
}

}  // namespace

Value doubt_value(const Doubt& doubt, Row row, const Schema& schema) {
  const auto value = [](std::string_view reason, std::string_view why) {
    return object({{"reason", reason}, {"message", concat({"The answer is a guess: ", why, "."})}});
  };
  switch (doubt.reason) {
    case Doubt::Reason::kNone: return {};
    case Doubt::Reason::kEmpty:
      return value("empty", "most of the row's cells are missing, or are new categories");
    case Doubt::Reason::kUnfamiliar:
      return value("unfamiliar", "the row is unlike anything that the model has learned");
    case Doubt::Reason::kOutOfRange: break;
  }
  const size_t j = doubt.feature;
  Value out = value(
      "out_of_range",
      concat({in_quotes(schema.feature_name(j)), " is ", schema.cell_value(j, row[j]).describe(),
              ", outside the range that the model has learned",
              schema.kinds()[j] == InputKind::kNumber ? ". Check its unit" : ""}));
  out.at("column") = schema.feature_name(j);
  return out;
}

Value explanation(const Model& model, const Inputs& inputs) {
  const Schema& schema = model.schema();
  const Row row = inputs.row(0);
  Value out = model.explain(row);
  Explainer& explainer = Explainer::of(model);
  const Contributions parts = explainer.contributions(inputs, {});

  Value::Object columns;
  std::vector<double> sizes;
  for (const std::vector<size_t>& features : explainer.columns()) {
    const double amount = parts.amounts(0, sizes.size());
    columns.push_back({schema.feature_name(features[0]), amount});
    sizes.push_back(std::abs(amount));
  }
  Value words = word_parts(model, inputs, parts, 0);
  Value reasons = list_of(descending_order_of(sizes), [&](size_t c) {
    const std::string& name = columns[c].key;
    const std::vector<size_t>& features = explainer.columns()[c];
    // A text that is a known category too is best told whole.
    const bool known = features.size() > 1 && row[features[0]] >= 0;
    std::string said =
        known || words[name].is_null() ? "" : words_text(name, words[name], parts.amounts(0, c));
    if (said.empty()) said = cell_text(row, features.back(), schema);
    return object({{"column", name}, {"amount", columns[c].value}, {"text", std::move(said)}});
  });
  std::string text = lead_text(model, parts, reasons.as<Value::List>());

  const Doubt doubt = explainer.doubt(row);
  Value doubted = doubt_value(doubt, row, schema);
  if (!doubted.is_null()) text += concat({" ", doubted["message"].text()});
  for (const Value& flag : out["flags"].as<Value::List>()) {
    // A gap is no news in a column that often has one.
    const size_t j = schema.find_feature(flag["column"].text());
    const bool usual = std::isnan(row[j]) && explainer.population().columns[j].missing > 0.25F;
    const bool said = doubt.reason == Doubt::Reason::kEmpty || flag["column"] == doubted["column"];
    if (!usual && !said) text += concat({" ", flag["message"].text()});
  }
  if (out["unfamiliar"] == Value(false)) out.at("unfamiliar") = !doubted.is_null();

  out.at("contributions") = object({{"base", parts.bases[0]}, {"columns", std::move(columns)}});
  if (!words.is_null()) out.at("contributions").at("words") = std::move(words);
  out.at("reasons") = std::move(reasons);
  out.at("doubt") = std::move(doubted);
  out.at("detail") = std::exchange(out.at("text"), std::move(text));
  return out;
}

}  // namespace granulearn
