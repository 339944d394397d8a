#include "eval/splits.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "support/errors.hpp"
#include "support/sample_table.hpp"

namespace granulearn {
namespace {

/// A column `key` with repeated values, and three classes of very different sizes.
struct Sample {
  explicit Sample(std::uint64_t seed) {
    Random random(seed);
    std::string csv = "key,unused\n";
    for (size_t i = 0; i < 10 + (7 * seed); ++i) {
      keys.push_back(i < 2 ? i : random.below(3 + seed));
      csv += concat({keys.back(), ",x\n"});
      const double draw = random.uniform();
      truth.targets.push_back(i % 9 == 8 ? kMissing : draw < 0.7 ? 0 : draw < 0.95 ? 1 : 2);
    }
    table = table_of(csv);
  }

  [[nodiscard]] std::set<size_t> keys_of(const std::vector<size_t>& rows) const {
    std::set<size_t> found;
    for (const size_t row : rows) found.insert(keys[row]);
    return found;
  }

  Table table;
  Truth truth{.classes = {"a", "b", "c"}};
  std::vector<size_t> keys;
};

constexpr std::uint32_t kSeeds = 40;

TEST_CASE("folds test each labelled row once, and share each class out evenly") {
  for (std::uint32_t seed = 0; seed < kSeeds; ++seed) {
    const Sample sample(seed);
    const Splits splits(sample.table, sample.truth, {}, {.folds = 2 + (seed % 11)}, seed);
    const std::vector<size_t> labelled = sample.truth.labelled();
    std::vector<size_t> tested;
    for (size_t fold = 0; fold < splits.count(); ++fold) {
      const Split split = splits.at(fold);
      CHECK(split.train.size() + split.test.size() == labelled.size());
      tested.insert(tested.end(), split.test.begin(), split.test.end());
      for (const double label : {0, 1, 2}) {
        const auto is_label = [&](size_t row) { return sample.truth.targets[row] == label; };
        const double fair = share_of(std::ranges::count_if(labelled, is_label), splits.count());
        CHECK(std::abs(static_cast<double>(std::ranges::count_if(split.test, is_label)) - fair) <
              1);
      }
    }
    std::ranges::sort(tested);
    CHECK(tested == labelled);
  }
}

TEST_CASE("repeated hold-outs have the asked size, and differ") {
  const Sample sample(30);
  const Splits splits(sample.table, sample.truth, {}, {.repeats = 2, .holdout = 0.25}, 1);
  REQUIRE(splits.count() == 2);
  CHECK(splits.at(0).test.size() == sample.truth.labelled().size() / 4);
  CHECK(splits.at(0).test != splits.at(1).test);
}

TEST_CASE("no group is on both sides of a split, and no side is empty") {
  for (std::uint32_t seed = 0; seed < kSeeds; ++seed) {
    const Sample sample(seed);
    SplitOptions options{.columns = {.group_by = "key"}};
    if (seed % 3 == 0) options.holdout = seed % 2 == 0 ? 0.01 : 0.99;
    const Splits splits(sample.table, sample.truth, {}, options, seed);
    for (size_t fold = 0; fold < splits.count(); ++fold) {
      const Split split = splits.at(fold);
      REQUIRE((!split.train.empty() && !split.test.empty()));
      const std::set<size_t> trained = sample.keys_of(split.train);
      for (const size_t key : sample.keys_of(split.test)) CHECK(!trained.contains(key));
    }
  }
}

TEST_CASE("in time order, every test row comes strictly after every training row") {
  for (std::uint32_t seed = 0; seed < kSeeds; ++seed) {
    const Sample sample(seed);
    SplitOptions options{.columns = {.order_by = "key"}};
    if (seed % 3 == 0) options.holdout = 0.3;
    const Splits splits(sample.table, sample.truth, {}, options, seed);
    for (size_t fold = 0; fold < splits.count(); ++fold) {
      const Split split = splits.at(fold);
      REQUIRE((!split.train.empty() && !split.test.empty()));
      CHECK(*sample.keys_of(split.train).rbegin() < *sample.keys_of(split.test).begin());
    }
  }
}

TEST_CASE("no kind of split has a row on one side and its copy on the other") {
  const Sample sample(30);
  Copies copies{.count = 70, .originals = indices(sample.table.rows)};
  for (size_t row = 150; row < copies.originals.size(); ++row) copies.originals[row] = row % 9;
  for (const SplitOptions& options : {SplitOptions{}, SplitOptions{.repeats = 3, .holdout = 0.3},
                                      SplitOptions{.columns = {.group_by = "key"}},
                                      SplitOptions{.columns = {.order_by = "key"}}}) {
    const Splits splits(sample.table, sample.truth, copies, options, 1);
    for (size_t fold = 0; fold < splits.count(); ++fold) {
      const Split split = splits.at(fold);
      REQUIRE(!split.train.empty());
      std::set<size_t> trained;
      for (const size_t row : split.train) trained.insert(copies.original(row));
      for (const size_t row : split.test) CHECK(!trained.contains(copies.original(row)));
    }
  }
}

TEST_CASE("a blank in the column to split by is refused, unless its row has no target") {
  const Table table = table_of("key,x\n1,1\n,2\n2,3\n,4\n,5\n3,6\n");
  const auto split = [&](const std::vector<double>& targets, const DependenceColumns& columns) {
    return failure_of(
        [&] { return Splits(table, {.targets = targets}, {}, {.columns = columns}, 1); });
  };
  for (const DependenceColumns& columns :
       {DependenceColumns{.group_by = "key"}, DependenceColumns{.order_by = "key"}}) {
    CHECK(split({1, kMissing, 3, 4, 5, 6}, columns).find("blank in 2 of them, first in row 4") !=
          std::string::npos);
    CHECK(split({1, kMissing, 3, kMissing, kMissing, 6}, columns) == "no error");
  }
}

}  // namespace
}  // namespace granulearn
