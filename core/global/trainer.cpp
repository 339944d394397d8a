#include "global/trainer.hpp"

#include <cassert>
#include <cmath>

#include "global/fit/assembly.hpp"
#include "global/tuning.hpp"
#include "numeric/exp_log.hpp"
#include "numeric/statistics.hpp"

namespace granulearn::global {
namespace {

/// The progress after so many rounds, when it is not known how many there will be.
double open_share(size_t rounds) { return share_of(rounds, rounds + 3); }

/// How many rows the fit can hold in its memory.
size_t rows_that_fit(const Problem& problem, size_t width) {
  const Inputs& inputs = *problem.inputs;
  double bytes = 1;
  for (size_t column = 0; column < inputs.kinds.size() && problem.terms.words; ++column) {
    for (size_t i = 0; i < inputs.rows() && inputs.kinds[column] == InputKind::kText; ++i) {
      bytes +=
          static_cast<double>(std::min(inputs.row(i).text(column).size(), Tokenizer::kLongest));
    }
  }
  const double by_text = static_cast<double>(inputs.rows()) * std::min(1.0, kMostTextBytes / bytes);
  return std::min(static_cast<size_t>(by_text), kMostScores / width);
}

}  // namespace

struct Trainer::State {
  Problem problem;
  /// The rows of the problem that the fold has, in its order: all, unless they would not fit.
  std::vector<size_t> rows;
  /// A number is learned in units in which it varies by about 1: score = shift + unit * weight.
  double shift = 0;
  double unit = 1;

  Fold fold;
  std::vector<size_t> held;  ///< In the fold's rows.
  Additive total;            ///< The sum of the folds before the present one.
  size_t folds = 0;

  [[nodiscard]] bool is_sampled() const { return rows.size() < problem.targets.size(); }
  [[nodiscard]] float weight(size_t i) const {
    return problem.weights.empty() ? 1 : static_cast<float>(problem.weights[rows[i]]);
  }

  void scale_targets();
  void start(std::span<const size_t> held_rows, std::span<const double> offsets,
             std::span<const size_t> unseen);
  Task<> follow_words();
  Task<> follow_curves();
  Task<> follow_pairs();
  [[nodiscard]] Additive in_user_units(Additive model, size_t count) const;

  /// Keeps the round at which the held rows' loss was least.
  class EarlyStopping {
   public:
    explicit EarlyStopping(State& state) : state_(state) { goes_on(); }

    /// To be called after each round.
    bool goes_on() {
      double loss = 0;
      for (const size_t i : state_.held) loss += state_.weight(i) * state_.fold.residuals.loss(i);
      if (!(loss <= least_ * (1 - kLeastProgress))) return ++worse_ < kPatience;
      least_ = loss;
      worse_ = 0;
      weights_ = state_.fold.weights;
      scores_ = state_.fold.residuals.state;
      return true;
    }

    void go_back() {
      if (worse_ == 0 || scores_.rows() == 0) return;
      state_.fold.weights = std::move(weights_);
      state_.fold.residuals.state = std::move(scores_);
      state_.fold.residuals.derive();
    }

   private:
    State& state_;
    double least_ = HUGE_VAL;
    size_t worse_ = 0;
    Weights weights_;
    Table scores_;
  };
};

void Trainer::State::scale_targets() {
  std::vector<double> values;
  values.reserve(rows.size());
  for (const size_t row : rows) values.push_back(problem.targets[row]);
  const Link link = fold.residuals.link;
  const double centre = mean(values);
  double divisor = 1;
  if (link == Link::kIdentity) {
    shift = centre;
    // The mean distance, as squares of very large or small numbers would overflow.
    for (double& value : values) value = std::abs(value - centre);
    divisor = unit = mean(values) > 0 ? mean(values) : 1;
  } else if (link == Link::kLog && centre > 1e-300) {
    shift = logarithm(divisor = centre);
  }
  for (size_t i = 0; i < rows.size(); ++i) {
    const double target = problem.targets[rows[i]] - (link == Link::kIdentity ? centre : 0);
    fold.residuals.targets[i] = static_cast<float>(target / divisor);
  }
}

void Trainer::State::start(std::span<const size_t> held_rows, std::span<const double> offsets,
                           std::span<const size_t> unseen) {
  Residuals& residuals = fold.residuals;
  const size_t width = residuals.width();
  const size_t outputs = residuals.outputs;
  enum class Use : std::uint8_t { kLearned, kHeld, kUnseen };
  std::vector<Use> uses(problem.targets.size());
  for (const size_t row : held_rows) uses[row] = Use::kHeld;
  for (const size_t row : unseen) uses[row] = Use::kUnseen;
  held.clear();
  // Half a row of each class, so that one without rows has a finite score.
  std::vector<double> totals(outputs, 0.5);
  double all = 1;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (uses[rows[i]] == Use::kHeld) held.push_back(i);
    all += residuals.weights[i] = uses[rows[i]] == Use::kLearned ? weight(i) : 0;
    const double target = residuals.targets[i];
    totals[outputs > 1 ? static_cast<size_t>(target) : 0] +=
        residuals.weights[i] * (outputs > 1 ? 1 : target);
  }

