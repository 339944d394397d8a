#include "qfam/stream/student.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"
#include "qfam/tuning.hpp"

namespace granulearn::qfam {
namespace {

/// `rows` are those of the example's class so far.
void teach_stage(Committee& committee, const Example& example, double rows, const Poll& poll,
                 Workspace& workspace) {
  global::Additive& stage = committee.stage;
  if (stage.empty() || example.vouched) return;
  double rate = 0;
  if (example.mixed) {
    // A row counts for about as much as one that the stage was fitted to.
    const double terms = static_cast<double>(stage.curves.size()) + 1;
    rate = std::min(tuning::kGlobalRate + (tuning::kTermRate * terms / (committee.report.rows + 1)),
                    1.0);
  } else {
    // Gradient steps on one class alone would raise it without end. By Bayes's rule its score rises
    // as the logarithm of its rows. Words are sparse enough to learn as ever.
    const bool is_first_of_two = stage.outputs() == 1 && example.label == 0;
    stage.intercept[stage.outputs() == 1 ? 0 : example.own()] +=
        (is_first_of_two ? -1 : 1) / std::max(rows, 1.0);
    if (stage.words.empty()) return;
  }
  std::vector<double>& gradient = workspace.gradient;
  gradient = poll.scores;
  softmax(gradient);
  const double chance = gradient[example.own()];
  for (double& part : gradient) part = -part;
  gradient[example.own()] += 1;
  stage.learn(example.row(), std::span(gradient).last(stage.outputs()), chance * (1 - chance), rate,
              workspace.global);
}

}  // namespace

bool is_far_out(const Space& space, const Poll& poll, bool numbers_only) {
  for (size_t axis = 0; axis < poll.places.size(); ++axis) {
    if (poll.places[axis] >= -kWhole && poll.places[axis] <= 2 * kWhole) continue;
    if (!numbers_only || space.axes[axis].knots.size() > 1) return true;
  }
  return false;
}

bool Student::study(Committee& committee, std::span<const InputKind> kinds, const Example& example,
                    std::span<const double> class_rows, Workspace& workspace) {
  const size_t classes = class_rows.size();
  std::vector<Column>& columns = committee.space.columns;
  if (columns.size() < kinds.size()) columns.resize(kinds.size());
  for (size_t input = 0; input < example.cells.size(); ++input) {
    new_column |= std::isnan(columns[input].fill) && !std::isnan(example.cells[input]);
    columns[input].note(kinds[input], example.cells[input]);
  }
  // A late class starts as one that had a single row.
  if (!committee.stage.empty()) {
    committee.stage.grow_to_classes(classes, -logarithm(committee.report.rows + 2));
  }

  Poll& poll = workspace.polls.front();
  Search& search = workspace.search;
  committee.locate(example.row(), classes, poll, workspace);
  Constants constants(committee.options, committee.plan, tuning::kStreamYouth);
  constants.penalises = example.mixed || !committee.plan.soft_vote;
  for (Network& member : committee.members) {
    member.scan(poll.places, search);
    if (committee.plan.soft_vote) {
      add_ballots(member, committee.rule.voters, committee.unit, 0, search, poll.ballots);
    } else if (member.count() > 0) {
      workspace.gradient.assign(classes, 0);  // No handicaps.
      const size_t winner = member.winner(constants, workspace.gradient, search).node;
      poll.ballots.push_back({.label = member.ratings()[winner].label});
    }
    member.learn(example.label, constants, search);
  }
  workspace.chances.resize(classes);
  committee.count(poll, workspace.chances);
  teach_stage(committee, example, class_rows[example.own()], poll, workspace);

  const bool missed = first_greatest(workspace.chances) != example.own();
  // A new class may differ from the old ones only in inputs that have counted for nothing so far.
  if (basis_of(example.own()) == 0 && !example.vouched)
    confusion = std::max(confusion + (missed ? 1 : -0.5), 0.0);
  far_rows += is_far_out(committee.space, poll, false) ? 1 : 0;
  return missed;
}

void Student::persist(Archive& archive) {
  archive(memory, basis, new_column, far_rows, confusion);
  for (const double rows : basis) archive.require(rows >= 0 && rows < 1e18);
}

}  // namespace granulearn::qfam
