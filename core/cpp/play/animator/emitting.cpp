#include "emitting.h"

namespace actionline {

std::shared_ptr<Emitting> AnimatorParticles::begin(const Layer& layer) {
  const LayerClip& clip = *layer.clip;
  for (const auto& emitter : clip.compiled().emitters) {
    Poses::Row& row = clip.poseRowOf(*emitter->item.actor);
    host_.poses.use(row, PROPERTIES[Y]);
    cells_[emitter->item.actor->id] = host_.poses.use(row, PROPERTIES[X]);
  }
  return particles.begin(clip.instance.prepared().clip, layer.start, clip.period);
}

Place AnimatorParticles::placeOf(const Actor& actor, double time) {
  Place place;
  for (size_t axis = X; axis <= Y; axis++) {
    const size_t cell = cells_[actor.id] + axis;
    place[axis] = host_.poses.cells[cell + Poses::REST];
    for (size_t index = 0; const Layer* layer = host_.layerAt(index); index++)
      place[axis] = layer->positionAt(particles.lapStart + time, actor, cell, place[axis]);
  }
  return place;
}

}  // namespace actionline
