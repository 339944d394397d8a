#include "eval/search_space.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "numeric/statistics.hpp"

namespace granulearn {
namespace {

using List = Value::List;

/// The default, and then the option "without" for each one of `stages`.
Value switching_off(std::initializer_list<std::string_view> stages) {
  List values(1);
  for (const std::string_view stage : stages) values.emplace_back(List{Value(stage)});
  return values;
}

/// The default, and then vigilances that allow boxes of some multiples of its largest size.
Value vigilances_around(double vigilance) {
  List values(1);
  for (const double factor : {0.25, 0.5, 0.7, 1.4, 2.0, 3.0}) {
    const Value near = round_to_digits(std::max(0.0, 1 - (factor * (1 - vigilance))), 4);
    if (near != values.back()) values.push_back(near);
  }
  return values;
}

/// The values to try, by option; null leaves an option at its default. The paper preset has a grid
/// around the published settings. The auto preset fits most of its own numbers, so its search is
/// mostly over which stages to use.
Value space_of(const Recipe& recipe, const Value& resolved) {
  const bool paper = recipe.learner().preset == Preset::kPaper;
  if (recipe.kind() == ModelKind::kQfam) {
    if (paper) {
      return object({{"vigilance", List{0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95}},
                     {"choiceWeight", List{0.9, 0.95, 0.98, 1}},
                     {"learningRate", List{0.5, 0.75, 1}},
                     {"choice", List{0.001, 0.1, 1}}});
    }
    return object({{"vigilance", vigilances_around(resolved["vigilance"].as<double>())},
                   {"members", List{Value(), 2 * resolved["members"].as<double>()}},
                   {"learningRate", List{Value(), 0.5}},
                   {"global", List{Value(), "none"}},
                   {"without", switching_off({"pairs", "relevance", "sizing"})}});
  }
  if (!paper && resolved["grow"] == Value(true)) {
    return object(
        {{"contexts", List{Value(), 2, 6}},
         {"global", List{Value(), "quadratic", "linear"}},
         {"local", List{Value(), "none", "rbf"}},
         {"without", switching_off({"logs", "link", "trend", "pairs", "rules", "boxes"})}});
  }
  const List published{2, 3, 4, 5, 6, 7, 8};
  return object({{"contexts", published},
                 {"clusters", published},
                 {"global", paper ? List{"linear", "quadratic"} : List{Value(), "quadratic"}},
                 {"fuzzifier", List{1.5, 2}}});
}

}  // namespace

std::vector<Value> settings_to_try(const Recipe& recipe, const Value& fixed, const Value& resolved,
                                   size_t count) {
  auto axes = space_of(recipe, resolved).take<Value::Object>();
  std::erase_if(axes, [&](const Value::Member& axis) { return !fixed[axis.key].is_null(); });
  size_t size = 1;
  for (const Value::Member& axis : axes) size *= axis.value.as<List>().size();

  std::vector<Value> grid;
  std::vector<double> changes;
  for (size_t point : Random(recipe.learner().seed).permutation(size)) {
    Value setting = Value::Object();
    for (const auto& [name, axis] : axes) {
      const List& values = axis.as<List>();
      if (const Value& value = values[point % values.size()]; !value.is_null())
        setting.at(name) = value;
      point /= values.size();
    }
    changes.push_back(static_cast<double>(setting.as<Value::Object>().size()));
    grid.push_back(std::move(setting));
  }
  // The defaults are good, so a small step from them is likelier to gain than a random point.
  std::vector<Value> settings{Value::Object()};
  for (const size_t k : order_of(changes)) {
    if (changes[k] > 0 && settings.size() < count) settings.push_back(std::move(grid[k]));
  }
  return settings;
}

}  // namespace granulearn
