// A classifier's boxes and votes in the user's names and units.
#include <algorithm>

#include "model/classifier.hpp"

namespace granulearn {
namespace {

/// Why the winning label won: how its boxes hold the row, or where they miss it.
std::string support_text(const Value::List& votes, const Value& label) {
  size_t backing = 0;
  size_t holding = 0;
  const Value* strongest = nullptr;
  for (const Value& vote : votes) {
    if (vote["label"] != label) continue;
    if (backing++ == 0) strongest = &vote;
    if (vote["outside"].as<Value::List>().empty()) ++holding;
  }
  if (strongest == nullptr) return concat({"No box near the row votes for ", label.text(), "."});
  std::string text = concat({backing, " of the ", votes.size(), " boxes that voted ",
                             backing == 1 ? "is " : "are ", label.text(), " boxes"});
  if (holding > 0) return text + concat({", and the row lies inside ", holding, " of them."});
  constexpr size_t kNamed = 4;
  const auto& outside = (*strongest)["outside"].as<Value::List>();
  text += ". The row lies outside the strongest one in ";
  for (size_t i = 0; i < std::min(outside.size(), kNamed); ++i) {
    text += concat({i == 0 ? "" : ", ", outside[i].text()});
  }
  if (outside.size() > kNamed) text += concat({" and ", outside.size() - kNamed, " more"});
  return text + ".";
}

}  // namespace

Value Classifier::node(size_t index) const {
  const qfam::Node box = learner_.node(index);
  Value::Object bounds;
  Value::Object categories;
  for (size_t j = 0; j < box.sides.size(); ++j) {
    const qfam::Side& side = box.sides[j];
    const std::string& name = schema_.feature_name(j);
    if (schema_.kinds()[j] == InputKind::kCategory) {
      categories.push_back(
          {name, list_of(side.levels, [&](int code) { return schema_.cell_value(j, code); })});
    } else {
      bounds.push_back({name, Value::List{side.low, side.high}});
    }
  }
  return object({{"label", schema_.classes()[box.label]},
                 {"q", box.q},
                 {"value", box.value},
                 {"rewards", box.rewards},
                 {"penalties", box.penalties},
                 {"member", box.member},
                 {"bounds", std::move(bounds)},
                 {"categories", std::move(categories)}});
}

Value Classifier::explain(Row row) const {
  const auto winner = static_cast<size_t>(predict_one(row));
  const Value& label = schema_.classes()[winner];
  const qfam::Explanation why = learner_.explain(row);
  Value votes = list_of(why.votes, [&](const qfam::Vote& vote) {
    Value out = node(vote.node);
    out.at("node") = vote.node;
    out.at("share") = vote.share;
    out.at("outside") = list_of(vote.outside, [&](size_t j) { return schema_.feature_name(j); });
    return out;
  });
  Value flags = cell_flags(row.cells, why.filled, why.out_of_range);

  std::string text = why.corrected ? "A correction of a row like this one decides it."
                                   : support_text(votes.as<Value::List>(), label);

  return object({{"prediction", label},
                 {"confidence", shares_[winner]},
                 {"probabilities", list_of(shares_)},
                 {"votes", std::move(votes)},
                 {"unfamiliar", why.unfamiliar},
                 {"corrected", why.corrected},
                 {"flags", std::move(flags)},
                 {"text", std::move(text)}});
}

}  // namespace granulearn
