#include "qfam/stream.hpp"

#include <algorithm>
#include <numeric>

#include "numeric/statistics.hpp"
#include "qfam/recall.hpp"
#include "qfam/training.hpp"

namespace granulearn::qfam {
namespace {

/// An era lasts until the rows have grown by this factor. It has few early renewals, after 16, 64,
/// 256 and 1,024 surprises, so their cost per row is bounded.
constexpr double kEra = 1.5;
constexpr size_t kEarlyRenewals = 4;
/// Recalled rows are a poor second to real ones, so a fit stands until it is outnumbered.
constexpr double kOutnumbered = 2;
/// Of each class, so that a rare one is not lost.
constexpr double kFewestRecalled = 32;
/// From this many rows on, the paper preset trusts the range that it has seen.
constexpr double kSettledRange = 32;

/// Has each new member learn a row from every box that one of the old members had confirmed, so
/// that what the sample missed is not forgotten.
void hand_over(const Committee& old, Committee& renewed, const Sample& sample, Random& random) {
  for (size_t m = 0; m < renewed.members.size(); ++m) {
    const Network& from = old.members[m % old.members.size()];
    Network& to = renewed.members[m];
    for (const size_t node : random.permutation(from.count())) {
      const Rating& rating = from.ratings()[node];
      const auto label = static_cast<size_t>(rating.label);
      const bool is_sampled = label < sample.class_rows().size() && sample.class_rows()[label] > 0;
      if (is_sampled && rating.penalties >= rating.rewards) continue;
      const std::vector<double> row = recall(old.space, from, node, random);
      to.learn(to.point(renewed.locate(row)), rating.label, renewed.options, Source::kStream);
    }
  }
}

}  // namespace

Stream::Stream(std::uint32_t seed, std::vector<double> class_rows)
    : random_(seed, 5ULL << 32U),
      rows_(sum(class_rows)),
      basis_(std::move(class_rows)),
      has_unkept_(rows_ > 0),
      is_young_(rows_ == 0),
      era_(rows_) {}

/// Whether the sample has much more to say than the rows behind the committee had.
bool Stream::is_outgrown() const {
  const auto sampled = static_cast<double>(sample_.labels().size());
  if (has_unkept_) return sampled >= kOutnumbered * (sum(basis_) + 1);
  double fresh = 0;
  for (size_t label = 0; label < sample_.class_rows().size(); ++label) {
    fresh += std::max(sample_.class_rows()[label] - (kEra * basis(label)), 0.0);
  }
  return fresh > sampled / 12;
}

/// A fit keeps no rows, so rows recalled from one member's boxes take their places in the sample.
void Stream::recall_unkept(const Committee& committee) {
  const Network& member = *std::ranges::max_element(committee.members, {}, &Network::count);
  std::vector<double> rewards(basis_.size());
  for (const Rating& rating : member.ratings()) {
    const auto label = static_cast<size_t>(rating.label);
    if (label < rewards.size()) rewards[label] += rating.rewards;
  }
  const auto capacity = static_cast<double>(Sample::capacity(committee.space.columns.size()));
  const double share = std::min(capacity / (sum(basis_) + 1), 1.0);
  for (size_t node = 0; node < member.count(); ++node) {
    const Rating& rating = member.ratings()[node];
    const auto label = static_cast<size_t>(rating.label);
    if (label >= rewards.size()) continue;
    const double rows = std::max(share * basis_[label], std::min(basis_[label], kFewestRecalled));
    const double due = rows * rating.rewards / rewards[label];
    for (auto left = static_cast<size_t>(due + random_.uniform()); left > 0; --left) {
      sample_.offer(recall(committee.space, member, node, random_), rating.label, random_);
    }
  }
  has_unkept_ = false;
}

void Stream::renew(Committee& committee, const Options& asked) {
  if (has_unkept_ && !committee.members.empty()) recall_unkept(committee);
  const std::vector<Column>& columns = committee.space.columns;
  Inputs inputs{.cells = sample_.cells(columns.size())};
  for (const Column& column : columns) inputs.kinds.push_back(column.kind);
  Options options = asked;
  // The published method learns in the order given, which a sorted stream would make a poor one.
  options.shuffle = asked.preset == Preset::kAuto;
  const Lesson lesson{inputs, sample_.labels(), sample_.class_rows().size(), columns};
  Committee renewed = train(lesson, options).finish().committee;
  renewed.options.shuffle = asked.shuffle;
  if (!is_young_ && !committee.members.empty()) hand_over(committee, renewed, sample_, random_);
  committee = std::move(renewed);
  basis_ = sample_.class_rows();
  surprises_ = 0;
  needs_axis_ = false;
}

/// The published method fixes its scale once. It follows a young stream's range, but not to values
/// so far out that what was learned would be squeezed into a corner.
void Stream::settle_paper(bool is_far_out) {
  if (is_young_ && !(is_far_out && rows_ > kSettledRange)) return;
  is_young_ = false;
  surprises_ = 0;
  const std::vector<double>& sampled = sample_.class_rows();
  if (!has_unkept_) basis_.clear();
  basis_.resize(std::max(basis_.size(), sampled.size()));
  for (size_t label = 0; label < sampled.size(); ++label) basis_[label] += sampled[label];
  has_unkept_ = true;
  sample_.clear();
}

void Stream::learn(Committee& committee, const Options& asked, std::span<const InputKind> kinds,
                   std::span<const double> row, int label) {
  std::vector<Column>& columns = committee.space.columns;
  columns.resize(row.size());
  needs_axis_ |= committee.members.empty();
  for (size_t input = 0; input < row.size(); ++input) {
    needs_axis_ |= std::isnan(columns[input].fill) && !std::isnan(row[input]);
    columns[input].note(kinds[input], row[input]);
  }
  rows_ += 1;
  sample_.offer(row, label, random_);
  is_young_ = is_young_ && sample_.is_whole();

  const std::span<const Place> places = committee.locate(row);
  size_t misled = 0;
  for (Network& member : committee.members) {
    misled += member.learn(member.point(places), label, committee.options, Source::kStream) ? 0 : 1;
  }
  // A new class may differ from the old ones only in inputs that have counted for nothing so far.
  if (basis(static_cast<size_t>(label)) == 0) {
    surprises_ = std::max(surprises_ + (4 * misled > committee.members.size() ? 1 : -0.5), 0.0);
  }
  bool is_far_out = false;
  bool is_far_number = false;
  for (size_t axis = 0; axis < places.size(); ++axis) {
    if (places[axis] >= -kWhole && places[axis] <= 2 * kWhole) continue;
    is_far_out = true;
    is_far_number |= committee.space.axes[axis].knots.size() > 1;
  }
  if (is_far_out) surprises_ += 1;
  if (asked.preset == Preset::kPaper && !needs_axis_) settle_paper(is_far_number);
  if (is_renewal_due()) renew(committee, asked);
}

bool Stream::is_renewal_due() {
  const bool is_new_era = rows_ >= kEra * era_;
  if (is_new_era) {
    era_ = rows_;
    early_renewals_ = 0;
  }
  const bool is_early = early_renewals_ < kEarlyRenewals &&
                        (needs_axis_ || surprises_ >= (16U << (2 * early_renewals_)));
  if (is_early) ++early_renewals_;
  return is_early || (is_young_ && is_new_era) || is_outgrown();
}

void Stream::persist(Archive& archive) {
  archive(random_, sample_, rows_, basis_, has_unkept_, is_young_, needs_axis_, surprises_, era_,
          early_renewals_);
  for (const double rows : basis_) archive.require(rows >= 0 && rows < 1e18);
}

bool Stream::fits(size_t inputs, size_t classes) const { return sample_.fits(inputs, classes); }

}  // namespace granulearn::qfam
