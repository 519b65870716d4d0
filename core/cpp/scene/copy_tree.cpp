#include "copy_tree.h"

#include <algorithm>

namespace actionline::scene {

void CopyTrees::draw(CopyBatches batches, const CopyBatch& batch, const Space& space, const Sink& sink) {
  const auto drawInner = [&](bool behind) {
    for (const CopyBatch* inner : batches)
      if (inner->outer == &batch && isBehind(*inner) == behind) draw(batches, *inner, space, sink);
  };
  drawInner(true);
  const double* cells = batch.cells.data();
  // Oldest first, unless their order is driven.
  std::multimap<double, size_t> sorted;
  Node& root = *treeOf(batch)[0];
  double owner = -1;
  Space around = space;
  const auto drawCopy = [&](size_t at) {
    if (batch.outer && (cells + at)[COPY_OWNER] != owner) {
      owner = (cells + at)[COPY_OWNER];
      around = spaceAround(batch, at, space);
    }
    drawFamily(batch, root, at, around, sink);
  };
  for (const size_t at : batch.offsets) {
    if (batch.driven[0] & bitOf(DRAW_ORDER))
      sorted.emplace(cells[at + DRAW_ORDER], at);
    else
      drawCopy(at);
  }
  for (const auto& [order, at] : sorted) drawCopy(at);
  drawInner(false);
}

const CopyTrees::Tree& CopyTrees::treeOf(const CopyBatch& batch) {
  Tree& tree = trees_[batch.actors[0]->node];
  for (size_t index = tree.size(); index < batch.actors.size(); index++) {
    Node& node = *tree.emplace_back(std::make_unique<Node>(*batch.actors[index]->node, index));
    for (size_t above = index; above-- && !node.parent;) {
      if (batch.actors[above] != batch.actors[index]->parent) continue;
      node.parent = tree[above].get();
      tree[above]->children.push_back(&node);
    }
  }
  return tree;
}

/// The space that the copy at `at` lies in.
Space CopyTrees::spaceAround(const CopyBatch& batch, size_t at, const Space& space) {
  if (!batch.outer) return space;
  const Node* anchor = nullptr;
  for (const auto& node : treeOf(*batch.outer))
    if (&node->figure.look.node == batch.node->node) anchor = batch.isWorld ? node->parent : node.get();
  return spaceIn(*batch.outer, anchor, static_cast<size_t>((batch.cells.data() + at)[COPY_OWNER]), space);
}

/// The space of a node of the copy at `at`, or without a node the one that this copy lies in.
Space CopyTrees::spaceIn(const CopyBatch& batch, const Node* node, size_t at, const Space& space) {
  if (!node) return spaceAround(batch, at, space);
  return carry(spaceIn(batch, node->parent, at, space), &batch.cells[at + node->index * batch.width],
               node->figure.look.flashColour);
}

void CopyTrees::drawFamily(const CopyBatch& batch, Node& node, size_t at, const Space& around, const Sink& sink) {
  const auto cellsOf = [&](const Node* each) { return &batch.cells[at + each->index * batch.width]; };
  const Space space = carry(around, cellsOf(&node), node.figure.look.flashColour);
  if (!space.shown || !(space.tint.alpha > 0)) return;
  std::vector<Node*>& children = node.children;
  if (children.size() > 1)
    std::sort(children.begin(), children.end(), [&](const Node* one, const Node* other) {
      return std::pair(cellsOf(one)[DRAW_ORDER], one->index) < std::pair(cellsOf(other)[DRAW_ORDER], other->index);
    });
  size_t next = 0;
  for (; next < children.size() && cellsOf(children[next])[DRAW_ORDER] < 0; next++)
    drawFamily(batch, *children[next], at, space, sink);
  pose(batch, node, cellsOf(&node));
  sink(node.figure, space);
  for (; next < children.size(); next++) drawFamily(batch, *children[next], at, space, sink);
}

void CopyTrees::pose(const CopyBatch& batch, Node& node, const double* cells) {
  FullPose& shown = node.figure.pose;
  for (const Property& property : PROPERTIES) shown[property.index] = property.clamped(cells[property.index]);
  if (const Text& frame = stringAt(batch.strings, cells[FRAME]); frame != shown.frame) shown.frame = frame;
  if (node.figure.look.kind == NodeKind::Text)
    shown.text = batch.driven[node.index] & bitOf(TEXT) ? stringAt(batch.strings, cells[TEXT]) : std::nullopt;
  shown.numbers.clear();
  for (size_t index = 0; index < batch.customs.size() && batch.driven[node.index] & bitOf(CUSTOM); index++) {
    const std::string_view name = batch.customs[index];
    // A size that is tweened on another node of the template rests at 0 on one that takes it from its art.
    const bool isUnset =
        cells[CUSTOM + index] == 0 && (name == "width" || name == "height") && !node.figure.look.node[name];
    if (!isUnset) shown.setNumber(name, cells[CUSTOM + index]);
  }
  measure(node.figure, context_);
}

}  // namespace actionline::scene
