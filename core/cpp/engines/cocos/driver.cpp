#include "driver.h"

namespace actionline::cocos {
namespace {

/// `setLocalZOrder` sends a Node behind its equals, where a clip that sets an order and takes it back must not.
struct NodeOrder : cc::Node {
  static void set(cc::Node& node, int order) {
    node._setLocalZOrder(order);
    if (cc::Node* parent = node.getParent()) parent->*(&NodeOrder::_reorderChildDirty) = true;
  }

  static uint32_t arrivalOf(const cc::Node* node) { return node->*(&NodeOrder::_orderOfArrival); }
};

}  // namespace

double readNumber(const cc::Node& node, const scene::FullPose& pose, int index) {
  switch (index) {
    case X: return node.getPositionX();
    case Y: return node.getPositionY();
    case ROTATION: return node.getRotationSkewX();
    case SCALE_X: return node.getScaleX();
    case SCALE_Y: return node.getScaleY();
    case SKEW_X: return node.getSkewX();
    case SKEW_Y: return node.getSkewY();
    case OPACITY: return node.getOpacity();
    case RED: return node.getColor().r;
    case GREEN: return node.getColor().g;
    case BLUE: return node.getColor().b;
    case VISIBLE: return pose[REMOVED] != 0 ? pose[VISIBLE] : node.isVisible();
    case DRAW_ORDER: return zOrderOf(pose[index]) == node.getLocalZOrder() ? pose[index] : node.getLocalZOrder();
    default: return pose[index];
  }
}

std::optional<PoseValue> readNode(const cc::Node& node, const scene::FullPose& pose, const Property& property) {
  const bool isListed = property.index < CUSTOM && property.kind != PropertyKind::String;
  return isListed ? PoseValue{readNumber(node, pose, property.index)} : pose.get(property);
}

void writeNode(cc::Node& node, scene::FullPose& pose, const Property& property, const PoseValue& value) {
  const int index = property.index;
  if (index == REMOVED) pose[VISIBLE] = readNumber(node, pose, VISIBLE);
  const bool isReordered = index == DRAW_ORDER && value.number != readNumber(node, pose, index);
  pose.set(property, value);
  const auto number = static_cast<float>(within(value.number, -1e30, 1e30));
  cc::Color3B colour = node.getColor();
  switch (index) {
    case X: return node.setPositionX(number);
    case Y: return node.setPositionY(number);
    case ROTATION: return node.setRotation(number);
    case SCALE_X: return node.setScaleX(number);
    case SCALE_Y: return node.setScaleY(number);
    case SKEW_X: return node.setSkewX(number);
    case SKEW_Y: return node.setSkewY(number);
    case OPACITY: return node.setOpacity(byteOf(value.number));
    case RED:
    case GREEN:
    case BLUE:
      (index == RED ? colour.r : index == GREEN ? colour.g : colour.b) = byteOf(value.number);
      if (colour != node.getColor()) node.setColor(colour);
      return;
    // RemoveSelf only hides, so that a seek can bring a Node back.
    case VISIBLE:
    case REMOVED: return node.setVisible(pose.isShown());
    default:
      if (isReordered) NodeOrder::set(node, zOrderOf(value.number));
  }
}

std::vector<cc::Node*> childrenAsAdded(const cc::Node& node) {
  std::vector<cc::Node*> children(node.getChildren().begin(), node.getChildren().end());
  std::sort(children.begin(), children.end(), [](const cc::Node* one, const cc::Node* other) {
    return NodeOrder::arrivalOf(one) < NodeOrder::arrivalOf(other);
  });
  return children;
}

}  // namespace actionline::cocos
