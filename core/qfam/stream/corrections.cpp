#include "qfam/stream/corrections.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "global/effects.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::qfam {
namespace {

/// A region's say fades from all at its reach to nothing this much farther out.
constexpr double kFringe = 0.25;
/// The chance that the model's own answer keeps inside a region.
constexpr double kDoubt = 0.01;
/// A text of one telling word is matched by half its weight, and a longer one by up to 85%.
constexpr double kLeastLikeness = 0.5;
constexpr double kMostLikeness = 0.85;
/// A category column with this many levels can name a merchant or a product.
constexpr size_t kManyLevels = 20;
/// The share of rows up to which a word is rare, and the log-odds up to which columns are weak.
constexpr double kRareWord = 0.02;
constexpr double kWeakColumns = 1.5;

std::uint32_t word_key(size_t input, std::uint16_t hash) {
  return (static_cast<std::uint32_t>(input) << 16U) | hash;
}

}  // namespace

void Corrections::read(Row row, Workspace& workspace) const {
  workspace.words.clear();
  std::vector<size_t> inputs;
  for (const Region& region : regions_) {
    for (const Word& word : region.words) {
      if (std::ranges::find(inputs, word.input) == inputs.end()) inputs.push_back(word.input);
    }
  }
  for (const size_t input : inputs) {
    for (const Token& token : workspace.global.text.tokenizer.split(row.text(input))) {
      if (token.kind != Token::Kind::kWord) continue;
      workspace.words.push_back(word_key(input, static_cast<std::uint16_t>(token.hash)));
    }
  }
}

double Corrections::distance(const Region& region, Row row, const Workspace& workspace) {
  double far = 0;
  for (const Cell& cell : region.cells) {
    const double value = row[cell.input];
    if (std::isnan(value) && std::isnan(cell.low)) continue;
    if (cell.low < cell.high) {
      const double gap = std::max({half_gap(value, cell.low), half_gap(cell.high, value), 0.0});
      far += std::isnan(value) ? 2 : cell.cost * gap / half_gap(cell.low, cell.high);
    } else if (value != cell.low) {
      far += cell.cost;
    }
    if (!(far < 2)) return 2;
  }
  for (const Word& word : region.words) {
    const auto found = std::ranges::find(workspace.words, word_key(word.input, word.hash));
    far += found == workspace.words.end() ? word.cost : 0;
  }
  return far / region.reach;
}

bool Corrections::apply(Row row, std::span<double> chances, Workspace& workspace) const {
  if (regions_.empty()) return false;
  read(row, workspace);
  const Region* nearest = nullptr;
  double least = 1 + kFringe;
  for (const Region& region : regions_) {
    const double far = distance(region, row, workspace);
    if (far <= least) std::tie(least, nearest) = std::pair(far, &region);  // The later of equals.
  }
  if (nearest == nullptr) return false;
  const double say = (1 - kDoubt) * std::min((1 + kFringe - least) / kFringe, 1.0);
  for (double& chance : chances) chance *= 1 - say;
  chances[static_cast<size_t>(nearest->label)] += say;
  return true;
}

void Corrections::confront(Row row, int label, Workspace& workspace) {
  if (regions_.empty()) return;
  read(row, workspace);
  for (Region& region : regions_) {
    const double far = distance(region, row, workspace);
    if (far >= 1 + kFringe) continue;
    const double reach = region.reach * far / (1 + kFringe);
    if (region.label == label) {
      region.doubts = std::max(region.doubts - 1, 0);
    } else if (reach >= 0.2) {
      region.reach = static_cast<float>(reach);
    } else {
      ++region.doubts;
    }
  }
  std::erase_if(regions_, [](const Region& region) { return region.doubts >= 3; });
}

