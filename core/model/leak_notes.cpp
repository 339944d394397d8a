#include "model/leak_notes.hpp"

#include <array>

namespace granulearn {

std::vector<Leak> note_leaks(const Schema& schema, const Inputs& inputs,
                             std::span<const double> targets, Notes& notes) {
  static constexpr auto kOperators =
      std::to_array<std::string_view>({" plus ", " minus ", " times ", " divided by "});
  std::vector<Leak> leaks = find_leaks(inputs, targets, !schema.classes().empty());
  for (const Leak& leak : leaks) {
    const std::string& column = schema.feature_name(leak.first);
    const bool alone = leak.relation == Leak::Relation::kAlone;
    const std::string how = alone ? " alone"
                                  : concat({kOperators[static_cast<size_t>(leak.relation)],
                                            in_quotes(schema.feature_name(leak.second))});
    std::vector<std::string> columns{column};
    if (!alone) columns.push_back(schema.feature_name(leak.second));
    add_note(
        notes, kLeakNote,
        {in_quotes(column), how, " gives away ", in_quotes(schema.options().target.value_or("")),
         ". Unless ", alone ? "it is" : "both are",
         " known when a prediction is needed, the scores are better than they will be in use."},
        {.option = "ignore",
         .column = column,
         .columns = columns,
         .advice = "Set \"ignore\" to leave a column out."});
  }
  return leaks;
}

}  // namespace granulearn
