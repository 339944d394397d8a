#include "qfam/stream.hpp"

#include <algorithm>

#include "qfam/carry.hpp"
#include "qfam/training.hpp"

namespace granulearn::qfam {
namespace {

/// An estimate is due each time the rows have grown by this factor, and early after 8, 32, 128
/// and 512 surprises, so their cost per row is bounded.
constexpr double kGrowth = 1.5;
constexpr size_t kEarlyRenewals = 4;

size_t sample_size(size_t inputs) { return std::clamp<size_t>(131'072 / (inputs + 1), 256, 4096); }

bool is_far_out(Place place) { return place < -kWhole / 2 || place > kWhole + (kWhole / 2); }

}  // namespace

Stream::Stream(std::uint32_t seed, std::span<const double> class_rows)
    : random_(seed, 5ULL << 32U) {
  for (const double rows : class_rows) {
    known_.push_back(rows > 0 ? 1 : 0);
    rows_ += rows;
  }
  renewed_at_ = rows_;
  is_complete_ = rows_ == 0;
}

/// Reservoir sampling, with places that only a rare class can take or lose.
void Stream::sample(std::span<const double> row, int label) {
  const auto own = static_cast<size_t>(label);
  if (own >= sampled_.size()) sampled_.resize(own + 1);
  offered_ += 1;
  const size_t size = sample_size(row.size());
  if (labels_.size() < size) {
    cells_.insert(cells_.end(), row.begin(), row.end());
    labels_.push_back(label);
    ++sampled_[own];
    return;
  }
  is_complete_ = false;
  const size_t reserved = std::max<size_t>(size / (4 * sampled_.size()), 1);
  if (sampled_[own] >= reserved && random_.uniform() * offered_ >= static_cast<double>(size))
    return;
  const size_t slot = random_.below(size);
  const auto displaced = static_cast<size_t>(labels_[slot]);
  if (displaced != own && sampled_[displaced] <= reserved) return;
  --sampled_[displaced];
  ++sampled_[own];
  labels_[slot] = label;
  std::ranges::copy(row, cells_.data() + (slot * row.size()));
}

/// A fit keeps no rows, so points drawn from one member's boxes stand in for them.
void Stream::sample_boxes(const Committee& committee) {
  const Network& member = *std::ranges::max_element(committee.members, {}, &Network::count);
  for (size_t node = 0; node < member.count(); ++node) {
    sample(row_inside(committee.space, member, node, random_), member.ratings()[node].label);
  }
}

void Stream::renew(Committee& committee, const Options& asked) {
  const std::vector<Column>& columns = committee.space.columns;
  Inputs inputs{.cells = {labels_.size(), columns.size()}};
  for (const Column& column : columns) inputs.kinds.push_back(column.kind);
  std::ranges::copy(cells_, inputs.cells.data());
  Options options = asked;
  // The published method learns in the order given, which a sorted stream would make a poor one.
  options.shuffle = asked.preset == Preset::kAuto;
  if (!is_complete_) options.members = committee.members.size();
  const Lesson lesson{inputs, labels_, sampled_.size(), columns};
  Committee renewed = train(lesson, options).finish().committee;
  renewed.options.shuffle = asked.shuffle;
  if (!is_complete_) carry_boxes(committee, renewed, random_);
  committee = std::move(renewed);
  known_.assign(sampled_.size(), 0);
  for (const int label : labels_) known_[static_cast<size_t>(label)] = 1;
  surprises_ = 0;
}

void Stream::learn(Committee& committee, const Options& asked, std::span<const InputKind> kinds,
                   std::span<const double> row, int label) {
  if (labels_.empty() && !committee.members.empty()) sample_boxes(committee);
  std::vector<Column>& columns = committee.space.columns;
  columns.resize(row.size());
  // A row is useless in an input that has no axis yet, so a first value cannot wait.
  bool is_urgent = committee.members.empty();
  for (size_t input = 0; input < row.size(); ++input) {
    is_urgent |= std::isnan(columns[input].fill) && !std::isnan(row[input]);
    columns[input].note(kinds[input], row[input]);
  }
  rows_ += 1;
  sample(row, label);

  const std::span<const Place> places = committee.locate(row);
  for (Network& member : committee.members) {
    member.learn(member.point(places), label, committee.options);
  }
  const auto own = static_cast<size_t>(label);
  if (own >= known_.size() || known_[own] == 0 || std::ranges::any_of(places, is_far_out)) {
    surprises_ += 1;
  }
  if (rows_ >= kGrowth * renewed_at_) {
    renewed_at_ = rows_;
    early_renewals_ = 0;
    renew(committee, asked);
  } else if (early_renewals_ < kEarlyRenewals &&
             (is_urgent || surprises_ >= (8U << (2 * early_renewals_)))) {
    ++early_renewals_;
    renew(committee, asked);
  }
}

void Stream::persist(Archive& archive) {
  archive(random_, rows_, cells_, labels_, sampled_, known_, offered_, is_complete_, renewed_at_,
          surprises_, early_renewals_);
  archive.require(rows_ >= renewed_at_ && renewed_at_ >= 0 && rows_ < 1e18);
  archive.require(std::ranges::none_of(cells_, [](double cell) { return std::isinf(cell); }));
  std::vector<size_t> counts(sampled_.size());
  for (const int label : labels_) {
    archive.require(static_cast<size_t>(label) < counts.size());
    ++counts[static_cast<size_t>(label)];
  }
  archive.require(counts == sampled_);
}

bool Stream::fits(size_t inputs, size_t classes) const {
  return sampled_.size() <= classes && labels_.size() <= sample_size(inputs) &&
         cells_.size() == std::uint64_t{inputs} * labels_.size();
}

}  // namespace granulearn::qfam
