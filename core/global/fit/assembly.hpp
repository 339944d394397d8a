// From the weights that folds have fitted to the model that is kept.
#pragma once

#include "global/fit/fold.hpp"

namespace granulearn::global {

/// A model with the fold's bins and tokens, and with weights of zero.
[[nodiscard]] Additive blank_model(const Fold& fold);

/// Adds the fold's weights to a model that began as `blank_model`, each term less its mean over the
/// rows, which goes to the intercept. The model stays in the fold's units.
void add_fold(Additive& model, const Fold& fold);

/// Rounds the weights to multiples of `step`, and drops the terms that then say nothing.
void compact(Additive& model, float step);

}  // namespace granulearn::global
