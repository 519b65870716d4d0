#pragma once

#include "../evaluator.h"
#include "../markers.h"
#include "poses.h"
#include "types.h"

namespace actionline {

class AnimatorParticles;
class Cue;
class Layer;

/// What a layer needs of its animator.
class LayerHost {
 public:
  LayerHost(ProjectPtr file, const AnimatorOptions& options)
      : project(std::move(file)),
        poses(Layout(*project, options.screen), options.binding),
        seed(hashSeed(options.seed)),
        firesEvents(options.onEvent),
        reportsSwitches(options.onSwitch),
        tested(project->inputs.defaults),
        ownWording_(*project) {}
  virtual ~LayerHost() = default;

  /// Puts into the mixed pose what lies below a layer.
  virtual void mixBelow(const Layer* top) = 0;
  /// From the lowest. Null past the last.
  virtual const Layer* layerAt(size_t index) const = 0;
  /// Made when a clip first has an Emit.
  virtual AnimatorParticles& emitting() = 0;
  /// Brings the births of copies up to this moment.
  virtual void bearCopies() = 0;
  /// Call when a cue has a new waiter.
  virtual Result<> wake(const Cue& cue) = 0;

  Wording& wording() {
    Wording* shared = poses.binding ? poses.binding->wording() : nullptr;
    return shared ? *shared : ownWording_;
  }

  /// Keeps the first error, for the call under way to return.
  void note(Result<> result) {
    if (outcome) outcome = std::move(result);
  }

  const ProjectPtr project;
  Poses poses;
  Stopwatch stopwatch;
  Budget budget;
  const uint32_t seed;
  const bool firesEvents;
  const bool reportsSwitches;
  /// Those that the game has set.
  Params params;
  /// The same over the clips' defaults, for conditions.
  Params tested;
  /// Those that have yet to be reported.
  std::vector<Switch> switches;
  Completions completions;
  /// By cell, during a switch: what the layer showed. NaN where it showed nothing of its own, and between switches.
  std::vector<double> shown;
  Result<> outcome;

 private:
  Wording ownWording_;
};

}  // namespace actionline
