#include "iim/encoding.hpp"

#include "base/error.hpp"
#include "base/random.hpp"
#include "iim/category.hpp"

namespace granulearn::iim {
namespace {

constexpr size_t kCellsPerPause = 1U << 16U;
/// Category flags: for one column, and for all of them together.
constexpr size_t kMostFlags = 32;
constexpr size_t kFlagBudget = 256;
/// A column with this many empty cells gets a flag for them, as being empty may mean something.
constexpr size_t kFewestMissing = 3;

ColumnView view_of(const Inputs& inputs, size_t column, std::span<const size_t> rows) {
  return {inputs.cells.data() + column, inputs.cells.columns(), rows};
}

enum Fault : std::uint8_t { kNone, kInput, kTarget };

/// Wild inputs are no slips if many rows have one, or if in several rows the target goes with them,
/// beyond that of every ordinary row.
bool wild_inputs_are_real(std::span<const Fault> faults, std::span<const double> targets) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (size_t i = 0; i < faults.size(); ++i) {
    if (faults[i] != kNone) continue;
    low = std::min(low, targets[i]);
    high = std::max(high, targets[i]);
  }
  size_t wild = 0;
  size_t followed = 0;
  for (size_t i = 0; i < faults.size(); ++i) {
    if (faults[i] != kInput) continue;
    ++wild;
    if (targets[i] < low || targets[i] > high) ++followed;
  }
  return wild > 1 + (faults.size() / 50) || (followed >= 3 && 2 * followed > wild);
}

/// Shows every cell to its profile, and takes the rows with wild values out of `order`. Rows whose
/// wild inputs are real stay, and those cells are held in range.
Task<> screen_rows(const Inputs& inputs, std::span<const double> targets,
                   std::vector<Profile>& profiles, std::vector<size_t>& order, Notes& notes) {
  const size_t columns = inputs.kinds.size();
  std::vector<Fault> faults(targets.size());
  for (size_t i = 0; i < targets.size(); ++i) {
    for (size_t j = 0; j < columns; ++j) {
      if (inputs.kinds[j] == InputKind::kCategory) continue;
      if (!profiles[j].admit(inputs.cells(i, j))) faults[i] = kInput;
    }
    if (!profiles.back().admit(targets[i])) faults[i] = kTarget;
    if (i % (1 + (kCellsPerPause / (columns + 1))) == 0)
      co_await Progress{share_of(i, targets.size())};
  }
  const Fault worst_kept = wild_inputs_are_real(faults, targets) ? kInput : kNone;
  const size_t dropped = std::erase_if(order, [&](size_t i) { return faults[i] > worst_kept; });
  if (order.size() < 2 || dropped > 2 + (targets.size() / 10)) {
    fail(Code::kInvalidData,
         {"Too many rows hold numbers that are too large to learn from. Rescale them to below ",
          kLargest, "."});
  }
  if (dropped == 0) co_return;
  add_note(notes, "outlier_rows",
           {dropped, dropped == 1 ? " row was" : " rows were",
            " left out of training for a value that is far beyond all the others in its column."});
}

}  // namespace

Task<Encoding> plan_encoding(const Inputs& inputs, std::span<const double> targets,
                             LearnerOptions options, Notes& notes) {
  if (targets.size() < 2) {
    fail(Code::kTooFewRows,
         {"IIM needs at least 2 rows with a target, and got ", targets.size(), "."});
  }
  const size_t columns = inputs.kinds.size();
  Encoding out;
  out.order = Random(options.seed).permutation(targets.size());
  std::vector<Profile> profiles;
  size_t categories = 0;
  for (size_t j = 0; j < columns; ++j) {
    const bool category = inputs.kinds[j] == InputKind::kCategory;
    categories += category ? 1 : 0;
    profiles.emplace_back(category ? ColumnView{} : view_of(inputs, j, out.order));
    co_await Progress{0.3 * share_of(j, columns)};
  }
  profiles.emplace_back(ColumnView{targets.data(), 1, out.order}, true);
  co_await screen_rows(inputs, targets, profiles, out.order, notes).during(0.3, 0.7);
  out.target = profiles.back().value(0, false);
  // A curve leaves its range faster than its inputs leave theirs.
  out.target.low = out.target.least - (out.target.most - out.target.least);
  out.target.high = out.target.most + (out.target.most - out.target.least);
  out.targets.resize(out.order.size());
  for (size_t i = 0; i < out.order.size(); ++i) {
    out.targets[i] = out.target.standard(targets[out.order[i]]);
    if (i % kCellsPerPause == 0) co_await Progress{0.7};
  }

  const bool paper = options.preset == Preset::kPaper;
  bool skewed = false;
  for (size_t j = 0; j < columns; ++j) {
    const Profile& profile = profiles[j];
    std::optional<Feature> logarithm;
    const size_t first = out.features.size();
    if (inputs.kinds[j] == InputKind::kCategory) {
      std::vector<float> blind =
          add_category(j, view_of(inputs, j, out.order), out.targets,
                       std::min(kMostFlags, kFlagBudget / categories), out.features);
      if (!blind.empty()) out.blind_scores.push_back(std::move(blind));
    } else if (profile.varies()) {
      out.features.push_back(profile.value(j, paper));
      if (inputs.kinds[j] == InputKind::kDate) {
        // Measured from a midnight, the trend can be written with a plain date.
        Feature& trend = out.features.back();
        if (trend.scale >= kDay / 4) trend.centre = std::round(trend.centre / kDay) * kDay;
        profile.add_cycles(j, out.features);
      } else if (!paper) {
        logarithm = profile.logarithm(j);
      }
    }
    if (profile.missing() >= kFewestMissing && profile.missing() < targets.size()) {
      out.features.push_back(flag(j, Feature::Kind::kMissing));
    }
    for (size_t k = first; k < out.features.size(); ++k) {
      out.logged.push_back(k == first && logarithm ? *logarithm : out.features[k]);
    }
    skewed = skewed || logarithm;
    co_await Progress{0.7 + (0.3 * share_of(j, columns))};
  }
  if (!skewed) out.logged.clear();
  co_return out;
}

Task<Rows> encode_rows(const Inputs& inputs, const Encoding& encoding, const Features& features,
                       size_t count) {
  Rows rows{Grid<float>(count, features.size()),
            {encoding.targets.begin(), encoding.targets.begin() + count}};
  std::vector<size_t> scores;
  for (size_t k = 0; k < features.size(); ++k) {
    if (features[k].kind == Feature::Kind::kScore) scores.push_back(k);
  }
  const size_t rows_per_pause = 1 + (kCellsPerPause / (features.size() + 1));
  for (size_t i = 0; i < count; ++i) {
    encode(features, inputs.cells.row(encoding.order[i]), rows.x.row(i));
    for (size_t s = 0; s < scores.size(); ++s) rows.x(i, scores[s]) = encoding.blind_scores[s][i];
    if (i % rows_per_pause == 0) co_await Progress{share_of(i, count)};
  }
  co_return rows;
}

}  // namespace granulearn::iim
