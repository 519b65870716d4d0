#pragma once

#include <typeinfo>

#include "driver.h"

namespace actionline::cocos {

constexpr uint32_t POSITION_FIELDS = bitOf(X) | bitOf(Y);
constexpr uint32_t SCALE_FIELDS = bitOf(SCALE_X) | bitOf(SCALE_Y);
/// Those that most clips drive.
constexpr uint32_t COMMON_FIELDS = POSITION_FIELDS | SCALE_FIELDS | bitOf(ROTATION) | bitOf(OPACITY);

/// What a Node's setters may do beyond storing a number.
enum class Setters : uint8_t {
  /// Nothing: it is a plain Node or a view.
  Plain,
  /// It is a plain Sprite, which colours its vertices, and tells its SpriteBatchNode if it has one.
  Sprite,
  /// Anything.
  Unknown,
};

/// A subclass may have overridden any of them.
inline Setters settersOf(const cc::Node& node) {
  return typeid(node) == typeid(cc::Node)     ? Setters::Plain
         : typeid(node) == typeid(cc::Sprite) ? Setters::Sprite
                                              : Setters::Unknown;
}

/// Gives a Node those of COMMON_FIELDS that are among `fields`, from a pose's cells. The engine's setters take more
/// time than playing the clip does: `setRotation` alone works out three sines and three cosines. So where they are
/// known to be the engine's own, this leaves the Node as they would without calling them.
class NodeFields : cc::Sprite {
 public:
  static void write(cc::Node& node, Setters setters, const double* cells, uint32_t fields) {
    const bool isKnown = setters == Setters::Plain ||
                         (setters == Setters::Sprite && !(static_cast<cc::Sprite&>(node).*&NodeFields::_batchNode));
    if (fields & (COMMON_FIELDS & ~bitOf(OPACITY))) isKnown ? store(node, cells, fields) : call(node, cells, fields);
    if (!(fields & bitOf(OPACITY))) return;
    const uint8_t opacity = byteOf(cells[OPACITY]);
    if (setters != Setters::Plain || !(node.*&NodeFields::_children).empty()) return node.setOpacity(opacity);
    const cc::Node* parent = node.*&NodeFields::_parent;
    const int carried =
        parent && parent->*&NodeFields::_cascadeOpacityEnabled ? parent->*&NodeFields::_displayedOpacity : 255;
    node.*& NodeFields::_realOpacity = opacity;
    node.*& NodeFields::_displayedOpacity = static_cast<uint8_t>(opacity * carried / 255);
  }

 private:
  /// The setters that the engine's own actions call.
  static void call(cc::Node& node, const double* cells, uint32_t fields) {
    const auto number = [cells](int index) { return static_cast<float>(cells[index]); };
    if (fields & POSITION_FIELDS)
      node.setPosition(fields & bitOf(X) ? number(X) : node.getPositionX(),
                       fields & bitOf(Y) ? number(Y) : node.getPositionY());
    if (fields & bitOf(ROTATION)) node.setRotation(number(ROTATION));
    if (fields & bitOf(SCALE_X)) node.setScaleX(number(SCALE_X));
    if (fields & bitOf(SCALE_Y)) node.setScaleY(number(SCALE_Y));
  }

  static void store(cc::Node& node, const double* cells, uint32_t fields) {
    const auto take = [=](float& field, int index) {
      if (fields & bitOf(index)) field = static_cast<float>(cells[index]);
    };
    take((node.*&NodeFields::_position).x, X);
    take((node.*&NodeFields::_position).y, Y);
    take(node.*&NodeFields::_scaleX, SCALE_X);
    take(node.*&NodeFields::_scaleY, SCALE_Y);
    if (fields & POSITION_FIELDS) node.*& NodeFields::_usingNormalizedPosition = false;
    node.*& NodeFields::_transformUpdated = node.*& NodeFields::_transformDirty = node.*& NodeFields::_inverseDirty =
                                                                                      true;
    if (!(fields & bitOf(ROTATION))) return;
    const auto rotation = static_cast<float>(cells[ROTATION]);
    if (node.*&NodeFields::_rotationX != 0 || node.*&NodeFields::_rotationY != 0) return node.setRotation(rotation);
    node.*& NodeFields::_rotationZ_X = node.*& NodeFields::_rotationZ_Y = rotation;
    const float half = rotation * static_cast<float>(-RADIANS / 2);
    cc::Quaternion& turn = node.*&NodeFields::_rotationQuat;
    turn.x = turn.y = 0;
    turn.z = std::sin(half);
    turn.w = std::cos(half);
  }
};

}  // namespace actionline::cocos
