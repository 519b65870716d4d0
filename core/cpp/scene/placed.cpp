#include "placed.h"

#include <algorithm>

namespace actionline::scene {
namespace {

/// A bit for each blend of a node and its descendants, but for groups, which draw nothing.
unsigned blendsIn(const Placed& item) {
  const bool draws = item.look.kind != NodeKind::Group || item.pose.frame;
  unsigned blends = draws ? 1u << static_cast<unsigned>(item.look.blend) : 0;
  for (const Placed* child : item.children) blends |= blendsIn(*child);
  return blends;
}

void sortByOrder(std::vector<Placed*>& siblings) {
  bool isUnsorted = false;
  for (Placed* item : siblings) {
    isUnsorted = isUnsorted || item->order != item->pose[DRAW_ORDER];
    item->order = item->pose[DRAW_ORDER];
  }
  if (!isUnsorted) return;
  std::sort(siblings.begin(), siblings.end(), [](const Placed* one, const Placed* other) {
    return one->order != other->order ? one->order < other->order : one->look.node.index < other->look.node.index;
  });
}

}  // namespace

Space carry(const Space& parent, const double* cells, const Colour& flashColour) {
  return {parent.matrix * transformOf(cells), parent.shown && cells[VISIBLE] != 0 && cells[REMOVED] == 0,
          parent.tint * tintOf(cells),
          parent.effect * ColourEffect::of(within(cells[FLASH], 0, 1), within(cells[SATURATION], 0, 1), flashColour)};
}

PlacedTree::PlacedTree(const std::vector<const SceneNode*>& nodes, const std::set<const SceneNode*>& templates) {
  roots = grow(nodes, nullptr);
  std::map<std::string_view, Placed*> byId;
  for (const auto& item : all) byId[item->look.node.id] = item.get();
  for (const auto& item : all) {
    item->isTemplate = templates.count(&item->look.node) || (item->parent && item->parent->isTemplate);
    const Json& mask = item->look.node["mask"];
    const auto found = mask.isText() ? byId.find(mask.text()) : byId.end();
    if (found == byId.end()) continue;
    item->mask = found->second;
    const unsigned blends = blendsIn(*item);
    for (const Blend blend : {Blend::Add, Blend::Multiply, Blend::Screen})
      if (blends == 1u << static_cast<unsigned>(blend)) item->sharedBlend = blend;
  }
}

std::vector<Placed*> PlacedTree::grow(const std::vector<const SceneNode*>& nodes, Placed* parent) {
  std::vector<Placed*> siblings;
  for (const SceneNode* node : nodes) {
    Placed* item = all.emplace_back(std::make_unique<Placed>(*node)).get();
    item->parent = parent;
    item->children = grow(node->children, item);
    siblings.push_back(item);
  }
  return siblings;
}

Placed* PlacedTree::find(const SceneNode* node) const {
  // A project lists each node before its children, so those of a tree follow one another.
  const size_t at = node && !all.empty() ? node->index - all[0]->look.node.index : all.size();
  return at < all.size() && &all[at]->look.node == node ? all[at].get() : nullptr;
}

void arrange(std::vector<Placed*>& siblings, const Context& context, const Space& space) {
  sortByOrder(siblings);
  for (Placed* item : siblings) {
    static_cast<Space&>(*item) = carry(space, item->pose.cells, item->look.flashColour);
    measure(*item, context);
    arrange(item->children, context, *item);
  }
}

bool isInside(const Placed* item, const Placed& ancestor) {
  while (item && item != &ancestor) item = item->parent;
  return item;
}

}  // namespace actionline::scene
