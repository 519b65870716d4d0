#pragma once

#include "../model/copies.h"
#include "placed.h"

namespace actionline::scene {

/// Its template's `drawOrder` is below 0, so its copies go behind what emits them.
inline bool isBehind(const CopyBatch& batch) { return (*batch.actors[0]->node)["drawOrder"].number() < 0; }

/// The nodes of templates, which stand for each of their copies in turn.
class CopyTrees {
 public:
  /// Takes each node of each copy that shows, measured, from back to front.
  using Sink = std::function<void(Figure&, const Space&)>;

  explicit CopyTrees(const Context& context) : context_(context) {}

  /// One of `batches` with no outer one, and those inside it. `space` is that of the node that emits its copies, or for
  /// "world" that of its parent.
  void draw(CopyBatches batches, const CopyBatch& batch, const Space& space, const Sink& sink);

 private:
  struct Node {
    Node(const SceneNode& source, size_t place) : figure(source), index(place) {}

    Figure figure;
    /// Among its batch's actors.
    size_t index;
    const Node* parent = nullptr;
    std::vector<Node*> children;
  };
  using Tree = std::vector<std::unique_ptr<Node>>;

  const Tree& treeOf(const CopyBatch& batch);
  Space spaceAround(const CopyBatch& batch, size_t at, const Space& space);
  Space spaceIn(const CopyBatch& batch, const Node* node, size_t at, const Space& space);
  void drawFamily(const CopyBatch& batch, Node& node, size_t at, const Space& around, const Sink& sink);
  void pose(const CopyBatch& batch, Node& node, const double* cells);

  Context context_;
  /// By template.
  std::map<const SceneNode*, Tree> trees_;
};

}  // namespace actionline::scene
