#include "instance.h"

namespace actionline {

void carryOn(Instance& next, Instance& old, const Layout& layout, const Layout& oldLayout) {
  for (PoseRow& row : next.rows) {
    const SceneNode* node = row.actor->node;
    const PoseRow* before = old.findRow(node, row.actor->id);
    if (!before) continue;
    row.object = before->object;
    for (int channel = row.firstChannel; channel < row.endChannel; channel++) {
      const Property& property = next.propertyAt(channel);
      const int same = old.channelOf(*row.actor, property.name);
      if (same < 0) continue;
      const double start = old.startOf(same);
      next.startOf(channel) = property.kind == PropertyKind::String
                                  ? encode(property, decode(property, start, old.strings), next.strings)
                                  : start + layout.restChange(node, property.name, oldLayout);
    }
  }
}

}  // namespace actionline