  Weights& weights = fold.weights = {.intercept = std::vector<float>(width)};
  for (size_t k = 0; k < outputs; ++k) {
    double score = (totals[k] - 0.5) / all;
    if (residuals.link != Link::kIdentity) {
      const bool odds = outputs == 1 && residuals.link == Link::kLogit;
      score = logarithm(totals[k] / (odds ? all - totals[k] : all));
    }
    // Offsets bring their own level, and the intercept must undo the shift.
    weights.intercept[k] = static_cast<float>(offsets.empty() ? score : 0);
  }
  residuals.fill(weights.intercept.data());
  for (size_t i = 0; i < rows.size() && !offsets.empty(); ++i) {
    residuals.set(i, (offsets[rows[i]] - shift) / unit);
  }
  if (!offsets.empty()) weights.intercept[0] = static_cast<float>(-shift / unit);
  residuals.derive();

  for (const Curve& curve : fold.binned.curves) weights.curves.push_back(curve.weights);
  weights.smoothings.resize(weights.curves.size());
  weights.useful_share =
      kExpectedCurves / (kExpectedCurves + static_cast<double>(weights.curves.size() + 1));
  for (const Corpus& corpus : fold.corpora) {
    const Table by_row(rows.size(), width);
    weights.words.push_back({corpus.words.weights, by_row, by_row});
  }
}

// The words' prior is loosened round by round. They go before the curves, which would otherwise
// take for their own what a category only shares with the text.
Task<> Trainer::State::follow_words() {
  EarlyStopping stopping(*this);
  fold.weights.word_variance = kFirstWordVariance / kWordGrowth;
  const size_t rounds = held.empty() ? kWordRounds / 2 : kWordRounds;
  for (size_t round = 0; round < rounds; ++round) {
    fold.weights.word_variance *= kWordGrowth;
    const double end = share_of(round + 1, rounds);
    co_await fold.fit_words(kWordTolerance).during(share_of(round, rounds), end);
    co_await fold.sweep_curves(kCurveRate).during(end, end);
    if (!stopping.goes_on()) break;
  }
  stopping.go_back();
}

// A few sweeps do, unless a class is rare or nearly separable: its scores have far to go.
Task<> Trainer::State::follow_curves() {
  const auto sweep = [&](size_t done) {
    const double warm = std::min(share_of(done, kFewestSweeps - 1), 1.0);
    const double rate = kFirstCurveRate + ((kCurveRate - kFirstCurveRate) * warm);
    return fold.sweep_curves(rate).during(open_share(done), open_share(done + 1));
  };
  size_t done = 0;
  double gain = 0;
  while (done < kFewestSweeps) gain = co_await sweep(done++);
  EarlyStopping stopping(*this);
  while (done < kMostSweeps && gain >= kLeastSweepGain) {
    gain = co_await sweep(done++);
    if (!stopping.goes_on()) break;
  }
  stopping.go_back();
}

// The least gain that earns a step is lowered round by round, until it is that of noise.
Task<> Trainer::State::follow_pairs() {
  co_await fold.nominate_pairs().during(0, open_share(1));
  EarlyStopping stopping(*this);
  const double floor = held.empty() ? kNoiseGain : kLeastGain;
  const size_t budget = kPairVisits * std::min(fold.binned.curves.size(), kMostPaired);
  for (size_t visits = 0, round = 0; visits < budget && round < 40; ++round) {
    double top = 0;
    for (const Candidate& candidate : fold.weights.candidates) top = std::max(top, candidate.gain);
    if (top < floor) break;
    if (round > 0) top = std::min(top, fold.weights.least_gain);
    fold.weights.least_gain = std::max(top / kGainDecay, floor);
    const double end = open_share(round + 2);
    const size_t made = co_await fold.boost_pairs().during(open_share(round + 1), end);
    visits += made;
    if (made > fold.binned.curves.size() / 2)
      co_await fold.sweep_curves(kCurveRate).during(end, end);
    if (made == 0 || !stopping.goes_on()) break;
  }
  stopping.go_back();
}

