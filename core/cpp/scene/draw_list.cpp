#include "draw_list.h"

namespace actionline::scene {

void DrawList::add(Placed& item) {
  if (item.shown && item.tint.alpha > 0) addNode(item, nullptr, 1);
}

void DrawList::addAll(const std::vector<Placed*>& siblings) {
  for (Placed* item : siblings) add(*item);
}

void DrawList::addMaskOf(const Placed& item) {
  if (item.mask->pose[REMOVED] == 0) addNode(*item.mask, &item, 1);
}

/// With a `user`, it is a part of that node's mask, and `outerAlpha` is what the mask's nodes above it leave.
void DrawList::addNode(Placed& item, const Placed* user, double outerAlpha) {
  // An ancestor of the user fades and masks it already, and must not do so twice.
  const bool isAbove = user && isInside(user->parent, item);
  const double alpha = !user || isAbove ? outerAlpha : outerAlpha * item.pose[OPACITY] / 255;
  const bool isMasked = item.mask && !isAbove;
  const size_t start = draws.size();
  if (isMasked) {
    Draw& draw = next(Draw::Op::Masked);
    draw.blend = user ? Blend::Normal : blendOf(item.sharedBlend, depth_ > 0);
    draw.isInverted = item.look.isMaskInverted;
    depth_++;
  }
  if (item.look.clipsChildren) next(Draw::Op::Clip).matrix = item.matrix * squareOf(item);
  size_t at = 0;
  for (; at < item.children.size() && item.children[at]->order < 0; at++) addChild(*item.children[at], user, alpha);
  if (user || !item.isTemplate) addParts(item, user, alpha);
  for (; at < item.children.size(); at++) addChild(*item.children[at], user, alpha);
  if (item.look.clipsChildren) next(Draw::Op::End);
  if (!isMasked) return;
  depth_--;
  draws[start].maskAt = draws.size();
  addMaskOf(item);
  draws[start].endAt = draws.size();
}

/// What a mask masks is no part of it, or a shine inside a button would let itself show.
void DrawList::addChild(Placed& child, const Placed* user, double alpha) {
  if (!user)
    add(child);
  else if (child.pose.isShown() && child.mask != user->mask)
    addNode(child, user, alpha);
}

void DrawList::addParts(Placed& item, const Placed* user, double alpha) {
  for (const Part& part : partsOf(item)) {
    Draw& draw = next(Draw::Op::Part);
    draw.art = part.art;
    draw.crop = part.crop;
    draw.matrix = item.matrix * part.matrix;
    if (user) {
      draw.tint.alpha = alpha * part.tint.alpha;
      continue;
    }
    draw.tint = item.tint * part.tint;
    draw.effect = item.effect * part.effect;
    draw.blend = blendOf(item.look.blend, depth_ > 0);
  }
}

Draw& DrawList::next(Draw::Op op) {
  Draw& draw = draws.emplace_back();
  draw.op = op;
  return draw;
}

}  // namespace actionline::scene
