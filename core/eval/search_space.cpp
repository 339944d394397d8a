#include "eval/search_space.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace granulearn {
namespace {

/// Vigilances that allow boxes of these multiples of the default's largest size.
Value vigilances_around(double vigilance) {
  return list_of(std::initializer_list<double>{0.25, 0.5, 0.7, 1, 1.4, 2, 3}, [&](double factor) {
    return std::max(0.0, 1 - round_to_digits(factor * (1 - vigilance), 3));
  });
}

/// The values to try, by option. The default's neighbours under `auto`; under `paper`, a grid over
/// the published settings.
Value space_of(const Recipe& recipe, const Value& resolved) {
  using List = Value::List;
  const bool paper = recipe.learner().preset == Preset::kPaper;
  if (recipe.kind() == ModelKind::kIim) {
    const List published{2, 3, 4, 5, 6, 7, 8};
    Value space = object({{"contexts", published},
                          {"clusters", published},
                          {"global", List{"linear", "quadratic"}},
                          {"fuzzifier", List{1.5, 2}}});
    if (!paper) space.at("grow") = List{true, false};
    return space;
  }
  if (paper) {
    return object({{"vigilance", List{0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95}},
                   {"choiceWeight", List{0.9, 0.95, 0.98, 1}},
                   {"learningRate", List{0.5, 0.75, 1}},
                   {"choice", List{0.001, 0.1, 1}}});
  }
  const double members = resolved["members"].as<double>();
  return object({{"vigilance", vigilances_around(resolved["vigilance"].as<double>())},
                 {"members", List{members, 2 * members}},
                 {"learningRate", List{0.5, 1}}});
}

}  // namespace

std::vector<Value> settings_to_try(const Recipe& recipe, const Value& fixed, const Value& resolved,
                                   size_t count) {
  auto axes = space_of(recipe, resolved).take<Value::Object>();
  std::erase_if(axes, [&](const Value::Member& axis) { return !fixed[axis.key].is_null(); });
  std::vector<Value> settings{Value::Object()};
  if (axes.empty()) return settings;

  size_t grid = 1;
  for (const Value::Member& axis : axes) grid *= axis.value.as<Value::List>().size();
  for (size_t point : Random(recipe.learner().seed).sample(grid, count - 1)) {
    Value setting;
    for (const auto& [name, axis] : axes) {
      const auto& values = axis.as<Value::List>();
      setting.at(name) = values[point % values.size()];
      point /= values.size();
    }
    settings.push_back(std::move(setting));
  }
  return settings;
}

}  // namespace granulearn
