#include "qfam/survivors.hpp"

#include <algorithm>

#include "base/task.hpp"
#include "numeric/statistics.hpp"
#include "qfam/lanes.hpp"

namespace granulearn::qfam {

std::vector<std::uint8_t> survivors(std::span<const size_t> ranking, std::span<const int> labels,
                                    std::span<const std::uint8_t> eligible,
                                    std::vector<size_t> reserved, size_t most) {
  std::vector<std::uint8_t> stays(labels.size());
  size_t staying = 0;
  for (const size_t node : ranking) {
    size_t& places = reserved[static_cast<size_t>(labels[node])];
    if (places == 0) continue;
    --places;
    stays[node] = 1;
    ++staying;
  }
  for (const size_t node : ranking) {
    if (staying >= most || stays[node] != 0 || eligible[node] == 0) continue;
    stays[node] = 1;
    ++staying;
  }
  return stays;
}

std::vector<std::uint8_t> making_room(std::span<const Rating> ratings, size_t room, int label,
                                      double youth_bonus) {
  std::vector<double> keys;
  std::vector<int> labels;
  for (const Rating& rating : ratings) {
    const double youth = share_of(keys.size(), ratings.size());
    keys.push_back(-logarithm(rating.value()) - (youth_bonus * youth));
    labels.push_back(rating.label);
  }
  // A quarter of the room is shared equally among the classes, so rare ones outlast common ones.
  const auto classes = static_cast<size_t>(std::max(label, std::ranges::max(labels))) + 1;
  std::vector<size_t> reserved(classes, std::max<size_t>(room / (4 * classes), 1));
  --reserved[static_cast<size_t>(label)];
  return survivors(order_of(keys), labels, std::vector<std::uint8_t>(labels.size(), 1),
                   std::move(reserved), room - (room / 8) - 1);
}

}  // namespace granulearn::qfam
