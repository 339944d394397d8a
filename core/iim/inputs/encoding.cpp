#include "iim/inputs/encoding.hpp"

#include "base/error.hpp"
#include "base/random.hpp"
#include "iim/inputs/category.hpp"
#include "iim/tuning.hpp"
#include "prep/copies.hpp"

namespace granulearn::iim {
namespace {

using namespace tuning;

ColumnView view_of(const Inputs& inputs, size_t column, std::span<const size_t> rows) {
  return {inputs.cells.data() + column, inputs.cells.columns(), rows};
}

bool is_measured(InputKind kind) { return kind == InputKind::kNumber || kind == InputKind::kDate; }

enum Outlier : std::uint8_t { kNone, kInput, kTarget };

/// Far inputs are no slips if many rows have one, or if in several rows the target goes with them,
/// beyond that of every ordinary row.
bool far_inputs_are_real(std::span<const Outlier> outliers, std::span<const double> targets,
                         std::span<const size_t> rows) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const size_t i : rows) {
    if (outliers[i] != kNone) continue;
    low = std::min(low, targets[i]);
    high = std::max(high, targets[i]);
  }
  size_t far = 0;
  size_t followed = 0;
  for (const size_t i : rows) {
    if (outliers[i] != kInput) continue;
    ++far;
    if (targets[i] < low || targets[i] > high) ++followed;
  }
  return far > 1 + (rows.size() / 50) || (followed >= kFewestRows && 2 * followed > far);
}

/// Shows every cell to its profile, and takes the rows with outliers out of `order`. Rows whose far
/// inputs are real stay, and those cells are held in range.
Task<> drop_outliers(const Inputs& inputs, std::span<const double> targets,
                     std::vector<ColumnProfile>& profiles, std::vector<size_t>& order,
                     Notes& notes) {
  const size_t columns = inputs.kinds.size();
  const size_t rows = order.size();
  std::vector<Outlier> outliers(targets.size());
  for (size_t k = 0; k < rows; ++k) {
    const size_t i = order[k];
    for (size_t j = 0; j < columns; ++j) {
      if (is_measured(inputs.kinds[j]) && !profiles[j].admit(inputs.cells(i, j)))
        outliers[i] = kInput;
    }
    if (!profiles.back().admit(targets[i])) outliers[i] = kTarget;
    if (k % (1 + (kCellsPerPause / (columns + 1))) == 0) co_await Progress{share_of(k, rows)};
  }
  const Outlier worst_kept = far_inputs_are_real(outliers, targets, order) ? kInput : kNone;
  const size_t dropped = std::erase_if(order, [&](size_t i) { return outliers[i] > worst_kept; });
  if (order.empty() || dropped > 2 + (rows / 10)) {
    fail(Code::kInvalidData,
         {"Too many rows hold numbers that are too large to learn from. Rescale them to below ",
          kLargest, "."});
  }
  if (dropped == 0) co_return;
  add_note(notes, "outlier_rows",
           {dropped, dropped == 1 ? " row was" : " rows were",
            " left out of training for a value that is far beyond all the others in its column."});
}

/// Of each group of copies, the first in the order stays and the others go to its end.
void move_copies_last(const Copies& copies, size_t table_rows, Encoding& out) {
  std::vector<size_t> places(copies.count > 0 ? table_rows : 0, SIZE_MAX);
  std::vector<size_t> later;
  for (const size_t row : std::exchange(out.order, {})) {
    if (copies.count > 0 && places[copies.original(row)] != SIZE_MAX) {
      later.push_back(row);
      continue;
    }
    if (copies.count > 0) places[copies.original(row)] = out.order.size();
    out.order.push_back(row);
  }
  out.distinct = out.order.size();
  out.originals = indices(out.distinct);
  for (const size_t row : later) {
    out.order.push_back(row);
    out.originals.push_back(places[copies.original(row)]);
  }
}

/// Whether the next column holds this one's labels as text: nearly always one text for each code.
bool is_also_text(const Inputs& inputs, size_t column) {
  if (column + 1 == inputs.kinds.size() || !inputs.has_texts(column + 1)) return false;
  std::vector<std::string_view> texts;
  size_t same = 0;
  size_t other = 0;
  for (size_t i = 0; i < inputs.rows(); ++i) {
    if (!(inputs.cells(i, column) >= 0)) continue;
    const auto code = static_cast<size_t>(inputs.cells(i, column));
    const std::string_view text = inputs.row(i).text(column + 1);
    if (code >= texts.size()) texts.resize(code + 1);
    if (!texts[code].empty()) ++(texts[code] == text ? same : other);
    texts[code] = text;
  }
  return same > 4 * other;
}

