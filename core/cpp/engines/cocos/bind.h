#pragma once

#include "clip_host.h"

namespace actionline::cocos {

/// Plays an export's machines and clips on Nodes of the game's own. The result is an autoreleased Node that draws
/// nothing: add it to the scene for a clock. It retains the targets until it is removed with cleanup.
Result<ClipHost*> bindNodes(const ExportPtr& loaded, const Targets& targets, HostOptions options = {});

/// Fails for an id that the file does not have, and for a null Node. `unkept` is not retained.
Result<> addTargets(NodeBinding& binding, const Targets& targets, const cc::Node* unkept = nullptr);

}  // namespace actionline::cocos
