#pragma once

#include "../copies/particles.h"
#include "layer.h"

namespace actionline {

/// Tells an animator's particles where its layers had a node at a time since the last switch.
class AnimatorParticles final : ParticlesHost {
 public:
  explicit AnimatorParticles(LayerHost& host) : particles(*this, host.budget), host_(host) {}

  /// Call as a layer's clip starts. The rest pose of the nodes that emit then follows the game's objects.
  std::shared_ptr<Emitting> begin(const Layer& layer);

  Particles particles;

 private:
  PoseValue restOf(const Actor& actor, const Property& property) override {
    return host_.poses.restOf(actor, property);
  }
  Place placeOf(const Actor& actor, double time) override;

  LayerHost& host_;
  /// By node: the cell of its x in the mixed pose.
  std::map<std::string, size_t> cells_;
};

}  // namespace actionline
