#include "qfam/members.hpp"

#include "base/random.hpp"

namespace granulearn::qfam {
namespace {

struct Schedule {
  std::vector<size_t> rows;
  size_t trial_at = 0;  ///< Where the rows of the fold begin.
};

Schedule schedule(const MemberTraining& work, size_t member, std::span<const size_t> fold) {
  const size_t members = work.networks.size();
  std::vector<std::uint8_t> late(work.labels.size());
  for (const size_t row : fold) late[row] = 1;
  // Every member makes the same draws, which deal each row to its number of them.
  Random deal(work.options.seed, 2ULL << 32U);
  std::array<std::vector<size_t>, 2> parts;
  for (size_t row = 0; row < late.size(); ++row) {
    size_t turn = deal.below(members) + member;
    if (turn >= members) turn -= members;
    if (turn < work.learners[static_cast<size_t>(work.labels[row])])
      parts[late[row]].push_back(row);
  }
  // Members differ by their order of rows, so only the first can keep the one given.
  Random order(work.options.seed, (3ULL << 32U) + member);
  for (std::vector<size_t>& part : parts) {
    if (work.options.shuffle || member > 0) order.shuffle(part);
  }
  Schedule result{.rows = std::move(parts[0])};
  result.trial_at = result.rows.size();
  for (const size_t row : parts[1]) result.rows.push_back(row);
  return result;
}

}  // namespace

Task<MemberTraining::Result> MemberTraining::run(size_t member) const {
  Result result{.network = networks[member]};
  Network& network = result.network;
  const size_t own = member % folds.size();
  const std::vector<size_t>& fold = folds[own];
  const Schedule plan = schedule(*this, member, fold);
  const size_t rows = plan.rows.size();
  double effort = 0;
  const auto pause_is_due = [&] {
    effort +=
        static_cast<double>(network.count() + 32) * static_cast<double>(network.gains().size());
    return effort > 4e6 && std::exchange(effort, 0) > 0;
  };
  for (size_t done = 0; done <= rows; ++done) {
    for (size_t k = 0; done == plan.trial_at && k < fold.size(); ++k) {
      Trial& trial = result.trials.emplace_back(Trial{.label = labels[fold[k]]});
      const Point point = network.point(trial_places.row((own * fold.size()) + k));
      add_ballots(network, point, unit, 0, trial.ballots);
      if (pause_is_due()) co_await Progress{share_of(done, rows)};
    }
    while (result.growth.size() < kGrowthPoints &&
           done >= (result.growth.size() + 1) * std::uint64_t{rows} / kGrowthPoints) {
      result.growth.push_back(static_cast<double>(network.count()));
    }
    if (done == rows) break;
    const size_t row = plan.rows[done];
    network.learn(network.point(places.row(row)), labels[row], options, Source::kTable);
    if (pause_is_due()) co_await Progress{share_of(done, rows)};
  }
  co_return result;
}

void MemberTraining::persist(Archive& archive) {
  persist_options(archive, options.fields());
  archive(places, labels, networks, unit, learners, folds, trial_places);
}

}  // namespace granulearn::qfam
