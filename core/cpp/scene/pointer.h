// What a node's `signals` mean.
#pragma once

#include "hit_areas.h"

namespace actionline::scene {

/// Turns pointers into events. A node always hears "over", then any number of "down", "up" and perhaps "click", then
/// "out", however many pointers there are and whatever becomes of the node meanwhile.
class PointerSignals {
 public:
  struct Heard {
    const SceneNode* node;
    std::string_view event;
  };
  /// On the stage. Nothing while a pointer is off it, or over something else.
  using Place = std::optional<Point>;

  /// `areas` gives those of the moment.
  explicit PointerSignals(std::function<std::vector<HitArea>()> areas) : areas_(std::move(areas)) {}

  /// The innermost node with signals at a point, or null.
  const SceneNode* nodeAt(Point at) const;

  /// Call on every frame too, since nodes move under a pointer that is still.
  void move(int id, Place at);
  void down(int id, Place at);
  void up(int id, Place at);
  /// A finger has lifted, or the system has taken a pointer away. A press that is left ends without a click.
  void remove(int id);

  /// What the nodes have heard since the last call, in order. A handler is free to call anything meanwhile.
  std::vector<Heard> take();

 private:
  /// The mouse, a pen or one finger.
  struct Pointer {
    Place at;
    /// The nodes that it is over, the innermost first.
    std::vector<const SceneNode*> over;
    const SceneNode* pressed = nullptr;
    /// Where the innermost of them was when the pointer came to it, and when it was pressed.
    std::vector<HitArea> earlier;
  };

  std::vector<const SceneNode*> hitBy(const Pointer& pointer, const std::vector<HitArea>& areas) const;
  bool isOthers(const Pointer& pointer, const SceneNode* node, bool isPress) const;
  void release(Pointer& pointer, bool isClick);

  std::function<std::vector<HitArea>()> areas_;
  std::map<int, Pointer> pointers_;
  std::vector<Heard> heard_;
};

}  // namespace actionline::scene
