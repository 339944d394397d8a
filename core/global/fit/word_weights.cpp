// Stochastic dual coordinate ascent: S. Shalev-Shwartz and T. Zhang (2013), "Stochastic dual
// coordinate ascent methods for regularized loss minimization", JMLR 14.
//
// With a normal prior of variance C on the weights, each row's dual variable is C g at the optimum.
// It needs no learning rate, and goes on from the optimum at one C to that at the next.
#include <cmath>
#include <utility>

#include "global/fit/fold.hpp"
#include "global/tuning.hpp"

namespace granulearn::global {
namespace {

class Ascent {
 public:
  Ascent(Fold& fold, size_t column)
      : residuals_(fold.residuals),
        corpus_(fold.corpora[column]),
        fit_(fold.weights.words[column]),
        variance_(static_cast<float>(fold.weights.word_variance)),
        least_step_(residuals_.outputs > 1 ? kLeastWordStep : 0),
        buffer_(residuals_.width()),
        derivatives_(2 * buffer_.size()) {}

  /// Brings the row's scores up to date with the weights.
  void rescore(size_t row) {
    const size_t width = buffer_.size();
    float* fresh = buffer_.data();
    std::fill_n(fresh, width, 0);
    corpus_.bag(text(row)).add_score(fit_.weights, fresh);
    float* own = fit_.scores.row(row);
    for (size_t k = 0; k < width; ++k) fresh[k] -= std::exchange(own[k], fresh[k]);
    residuals_.move(row, fresh, derivatives_.data());
  }

  /// One Newton step on dual = C g(score), where a change of the dual moves the score by |x|^2
  /// times as much. Returns the squared size of the step.
  double step(size_t row) {
    rescore(row);
    const size_t width = buffer_.size();
    const float* g = derivatives_.data();
    const float length = text(row).squared_length;
    // Far from the target a curved mean is nearly flat, so a secant stands in for its slope.
    const float secant = residuals_.link == Link::kIdentity ? 0 : 0.5F;
    float* duals = fit_.duals.row(row);
    float* change = buffer_.data();
    float moved = 0;
    for (size_t k = 0; k < width; ++k) {
      const float gap = (variance_ * g[k]) - duals[k];
      change[k] = kWordRate * gap /
                  (1 + (length * ((variance_ * g[width + k]) + (secant * std::abs(gap)))));
      if (std::abs(change[k]) < least_step_) change[k] = 0;
      duals[k] += change[k];
      moved += change[k] * change[k];
      size_ += duals[k] * duals[k];
    }
    corpus_.bag(text(row)).move(fit_.weights, corpus_.words.squared_idfs.data(), change);
    return moved;
  }

  /// The summed squares of the duals that were stepped since the last call.
  double take_size() { return std::exchange(size_, 0); }

 private:
  [[nodiscard]] const Corpus::Text& text(size_t row) const {
    return corpus_.texts[corpus_.text_of[row]];
  }

  Residuals& residuals_;
  const Corpus& corpus_;
  WordFit& fit_;
  float variance_;
  float least_step_;
  std::vector<float> buffer_;
  std::vector<float> derivatives_;  ///< Of the row that was last rescored.
  double size_ = 0;
};

}  // namespace

Task<> Fold::fit_words(double tolerance) {
  constexpr size_t kRowsBetweenPauses = 128;
  size_t done = 0;
  const size_t most = corpora.size() * (kWordEpochs + 1) * residuals.rows;
  for (size_t column = 0; column < corpora.size(); ++column) {
    Ascent ascent(*this, column);
    for (size_t epoch = 0; epoch < kWordEpochs; ++epoch) {
      double moved = 0;
      for (const size_t row : random.permutation(residuals.rows)) {
        if (residuals.weights[row] > 0) moved += ascent.step(row);
        if (++done % kRowsBetweenPauses == 0) co_await Progress{share_of(done, most)};
      }
      if (moved <= tolerance * ascent.take_size()) break;
    }
    for (size_t row = 0; row < residuals.rows; ++row) {
      ascent.rescore(row);
      if (++done % kRowsBetweenPauses == 0) co_await Progress{share_of(done, most)};
    }
  }
}

}  // namespace granulearn::global
