#pragma once

#include "../compile/cache.h"
#include "binding.h"

namespace actionline {

/// Gives placeholders the parameters of a clip that starts, and those of the clips that its Clip actions play.
void giveParams(Wording& wording, const Prepared& prepared, const Params& params);

/// What a node says. `pose` has what clips drive, and the node's object may have a text and numbers of its own.
Result<std::string> spokenBy(const Wording& wording, Binding* binding, const SceneNode* node, const Result<Pose>& pose);

}  // namespace actionline
