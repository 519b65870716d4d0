#include "hit_areas.h"

#include <algorithm>

namespace actionline::scene {
namespace {

using LimitPtr = std::shared_ptr<const HitLimit>;

HitBox hitBoxOf(const Placed& item, LimitPtr limit) {
  return {item.matrix * squareOf(item), shownKind(item).hit == HitShape::Ellipse, std::move(limit)};
}

LimitPtr clipLimit(const Placed& item, const LimitPtr& outer) {
  if (!item.look.clipsChildren) return outer;
  return std::make_shared<const HitLimit>(HitLimit{{{item.matrix * squareOf(item)}}, false, outer});
}

LimitPtr maskLimit(const Placed& user, const LimitPtr& outer);

/// The rules are those of `DrawList`, with boxes in place of pixels.
void addMaskShapes(std::vector<HitBox>& shapes, const Placed& item, const Placed& user, const LimitPtr& limit) {
  if (item.pose[REMOVED] != 0 || item.pose[OPACITY] <= 0) return;
  if (&item != user.mask && (item.pose[VISIBLE] == 0 || item.mask == user.mask)) return;
  const LimitPtr masked = isInside(user.parent, item) ? limit : maskLimit(item, limit);
  if (shownKind(item).hit != HitShape::None) shapes.push_back(hitBoxOf(item, masked));
  const LimitPtr inner = clipLimit(item, masked);
  for (const Placed* child : item.children) addMaskShapes(shapes, *child, user, inner);
}

LimitPtr maskLimit(const Placed& user, const LimitPtr& outer) {
  if (!user.mask) return outer;
  HitLimit limit{{}, user.look.isMaskInverted, outer};
  addMaskShapes(limit.shapes, *user.mask, user, nullptr);
  return std::make_shared<const HitLimit>(std::move(limit));
}

void addAreas(std::vector<HitArea>& areas, const Placed& item, std::vector<const SceneNode*> owners,
              const LimitPtr& outer) {
  if (!item.pose.isShown() || item.pose[OPACITY] <= 0 || item.isTemplate) return;
  const bool isOwner = hasSignals(item.look.node);
  if (isOwner) owners.insert(owners.begin(), &item.look.node);
  if (owners.empty() && item.children.empty()) return;
  const LimitPtr limit = maskLimit(item, outer);
  const LimitPtr inner = clipLimit(item, limit);
  size_t at = 0;
  for (; at < item.children.size() && item.children[at]->order < 0; at++)
    addAreas(areas, *item.children[at], owners, inner);
  if (!owners.empty() && item.width != 0 && item.height != 0 && (isOwner || shownKind(item).hit != HitShape::None))
    areas.push_back({hitBoxOf(item, limit), owners});
  for (; at < item.children.size(); at++) addAreas(areas, *item.children[at], owners, inner);
}

}  // namespace

bool HitBox::covers(Point point) const {
  const std::optional<Matrix> back = matrix.inverse();
  if (!back) return false;
  const Point own = back->apply(point.x, point.y);
  const double x = std::abs(own.x - 0.5);
  const double y = std::abs(own.y - 0.5);
  if (!(isRound ? x * x + y * y <= 0.25 : x <= 0.5 && y <= 0.5)) return false;
  for (const HitLimit* each = limit.get(); each; each = each->outer.get()) {
    bool isCovered = false;
    for (const HitBox& shape : each->shapes) isCovered = isCovered || shape.covers(point);
    if (isCovered == each->isInverted) return false;
  }
  return true;
}

std::vector<HitArea> hitAreas(const std::vector<Placed*>& roots) {
  std::vector<HitArea> areas;
  for (const Placed* item : roots) addAreas(areas, *item, {}, nullptr);
  std::reverse(areas.begin(), areas.end());
  return areas;
}

}  // namespace actionline::scene
