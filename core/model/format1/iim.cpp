// A format 1 IIM is a polynomial and fuzzy rules under the identity link, with one width of
// interval. Its features, terms, contexts and rule sets are laid out as they are today.
#include "iim/iim.hpp"

#include "iim/stream/stream.hpp"
#include "model/format1/upgrade.hpp"

namespace granulearn::format1 {

void upgrade_iim(Archive& old, Archive& out) {
  iim::Iim model;
  iim::Feature target;
  std::vector<double>& errors = model.calibration.quantiles.sizes;
  persist_options(old, model.options.fields());
  old(model.features, target, model.polynomial, model.contexts, model.sets, errors);
  old.require(target.kind == iim::Feature::Kind::kValue);
  model.target = {.centre = target.centre,
                  .scale = target.scale,
                  .low = target.low,
                  .high = target.high,
                  .deviation = target.scale};
  // The file does not say how many rows were learned, but these at least were held out.
  model.report.rows = model.report.calibration_rows = std::max<size_t>(errors.size(), 1);
  iim::Stream stream(model.options, static_cast<double>(model.report.rows));
  out.section("IIM ", model);
  out.section("STRM", stream);
}

}  // namespace granulearn::format1
