#pragma once

#include "../../scene/pointer.h"
#include "scene_nodes.h"

namespace actionline::cocos {

/// Brings the engine's touches and its mouse to a built scene. The engine makes a touch of a press of the mouse's main
/// button, so the mouse itself only hovers.
class ScenePointer {
 public:
  using Hear = std::function<void(const SceneNode& node, std::string_view event)>;

  /// `root` owns it, and `stage` is the Node whose space is the stage's.
  ScenePointer(cc::Node& root, cc::Node& stage, SceneNodes& nodes, Hear hear);

  /// Nodes move under a pointer that is still.
  void frame();
  /// Ends every visit and press. A mouse that is still over a node comes to it afresh with the next frame.
  void forget();

  bool isEnabled = true;

 private:
  void listen();
  scene::PointerSignals::Place reach(const cc::Vec2& point) const;
  bool takes(const cc::Vec2& point) const;
  void hover();
  void lift(const cc::Touch& touch, bool isCancelled);
  void tell();

  cc::Node& root_;
  cc::Node& stage_;
  Hear hear_;
  scene::PointerSignals signals_;
  /// In the world, by id.
  std::map<int, cc::Vec2> touches_;
  std::optional<cc::Vec2> mouse_;
  /// Where a scene in front has last taken the mouse.
  std::optional<cc::Vec2> coveredAt_;
};

}  // namespace actionline::cocos
