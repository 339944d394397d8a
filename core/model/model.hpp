// A model is a schema and a learner: it takes the user's tables and answers in the user's terms.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/notes.hpp"
#include "base/task.hpp"
#include "base/value.hpp"
#include "data/schema/schema.hpp"
#include "model/global_view.hpp"
#include "model/packed_row.hpp"
#include "prep/population/census.hpp"

namespace granulearn {

enum class ModelKind : std::uint8_t { kQfam, kIim };

struct Predictions {
  std::vector<double> values;  ///< Numbers, or indices into the schema's classes.
  Grid<double> probabilities;  ///< A column for each class; empty for a number target.

  void persist(Archive& archive) { archive(values, probabilities); }
};

/// Rows with a target, as a learner takes them.
struct Examples {
  Inputs inputs;
  std::vector<double> targets;
  size_t skipped = 0;  ///< The rows left out for having no target.
};

[[nodiscard]] Examples examples_of(const Schema& schema, const Table& table);

class Model {
 public:
  Model() = default;
  Model(const Model&) = default;
  Model(Model&&) = default;
  Model& operator=(const Model&) = default;
  Model& operator=(Model&&) = default;
  virtual ~Model() = default;

  [[nodiscard]] const Schema& schema() const { return schema_; }
  /// What fitting and learning decided.
  [[nodiscard]] Notes notes() const;
  /// What was decided while the training rows were read. These notes may quote cells.
  void prepend_notes(const Notes& notes) { reading_notes_ = notes; }

  [[nodiscard]] virtual ModelKind kind() const = 0;
  [[nodiscard]] virtual GlobalPart global_part() const { return {}; }
  /// Every option, as resolved.
  [[nodiscard]] virtual Value options() const = 0;
  [[nodiscard]] virtual Predictions predict(const Inputs& inputs) const = 0;
  /// Bit for bit what `predict` gives for the row.
  [[nodiscard]] virtual double predict_one(Row row) const = 0;
  /// The public `explain` result.
  [[nodiscard]] virtual Value explain(Row row) const = 0;

  /// `predict_one` for a packed row. NaN if the row has to be read as a table's is.
  [[nodiscard]] double predict_packed(std::span<const double> packed) const;

  /// Learns the rows in the order given. Gives the number that were skipped for having no target.
  size_t learn(const Table& table);
  /// False, with nothing changed, if the row has to be read as a table's is.
  [[nodiscard]] bool learn_packed(std::span<const double> packed);
  /// Learns a row whose categories, and class, the schema already has.
  virtual void learn_one(Row row, double target) = 0;

  /// What its training rows are like. That of a format 1 file lacks the rows that the file had.
  [[nodiscard]] const Population& population() const { return census_.population(schema_.kinds()); }
  [[nodiscard]] bool population_is_complete() const { return census_.is_complete(); }
  /// Where a higher layer keeps what it has worked out from the model, until the model changes.
  [[nodiscard]] std::shared_ptr<void>& derived() const { return derived_.kept; }

  /// What a plain save writes in this model's place, or null if it can go as it is.
  [[nodiscard]] virtual std::unique_ptr<Model> publishable() const { return nullptr; }
  void persist(Archive& archive);

 protected:
  /// To be called for each row that is learned after a fit.
  void observe(Row row, double target);

  /// The first step of every fit: infers the schema from `table`, and reads the rows with it.
  Task<Examples> adopt(const Table& table, const SchemaOptions& options, TargetKind kind,
                       Preset preset);

  /// `learn`, with `teach` in the place of `learn_one`.
  size_t learn(const Table& table, Teaching teaching, const Schema::RowVisitor& teach);

  /// The `flags` of an explanation: filled-in cells, unseen categories, values out of range.
  [[nodiscard]] Value cell_flags(std::span<const double> row, std::span<const double> filled,
                                 std::span<const size_t> out_of_range) const;

  /// Called by `learn` once the schema has gained features or classes, before the row that
  /// brought them.
  virtual void follow_schema() {}

  /// When reading, it must also require that the learner fits the schema.
  virtual void persist_learner(Archive& archive) = 0;

  Schema schema_;
  Notes notes_;

 private:
  /// A copy starts with nothing.
  struct Derived {
    std::shared_ptr<void> kept;

    Derived() = default;
    Derived(const Derived& /*other*/) noexcept {}
    Derived& operator=(const Derived& other) noexcept {
      if (this != &other) kept.reset();
      return *this;
    }
  };

  double skipped_ = 0;
  Census census_;
  mutable Derived derived_;
  Notes reading_notes_;
  mutable PackedRowReader packed_;
};

}  // namespace granulearn
