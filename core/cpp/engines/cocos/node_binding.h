#pragma once

#include <deque>
#include <unordered_map>

#include "../../play/binding.h"
#include "bound_object.h"

namespace actionline::cocos {

/// The game's Nodes, by the ids of the file's nodes that they play.
using Targets = std::map<std::string, cc::Node*>;

/// Joins plays to Nodes, which it retains, so that none can be freed under a play.
class NodeBinding final : public Binding {
 public:
  /// What draws one play's copies: the emitter's id, the template, and the space.
  using CopyNodes = std::set<std::tuple<std::string, const Actor*, bool>>;

  /// For the game's own Nodes. If some of `targets` are views, plays give their parameters to the texts of that scene.
  explicit NodeBinding(ExportPtr source, const Targets& targets = {});
  /// For the views of a scene.
  explicit NodeBinding(const std::shared_ptr<SceneNodes>& nodes);

  /// With `isKept` false the caller must keep the Node for as long as plays step.
  void add(const SceneNode& source, cc::Node& node, bool isKept = true);
  /// A new play's copies are drawn from now on. In a scene that is all it takes.
  void addCopies(CopySource source);
  /// Call after a step: gives the game's Nodes that have begun to emit a Node for their copies.
  void showCopies(const CopySource& source, CopyNodes& made);
  /// Gives the game's Labels their texts, if the wording has changed.
  void speak();
  /// The views have been put back as the file has them.
  void forgetPins() { shifts_.clear(); }
  /// Lets go of its Nodes for good. Plays that are left write nothing.
  void release();

  Object find(const SceneNode& node) override;
  std::optional<PoseValue> read(Object object, const Property& property) override;
  bool childrenOf(Object object, std::vector<Object>& children) override;
  Wording* wording() override { return wording_.get(); }
  Object findPart(Object text, TextUnit unit, size_t index) override;
  void restParts(Object text, const SplitText& split) override;
  void write(const PoseBuffer& poses) override;
  void pin(const Layout& layout) override;

  /// Plays may overlap, so each must write even the fields that it has left as they were.
  bool writesAll = false;
  bool isMuted = false;
  /// Some of its Nodes are Labels of the game's.
  bool hasLabels = false;
  /// Its plays may emit on Nodes of the game's.
  const bool needsCopyNodes;
  const ExportPtr loaded;
  const ProjectPtr project;

 private:
  BoundObject& objectFor(cc::Node& node, const SceneNode* source, bool isKept);
  void dropLeft();
  GameNode& gameNodeOf(BoundObject& object);
  void writeField(BoundObject& object, const Property& property, const PoseValue& value);
  void writeRest(BoundObject& object, const PoseBuffer& poses, const PoseRow& row, uint32_t fields);
  void shade(cc::Node& node, const scene::ColourEffect& inherited);

  std::shared_ptr<SceneNodes> nodes_;
  std::shared_ptr<Wording> wording_;
  std::deque<BoundObject> objects_;
  std::unordered_map<const SceneNode*, BoundObject*> bySource_;
  std::unordered_map<const void*, BoundObject*> byAddress_;
  /// The children that Staggers have found, which play no node of the file.
  std::vector<BoundObject*> found_;
  std::vector<GameNode*> labels_;
  size_t revision_ = SIZE_MAX;
  /// What pins have given each object so far.
  std::map<const BoundObject*, Shift> shifts_;
};

}  // namespace actionline::cocos