/// A word that the global stage knows weighs by how much it tells the classes apart, so "purchase"
/// and the town count for little. An unknown one may be the very name that was corrected, unless it
/// has a digit.
Corrections::Wording Corrections::add_words(Region& region, const Committee& committee, Row row,
                                            Workspace& workspace) {
  Wording wording;
  for (size_t input = 0; input < committee.space.columns.size(); ++input) {
    if (committee.space.columns[input].kind != InputKind::kText) continue;
    const std::string_view text = row.text(input);
    const auto term = std::ranges::find(committee.stage.words, input, &global::Words::column);
    const bool has_term = term != committee.stage.words.end();
    Grid<double> effects;
    if (has_term) effects = global::word_effects(committee.stage, *term, text, workspace.global);
    Tokenizer& tokenizer = workspace.global.text.tokenizer;
    for (const Token& token : tokenizer.split(text)) {
      if (token.kind != Token::Kind::kWord || region.words.size() >= 64) continue;
      const std::int32_t known = has_term ? term->tokens.find(global::key_of(token.hash)) : kNoCode;
      const double rows = known == kNoCode ? 0 : term->counts[static_cast<size_t>(known)];
      double weight = 1;
      if (tokenizer.word(token.word).find_first_of("0123456789") != std::string_view::npos) {
        weight = 0.02;
      } else if (rows > 2 * kFewestRows) {
        const auto [low, high] = std::ranges::minmax(effects.row(token.word));
        const double spread = (std::max(high, 0.0) - std::min(low, 0.0)) / 2;
        weight = std::clamp(spread * spread, 0.02, 1.0);
      }
      region.words.push_back(
          {input, static_cast<std::uint16_t>(token.hash), static_cast<float>(weight)});
      wording.weight += weight;
      if (rows <= std::max(2.0 * kFewestRows, kRareWord * committee.report.rows))
        wording.rare += weight;
    }
  }
  return wording;
}

/// Every input counts alike, whatever its relevance: the model was wrong about this row. The reach
/// is a mean difference of places, and grows with the inputs, as distances between rows do.
void Corrections::add_cells(Region& region, const Committee& committee, Row row) {
  const Space& space = committee.space;
  const auto inputs = static_cast<double>(space.columns.size());
  const double reach = std::min(0.003 * inputs, 0.025);
  const double width = std::max(reach, 1.0 / 128);
  const auto per_place = static_cast<float>(1 / (inputs * reach));
  for (size_t input = 0; input < space.columns.size(); ++input) {
    const Column& column = space.columns[input];
    if (column.kind == InputKind::kText || !(column.is_category() || std::isnan(row[input])))
      continue;
    region.cells.push_back({input, row[input], row[input], per_place});
  }
  for (const Axis& axis : space.axes) {
    const double value = axis.kind == Axis::Kind::kScale ? row[axis.input] : kMissing;
    if (std::isnan(value)) continue;
    const double from = std::floor(space.place(axis, row.cells, {}) / width) * width;
    region.cells.push_back({axis.input, std::min(space.value_at(axis, from, false), value),
                            std::max(space.value_at(axis, from + width, true), value),
                            static_cast<float>(width) * per_place});
  }
}

void Corrections::add(const Committee& committee, Row row, int label, Workspace& workspace) {
  Region region{.label = label};
  const auto [words, rare] = add_words(region, committee, row, workspace);
  const double likeness =
      std::clamp(kLeastLikeness + ((words - 1) / 10), kLeastLikeness, kMostLikeness);
  for (Word& word : region.words) word.cost /= static_cast<float>(words * (1 - likeness));

  // Where a text, or a column of names, carries the answer, the rest of the row is beside the
  // point: a merchant's next transaction has another date and amount.
  const size_t inputs = committee.space.columns.size();
  std::vector<double> relevance(inputs);
  if (!committee.stage.empty()) relevance = global::relevance(committee.stage, inputs);
  double others = 0;
  size_t name = inputs;
  for (size_t input = 0; input < inputs; ++input) {
    if (committee.space.columns[input].learned.size() < kManyLevels) {
      others += relevance[input];
    } else if (name == inputs || relevance[input] > relevance[name]) {
      name = input;
    }
  }
  // Words decide if few rows have them, or if the other columns move a score by little.
  const bool by_words =
      words >= 0.25 && (2 * rare >= words ||
                        others <= kWeakColumns * static_cast<double>(committee.stage.outputs()));
  if (!by_words && name < inputs && row[name] >= 0 && relevance[name] > others) {
    region.cells.push_back({name, row[name], row[name], 2});
  } else if (!by_words) {
    add_cells(region, committee, row);
  }

  regions_.reserve(regions_.size() + 1);
  read(row, workspace);
  std::erase_if(regions_, [&](const Region& old) { return distance(old, row, workspace) == 0; });
  if (regions_.size() >= kMost) regions_.erase(regions_.begin());
  regions_.push_back(std::move(region));
}

bool Corrections::fits(size_t inputs, size_t classes) const {
  const auto is_sound = [&](const auto& part) { return part.input < inputs && part.cost >= 0; };
  return std::ranges::all_of(regions_, [&](const Region& region) {
    return static_cast<size_t>(region.label) < classes && region.reach > 0 && region.reach <= 1 &&
           region.doubts >= 0 && region.doubts < 3 && std::ranges::all_of(region.cells, is_sound) &&
           std::ranges::all_of(region.words, is_sound);
  });
}

}  // namespace granulearn::qfam
