#pragma once

#include "kinds/kind.h"

namespace actionline::scene {

/// What a node hands down to its children.
struct Space {
  /// From the node's own pixels to the stage's, both with y up.
  Matrix matrix{};
  bool shown = true;
  Colour tint{};
  ColourEffect effect{};
};

/// The space of a node that has a pose with these cells, and lies in `parent`.
Space carry(const Space& parent, const double* cells, const Colour& flashColour);

/// A node as it stands on the stage: its own look, and what its ancestors carry down to it.
struct Placed : Figure, Space {
  using Figure::Figure;

  Placed* parent = nullptr;
  /// From back to front, as of the last `arrange`.
  std::vector<Placed*> children;
  /// Its `drawOrder`, as of the last `arrange`.
  double order = 0;
  Placed* mask = nullptr;
  /// With a mask: the blend with which it and its children go onto what is behind them.
  Blend sharedBlend = Blend::Normal;
  /// It is a template or lies in one, so only its copies are drawn.
  bool isTemplate = false;
};

/// Some siblings and all inside them. A mask that is not among those is ignored.
class PlacedTree {
 public:
  PlacedTree(const std::vector<const SceneNode*>& nodes, const std::set<const SceneNode*>& templates);

  /// Null if it does not have the node.
  Placed* find(const SceneNode* node) const;

  std::vector<Placed*> roots;
  /// In the file's order.
  std::vector<std::unique_ptr<Placed>> all;

 private:
  std::vector<Placed*> grow(const std::vector<const SceneNode*>& nodes, Placed* parent);
};

/// Carries the poses of some siblings down the tree, measures all, and sorts them.
void arrange(std::vector<Placed*>& siblings, const Context& context, const Space& space = {});

bool isInside(const Placed* item, const Placed& ancestor);

}  // namespace actionline::scene