Additive Trainer::State::in_user_units(Additive model, size_t count) const {
  model.multiply(unit / static_cast<double>(count));
  for (double& score : model.intercept) score += shift;
  return model;
}

Trainer::Trainer() = default;
Trainer::~Trainer() = default;

Task<> Trainer::prepare(Problem problem) {
  assert(problem.targets.size() == problem.inputs->rows());
  state_ = std::make_unique<State>();
  State& state = *state_;
  Fold& fold = state.fold;
  state.problem = problem;
  fold.random = Random(problem.seed);
  fold.has_classes = problem.classes > 0;
  const size_t outputs = problem.classes > 2 ? problem.classes : 1;
  const size_t width = width_of(outputs);

  const size_t all = problem.targets.size();
  const size_t most = rows_that_fit(problem, width);
  state.rows = most < all ? fold.random.sample(all, most) : indices(all);
  Inputs sample;
  if (state.is_sampled()) problem.inputs = &(sample = problem.inputs->take(state.rows));
  fold.residuals =
      Residuals(fold.has_classes ? Link::kLogit : problem.link, outputs, state.rows.size());
  state.scale_targets();

  if (problem.terms.curves) fold.binned = co_await bin_inputs(problem, width).during(0, 0.5);
  for (size_t column = 0; column < problem.inputs->kinds.size(); ++column) {
    if (!problem.terms.words || problem.inputs->kinds[column] != InputKind::kText) continue;
    fold.corpora.push_back(co_await read_corpus(*problem.inputs, column, width).during(0.5, 1));
  }
  state.total = blank_model(fold);
}

Task<Grid<double>> Trainer::fit_fold(std::span<const size_t> held, std::span<const double> offsets,
                                     std::span<const size_t> unseen) {
  State& state = *state_;
  Fold& fold = state.fold;
  const size_t outputs = fold.residuals.outputs;
  const size_t rows = state.problem.targets.size();
  assert(offsets.empty() || (outputs == 1 && offsets.size() == rows));
  if (state.folds++ > 0) add_fold(state.total, fold);
  state.start(held, offsets, unseen);

  const double words = fold.corpora.empty() ? 0 : 0.7;
  const double curves = state.problem.terms.pairs ? words + (0.25 * (1 - words)) : 1;
  if (words > 0) co_await state.follow_words().during(0, words);
  co_await state.follow_curves().during(words, curves);
  if (curves < 1) co_await state.follow_pairs().during(curves, 1);

  Grid<double> scores(rows, outputs);
  if (state.is_sampled()) {
    Additive model = blank_model(fold);
    add_fold(model, fold);
    model = state.in_user_units(std::move(model), 1);
    Workspace workspace;
    for (size_t i = 0; i < rows; ++i) {
      model.score(state.problem.inputs->row(i), scores.row(i), workspace);
      if (!offsets.empty()) scores(i, 0) += offsets[i];
      if (i % 256 == 0) co_await Progress{1};
    }
    co_return scores;
  }
  for (size_t i = 0; i < rows; ++i) {
    for (size_t k = 0; k < outputs; ++k)
      scores(i, k) = state.shift + (state.unit * fold.residuals.score(i, k));
  }
  co_return scores;
}

Task<Additive> Trainer::finish(bool absorb) {
  State& state = *state_;
  Fold& fold = state.fold;
  assert(state.folds > 0);
  if (absorb && state.folds == 1 && !state.held.empty()) {
    for (size_t i = 0; i < state.rows.size(); ++i) fold.residuals.weights[i] = state.weight(i);
    fold.residuals.derive();
    if (fold.weights.word_variance > 0) co_await fold.fit_words(kLastWordTolerance).during(0, 0.5);
    co_await fold.sweep_curves(kCurveRate).during(0.5, 0.6);
    if (fold.weights.least_gain > 0) {
      for (Candidate& candidate : fold.weights.candidates) {
        if (candidate.pair.weights.rows() > 0) candidate.gain = HUGE_VAL;
      }
      co_await fold.boost_pairs().during(0.6, 0.9);
    }
    co_await fold.sweep_curves(kCurveRate).during(0.9, 1);
  }
  add_fold(state.total, fold);
  // Weights are rounded to a power of two that is small beside the noise.
  const double step =
      kStep * std::sqrt(std::min(fold.dispersion(), 1.0)) * static_cast<double>(state.folds);
  compact(state.total, std::ldexp(1.0F, std::ilogb(step)));
  co_return state.in_user_units(std::move(state.total), state.folds);
}

}  // namespace granulearn::global
