#pragma once

#include "../../model/layout.h"
#include "node_fields.h"
#include "view.h"

namespace actionline::cocos {

/// What a Node of the game's own needs to show the fields that a view draws by itself.
class GameNode {
 public:
  /// `source` is the node of the file that it plays, or null for a child that a Stagger found.
  GameNode(cc::Node& node, const SceneNode* source, LoadedExport& loaded);

  std::optional<PoseValue> read(const Property& property) const;
  void write(const Property& property, const PoseValue& value);
  /// Gives a Label what its node says now, if that has changed.
  void speak(const Wording& wording);

  scene::ColourEffect effect() const;

  scene::FullPose pose;
  cc::LabelProtocol* const label;

 private:
  void showFrame();
  void showNumber(std::string_view name, double value);
  void cannotShow(std::string_view what, std::string_view needed) const;

  cc::Node& node_;
  const SceneNode* source_;
  LoadedExport& loaded_;
  cc::Sprite* sprite_;
  /// What the Sprite showed before a clip changed its frame.
  Retained<cc::SpriteFrame> ownFrame_;
  cc::Size ownSize_;
  Text ownFrameName_;
  std::string said_;
};

/// What the runtime knows as an object: a view, a Node of the game's, or a part of a view's text.
struct BoundObject {
  /// Null for a part.
  cc::Node* node = nullptr;
  /// It has children whose opacity and colour do not follow yet.
  bool needsCascade = false;
  /// Null until a Node of the game's needs one.
  scene::FullPose* pose = nullptr;
  View* view = nullptr;
  const SceneNode* source = nullptr;
  Setters setters = Setters::Unknown;
  std::unique_ptr<GameNode> game{};
  Retained<cc::Node> kept{};
};

}  // namespace actionline::cocos
