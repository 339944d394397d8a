#include "qfam/artmap/survivors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/inputs.hpp"
#include "base/task.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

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

std::vector<std::uint8_t> making_room(const Network& network, int label,
                                      const Constants& constants) {
  std::vector<double> keys;
  std::vector<int> labels;
  for (size_t node = 0; node < network.count(); ++node) {
    const double youth = constants.youth * share_of(node, network.count());
    keys.push_back(-logarithm(network.value(node)) - youth);
    labels.push_back(network.ratings()[node].label);
  }
  // A quarter of the room is shared equally among the classes, so rare ones outlast common ones.
  const size_t room = constants.room;
  const auto classes = static_cast<size_t>(std::max(label, std::ranges::max(labels))) + 1;
  std::vector<size_t> reserved(classes, std::max<size_t>(room / (4 * classes), 1));
  --reserved[static_cast<size_t>(label)];
  return survivors(order_of(keys), labels, std::vector<std::uint8_t>(labels.size(), 1),
                   std::move(reserved), room - (room / 8) - 1);
}

Merger::Merger(Network& network) : network_(&network) {
  for (const Rating& rating : network.ratings()) labels_.push_back(rating.label);
}

void Merger::merge(size_t node, Search& search) {
  Network& network = *network_;
  const size_t axes = network.gains().size();
  std::vector<std::int32_t> ends = network.boxes().ends(node);
  const Point low = Point(ends).first(axes);
  const Point high = Point(ends).last(axes);
  network.boxes().scan(low, high, search);
  const int label = std::exchange(labels_[node], -1);
  const int* const labels = labels_.data();
  const std::uint16_t* const spans = search.spans.data();
  size_t partner = node;
  unsigned smallest = UINT32_MAX;

  for (size_t other = 0, count = labels_.size(); other < count; ++other) {
    if (labels[other] == label && spans[other] < smallest) smallest = spans[partner = other];
  }

  Rating rating = network.ratings()[node];
  if (partner == node) {
    labels_[node] = label;
    for (size_t a = 0; a < axes; ++a) {
      const double cell = std::ceil((network.gains()[a].length + 1) / 16.0);
      ends[a] = static_cast<std::int32_t>(std::floor(ends[a] / cell) * cell);
      ends[axes + a] =
          static_cast<std::int32_t>((std::floor(ends[axes + a] / cell) + 1) * cell - 1);
    }
  } else {
    const Rating& other = network.ratings()[partner];
    const double own = rating.rewards + rating.penalties;
    rating.rewards += other.rewards;
    rating.penalties += other.penalties;
    rating.q = other.q + ((rating.q - other.q) * own / (rating.rewards + rating.penalties));
    for (size_t a = 0; a < axes; ++a) {
      ends[a] = std::min(ends[a], network.boxes().low(partner, a));
      ends[axes + a] = std::max(ends[axes + a], network.boxes().high(partner, a));
    }
  }
  network.put(partner, low, high, rating);
}

bool Merger::step(Search& search) {
  Network& network = *network_;
  // A box that joins a later one makes it larger before its own turn, so one pass is enough.
  if (next_ < network.count()) {
    if (network.ratings()[next_].rewards < kFewestRows) merge(next_, search);
    ++next_;
    return true;
  }
  std::vector<std::uint8_t> stays(labels_.size());
  for (size_t node = 0; node < stays.size(); ++node) stays[node] = labels_[node] >= 0 ? 1 : 0;
  network.keep(stays);
  network.round_q();
  return false;
}

}  // namespace granulearn::qfam
