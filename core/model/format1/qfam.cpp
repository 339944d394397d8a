#include "qfam/qfam.hpp"

#include "model/format1/upgrade.hpp"

namespace granulearn::format1 {

void upgrade_qfam(Archive& old, Archive& out) {
  qfam::Qfam learner;
  Value class_weight;
  old(learner, class_weight);
  out.section("QFAM", learner, class_weight);
}

}  // namespace granulearn::format1
