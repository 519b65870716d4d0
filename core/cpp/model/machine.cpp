#include "machine.h"

namespace actionline {

LayerOptions layerOptionsOf(const Json& record) {
  LayerOptions options;
  options.layer = record["layer"].text("main");
  if (record["mix"].isNumber()) options.mix = record["mix"].number();
  if (record["loop"].isBoolean()) options.loop = record["loop"].boolean();
  if (record["additive"].isBoolean()) options.additive = record["additive"].boolean();
  options.params = Params(record["params"]);
  if (record["from"].text() == "current") options.from = StartPose::Current;
  return options;
}

}  // namespace actionline
