#pragma once

#include "scene_nodes.h"

namespace actionline::cocos {

/// A Node that carries opacity and colour down, and keeps views of equal draw order in the file's order.
class Container : public cc::Node {
 public:
  explicit Container(std::shared_ptr<SceneNodes> nodes);

  void sortAllChildren() override;
  using cc::Node::visit;
  void visit(cc::Renderer* renderer, const cc::Mat4& parentTransform, uint32_t parentFlags) override;

 protected:
  const std::shared_ptr<SceneNodes> nodes_;
};

/// One node of a built scene. Its origin is the node's anchor, so it has no content size. The engine's own setters and
/// actions work on it, and it takes children of the game's.
class View final : public Container {
 public:
  View(std::shared_ptr<SceneNodes> nodes, size_t index);
  ~View() override;

  /// Any field of its pose by its name in the format, such as "flash", "flipX" or a Tween's number. A flag is 0 or 1.
  void setNumber(std::string_view field, double value);
  std::optional<double> number(std::string_view field) const;
  /// By name. Nothing for no frame.
  void setFrame(Text frame);
  /// It is translated, and its placeholders are filled.
  void setText(std::string text);
  /// What it says now.
  std::string text() const;
  /// Around its art, in its own space.
  cc::Rect box() const;

  cc::Rect getBoundingBox() const override;
  using cc::Node::draw;
  using cc::Node::visit;
  void visit(cc::Renderer* renderer, const cc::Mat4& parentTransform, uint32_t parentFlags) override;
  void draw(cc::Renderer* renderer, const cc::Mat4& transform, uint32_t flags) override;

  // The rest is the adapter's.
  /// Gives the pose what the Node has.
  void updatePose();
  /// As the file has it.
  void rest();
  /// Its `drawOrder`, unless the game has set another local z order since.
  double order() const;

  const std::shared_ptr<SceneNodes>& nodes() const { return nodes_; }

  scene::Placed& item;

 private:
  void visitShown(const Painter::Canvas& outer, uint32_t parentFlags);

  size_t index_;
};

}  // namespace actionline::cocos