Feature date_feature(const ColumnProfile& profile, size_t column, const Plan& plan) {
  Feature date = profile.value(column, plan.scale_by_range, true);
  // Measured from a midnight, a slope can be written with a plain date.
  if (date.scale >= kDay / 4) date.centre = std::round(date.centre / kDay) * kDay;
  return date;
}

}  // namespace

Task<Encoding> plan_encoding(const Inputs& inputs, std::span<const double> targets,
                             std::vector<size_t> chosen, std::optional<size_t> time_column,
                             const Plan& plan, Notes& notes) {
  const size_t columns = inputs.kinds.size();
  Encoding out{.order = std::move(chosen)};
  Random(plan.options.seed).shuffle(out.order);
  std::vector<ColumnProfile> profiles;
  for (size_t j = 0; j < columns; ++j) {
    profiles.emplace_back(is_measured(inputs.kinds[j]) ? view_of(inputs, j, out.order)
                                                       : ColumnView{});
    co_await Progress{0.3 * share_of(j, columns)};
  }
  profiles.emplace_back(ColumnView{targets.data(), 1, out.order}, true);
  co_await drop_outliers(inputs, targets, profiles, out.order, notes).during(0.3, 0.6);
  move_copies_last(find_copies(inputs, targets), targets.size(), out);
  co_await Progress{0.7};

  out.target = profiles.back().value(0, false);
  std::vector<float> standard;
  for (const size_t row : out.order) {
    out.targets.push_back(targets[row]);
    standard.push_back(out.target.standard(targets[row]));
  }

  const auto categories =
      static_cast<size_t>(std::ranges::count(inputs.kinds, InputKind::kCategory));
  bool skewed = false;
  for (size_t j = 0; j < columns; ++j) {
    const ColumnProfile& profile = profiles[j];
    std::optional<Feature> logarithm;
    const size_t first = out.features.size();
    if (inputs.kinds[j] == InputKind::kCategory) {
      // Left to the additive stage. The polynomial would leave its words nothing to learn, and so
      // nothing to say of a new label.
      if (plan.words && plan.curves && is_also_text(inputs, j)) continue;
      std::vector<float> scores =
          add_category(j, view_of(inputs, j, out.order), standard, out.originals,
                       std::min(kMostFlags, kFlagBudget / categories), out.features);
      if (!scores.empty()) out.trained_scores.push_back(std::move(scores));
    } else if (inputs.kinds[j] == InputKind::kDate && profile.varies()) {
      if (j != time_column) out.features.push_back(date_feature(profile, j, plan));
      profile.add_cycles(j, out.features);
    } else if (profile.varies()) {
      out.features.push_back(profile.value(j, plan.scale_by_range));
      if (plan.logs) logarithm = profile.logarithm(j);
    }
    if (profile.missing() >= kFewestRows && profile.missing() < out.size())
      out.features.push_back(flag(j, Feature::Kind::kMissing));
    for (size_t k = first; k < out.features.size(); ++k)
      out.logged.push_back(k == first && logarithm ? *logarithm : out.features[k]);
    skewed = skewed || logarithm;
    co_await Progress{0.7 + (0.3 * share_of(j, columns))};
  }
  if (time_column) {
    out.features.push_back(date_feature(profiles[*time_column], *time_column, plan));
    out.logged.push_back(out.features.back());
  }
  if (!skewed) out.logged.clear();
  co_return out;
}

Task<Grid<float>> encode_rows(const Inputs& inputs, const Encoding& encoding,
                              const Features& features, size_t count) {
  Grid<float> x(count, features.size());
  std::vector<size_t> scores;
  for (size_t k = 0; k < features.size(); ++k) {
    if (features[k].kind == Feature::Kind::kScore) scores.push_back(k);
  }
  const size_t rows_per_pause = 1 + (kCellsPerPause / (features.size() + 1));
  for (size_t i = 0; i < count; ++i) {
    encode(features, inputs.cells.row(encoding.order[i]), x.row(i));
    for (size_t s = 0; s < scores.size(); ++s) x(i, scores[s]) = encoding.trained_scores[s][i];
    if (i % rows_per_pause == 0) co_await Progress{share_of(i, count)};
  }
  co_return x;
}

}  // namespace granulearn::iim
