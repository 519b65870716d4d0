#pragma once

#include "../model/project.h"

namespace actionline::scene {

/// What one node needs of a file: the clips that act on it or on a node inside it, with only those tracks, and the
/// machines that play them. It keeps every node, so that a track which also names others is timed as in the whole file.
Result<ProjectPtr> excerptOf(const Project& project, const SceneNode& piece);

}  // namespace actionline::scene
