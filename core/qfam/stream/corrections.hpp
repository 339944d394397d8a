// Labels that a person has vouched for. Each is kept as a small region around its row, which
// overrules the model there and nowhere else. Regions are in the user's units, so that they outlast
// any committee.
#pragma once

#include <vector>

#include "qfam/vote/committee.hpp"

namespace granulearn::qfam {

class Corrections {
 public:
  /// The oldest make way.
  static constexpr size_t kMost = 2000;

  [[nodiscard]] size_t count() const { return regions_.size(); }

  /// Replaces the regions that hold the row.
  void add(const Committee& committee, Row row, int label, Workspace& workspace);
  /// Takes in an ordinary row. A region of another class shrinks to leave it out, as in match
  /// tracking. If it cannot, it goes once such rows lead those that agree by three.
  void confront(Row row, int label, Workspace& workspace);

  /// Moves `chances`, which add up to 1, toward the nearest region's label. Says whether it did.
  bool apply(Row row, std::span<double> chances, Workspace& workspace) const;

  void persist(Archive& archive) { archive(regions_); }
  [[nodiscard]] bool fits(size_t inputs, size_t classes) const;

 private:
  /// One input's part of a region: a cell of a grid, a category, or NaN for a missing cell.
  struct Cell {
    size_t input = 0;
    double low = 0;
    double high = 0;
    float cost =
        0;  ///< The distance for each of its widths that a value is off, or for a mismatch.

    void persist(Archive& archive) { archive(input, low, high, cost); }
  };
  /// A word of a text, by too few bits of its hash to be read back.
  struct Word {
    size_t input = 0;
    std::uint16_t hash = 0;
    float cost = 0;  ///< The distance for lacking it.

    void persist(Archive& archive) { archive(input, hash, cost); }
  };
  struct Region {
    int label = 0;
    std::vector<Cell> cells;
    std::vector<Word> words;
    float reach = 1;
    int doubts = 0;

    void persist(Archive& archive) { archive(label, cells, words, reach, doubts); }
  };

  struct Wording {
    double weight = 0;  ///< Of all the words.
    double rare = 0;    ///< Of those that few other rows have.
  };

  /// Adds the words of the row's texts, with their weights as costs.
  static Wording add_words(Region& region, const Committee& committee, Row row,
                           Workspace& workspace);
  static void add_cells(Region& region, const Committee& committee, Row row);
  /// Lists the row's words for `distance`.
  void read(Row row, Workspace& workspace) const;
  /// In reaches; exact only below 2.
  [[nodiscard]] static double distance(const Region& region, Row row, const Workspace& workspace);

  std::vector<Region> regions_;
};

}  // namespace granulearn::qfam
