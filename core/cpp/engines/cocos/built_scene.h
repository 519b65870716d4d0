#pragma once

#include "clip_host.h"
#include "scene_pointer.h"

namespace actionline::cocos {

struct SceneOptions : HostOptions {
  /// Hears "over", "down", "up", "click" and "out" of each node that has signals, after its signal is sent.
  std::function<void(std::string_view node, std::string_view event)> onPointer;
};

/// An export's nodes as Nodes. Its origin is the stage's bottom left corner, or for a piece its node's anchor at rest.
class BuiltScene final : public ClipHost {
 public:
  /// Null, with a warning, if it has no such node. The scene retains it, even if the game takes it from its parent.
  View* node(std::string_view id) const;

  /// Also fits the whole stage into the screen, centred, by placing and scaling this Node. The screen's bottom left
  /// corner is its parent's origin.
  Result<> resize(const Screen& screen) override;
  /// The same, for the director's visible rectangle and the device's safe area.
  Result<> fitScreen();
  /// Stops every clip, puts the nodes back as the file has them, and starts the machines again.
  void reset();
  /// While it is off, touches pass through and no node hears the pointer.
  void setPointerEnabled(bool isEnabled);

  void update(float dt) override;
  void onExit() override;
  void setGlobalZOrder(float order) override;

 private:
  friend Result<BuiltScene*> build(const ExportPtr&, std::optional<std::string_view>, SceneOptions);
  BuiltScene(const std::shared_ptr<SceneNodes>& nodes, bool isPiece, SceneOptions options);

  void hear(const SceneNode& source, std::string_view event);

  std::shared_ptr<SceneNodes> nodes_;
  /// Its space is the stage's.
  Retained<Container> stage_;
  bool isPiece_;
  /// It has been out of the running scene, where it missed what the pointers did. Handlers must not run while the
  /// engine walks its tree to say so.
  bool hasLeft_ = false;
  std::function<void(std::string_view, std::string_view)> onPointer_;
  std::unique_ptr<ScenePointer> pointer_;
};

Result<BuiltScene*> build(const ExportPtr& loaded, std::optional<std::string_view> piece, SceneOptions options);

/// An autoreleased Node with all of an export's nodes. Its machines start.
inline Result<BuiltScene*> buildScene(const ExportPtr& loaded, SceneOptions options = {}) {
  return build(loaded, std::nullopt, std::move(options));
}

/// The same for one node with its children, its clips and its machines.
inline Result<BuiltScene*> buildPiece(const ExportPtr& loaded, std::string_view id, SceneOptions options = {}) {
  return build(loaded, id, std::move(options));
}

}  // namespace actionline::cocos
