#pragma once

#include <functional>

#include "project.h"

namespace actionline {

/// Visits every action of a project's clips, once for each node of the file that it may run on.
void eachRun(const Project& project, const std::function<void(const Json& action, const SceneNode& node)>& meet);
/// The same for one track.
void eachRun(const Project& project, const Track& track,
             const std::function<void(const Json& action, const SceneNode& node)>& meet);

}  // namespace actionline
