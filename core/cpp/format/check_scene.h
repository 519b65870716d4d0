#pragma once

#include "../model/project.h"
#include "check.h"

namespace actionline {

/// Checks what a file says about drawing: looks, assets and editor settings.
bool checkScene(const Project& project, Faults& faults);

/// Refuses a mask that is no node, and one that can only be drawn once it has been drawn.
bool checkMasks(const Project& project, Faults& faults);

/// Only the shape: a take may name a signal or a clip that has since gone, and the file must still open.
bool checkTakes(Checker& checker, const Json& takes);

}  // namespace actionline
