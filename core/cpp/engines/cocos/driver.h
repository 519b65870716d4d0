// A pose's fields on any Node. Those that a Node lacks are kept in `pose`.
#pragma once

#include "../../scene/bitmap.h"
#include "engine.h"

namespace actionline::cocos {

inline int zOrderOf(double drawOrder) { return scene::wholeOf(std::floor(drawOrder)); }
inline uint8_t byteOf(double level) { return static_cast<uint8_t>(within(level, 0, 255) + 0.5); }

/// For a number or a flag of the table of properties.
double readNumber(const cc::Node& node, const scene::FullPose& pose, int index);
std::optional<PoseValue> readNode(const cc::Node& node, const scene::FullPose& pose, const Property& property);
void writeNode(cc::Node& node, scene::FullPose& pose, const Property& property, const PoseValue& value);

/// In the order in which the game added them, whatever their z order.
std::vector<cc::Node*> childrenAsAdded(const cc::Node& node);

}  // namespace actionline::cocos
