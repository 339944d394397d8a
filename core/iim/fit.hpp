#pragma once

#include <span>

#include "base/notes.hpp"
#include "base/task.hpp"
#include "iim/iim.hpp"

namespace granulearn::iim {

/// `targets` has a number for each row of `inputs`, of which there must be one at least.
Task<Iim> fit(const Inputs& inputs, std::span<const double> targets, Options options, Notes& notes);

}  // namespace granulearn::iim
