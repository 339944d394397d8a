#include "iim/iim.hpp"

#include "model/format1/upgrade.hpp"

namespace granulearn::format1 {

void upgrade_iim(Archive& old, Archive& out) {
  iim::Iim learner;
  old(learner);
  out.section("IIM ", learner);
}

}  // namespace granulearn::format1
