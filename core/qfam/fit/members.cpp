#include "qfam/fit/members.hpp"

#include <array>
#include <utility>

#include "base/random.hpp"
#include "qfam/artmap/survivors.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {

Task<MemberTraining::Result> MemberTraining::run(size_t member) const {
  const Plan plan = plan_of(options);
  const Constants constants(options, plan, tuning::kTableYouth);
  std::array<std::vector<size_t>, 2> parts;  // The rows outside its fold, and those in it.
  for (size_t row = 0; row < labels.size(); ++row) {
    if (!learns(member, turns[row], labels[row])) continue;
    parts[folds[row] == fold_of(member) ? 1 : 0].push_back(row);
  }
  const size_t rows = parts[0].size() + parts[1].size();

  Result result{.network = networks[member]};
  Network& network = result.network;
  Search search;
  size_t done = 0;
  size_t scans = 0;  // Of rows, of trials and of boxes to merge.
  size_t sides = 0;  // Compared since the last pause.
  const auto progress = [&] {
    return Progress{share_of(scans, scans + (3 * (rows - done) / 2) + (rows / 4) + 1)};
  };
  const auto pause_is_due = [&] {
    ++scans;
    sides += (network.count() + 64) * network.gains().size();
    return sides > 1'000'000 && std::exchange(sides, 0) > 0;
  };
  Random order(options.seed, (3ULL << 32U) + member);
  for (size_t part = 0; part < parts.size(); ++part) {
    for (size_t k = 0; part == 1 && k < trial_folds.size(); ++k) {
      if (trial_folds[k] != fold_of(member)) continue;
      network.scan(trial_places.row(k), search);
      add_ballots(network, tuning::kVoters, unit, 0, search, result.ballots.emplace_back());
      if (pause_is_due()) co_await progress();
    }
    // Members differ by their order of rows, so only the first can keep the one given.
    if (options.shuffle || member > 0) order.shuffle(parts[part]);
    for (const size_t row : parts[part]) {
      while (std::uint64_t{done} * kGrowthPoints >=
             (result.growth.size() + 1) * std::uint64_t{rows}) {
        result.growth.push_back(static_cast<double>(network.count()));
      }
      network.scan(places.row(row), search);
      network.learn(labels[row], constants, search);
      ++done;
      if (pause_is_due()) co_await progress();
    }
    // Before the trials too, so that they meet boxes like those that will predict.
    if (!plan.merging || parts[part].empty()) continue;
    for (Merger merger(network); merger.step(search);) {
      if (pause_is_due()) co_await progress();
    }
  }
  result.growth.resize(kGrowthPoints, static_cast<double>(network.count()));
  co_return result;
}

void MemberTraining::persist(Archive& archive) {
  persist_options(archive, options.fields());
  archive(networks, unit, places, labels, folds, turns, shares, fold_count, trial_places,
          trial_folds);
}

}  // namespace granulearn::qfam
