#include "pointer.h"

#include <utility>

namespace actionline::scene {
namespace {

bool isAmong(const std::vector<const SceneNode*>& nodes, const SceneNode* node) {
  for (const SceneNode* each : nodes)
    if (each == node) return true;
  return false;
}

const SceneNode* innermost(const std::vector<const SceneNode*>& nodes) { return nodes.empty() ? nullptr : nodes[0]; }

std::vector<HitArea> areasOf(const SceneNode* node, const std::vector<HitArea>& areas) {
  std::vector<HitArea> own;
  for (const HitArea& area : areas)
    if (area.owners[0] == node) own.push_back(area);
  return own;
}

}  // namespace

const SceneNode* PointerSignals::nodeAt(Point at) const {
  for (const HitArea& area : areas_())
    if (area.covers(at)) return area.owners[0];
  return nullptr;
}

void PointerSignals::move(int id, Place at) {
  Pointer& pointer = pointers_[id];
  pointer.at = at;
  const std::vector<HitArea> areas = at || pointer.pressed ? areas_() : std::vector<HitArea>();
  // A pressed node keeps the pointer wherever it goes, for as long as the node shows.
  for (const HitArea& area : areas)
    if (isAmong(area.owners, pointer.pressed)) return;
  release(pointer, false);
  const std::vector<const SceneNode*> now = hitBy(pointer, areas);
  const std::vector<const SceneNode*> before = std::exchange(pointer.over, now);
  if (innermost(now) != innermost(before)) pointer.earlier = areasOf(innermost(now), areas);
  for (const SceneNode* node : before)
    if (!isAmong(now, node) && !isOthers(pointer, node, false)) heard_.push_back({node, "out"});
  for (size_t index = now.size(); index--;)
    if (!isAmong(before, now[index]) && !isOthers(pointer, now[index], false)) heard_.push_back({now[index], "over"});
}

void PointerSignals::down(int id, Place at) {
  Pointer& pointer = pointers_[id];
  release(pointer, false);
  move(id, at);
  for (const SceneNode* node : pointer.over) {
    const Json& signals = (*node)["signals"];
    if (!pointer.pressed && (signals["down"] || signals["up"] || signals["click"])) pointer.pressed = node;
  }
  if (!pointer.pressed) return;
  const std::vector<HitArea> areas = areasOf(pointer.over[0], areas_());
  while (pointer.earlier.size() > areas.size()) pointer.earlier.pop_back();
  for (const HitArea& area : areas) pointer.earlier.push_back(area);
  if (!isOthers(pointer, pointer.pressed, true)) heard_.push_back({pointer.pressed, "down"});
}

void PointerSignals::up(int id, Place at) {
  Pointer& pointer = pointers_[id];
  pointer.at = at;
  if (pointer.pressed) release(pointer, isAmong(hitBy(pointer, areas_()), pointer.pressed));
  move(id, at);
}

void PointerSignals::remove(int id) {
  release(pointers_[id], false);
  move(id, std::nullopt);
  pointers_.erase(id);
}

std::vector<PointerSignals::Heard> PointerSignals::take() { return std::exchange(heard_, {}); }

/// A button that squashes or lifts as it reacts would slip from under a pointer at its edge, and flicker or lose the
/// click. So a node keeps the place where the pointer found it, until it no longer covers that place's centre.
std::vector<const SceneNode*> PointerSignals::hitBy(const Pointer& pointer, const std::vector<HitArea>& areas) const {
  if (!pointer.at) return {};
  for (const HitArea& area : areas) {
    if (area.covers(*pointer.at)) return area.owners;
    if (area.owners[0] != innermost(pointer.over)) continue;
    for (const HitArea& earlier : pointer.earlier)
      if (earlier.covers(*pointer.at) && area.covers(earlier.centre())) return area.owners;
  }
  return {};
}

/// Whether another pointer presses a node, or is over it.
bool PointerSignals::isOthers(const Pointer& pointer, const SceneNode* node, bool isPress) const {
  for (const auto& [id, other] : pointers_)
    if (&other != &pointer && (isPress ? other.pressed == node : isAmong(other.over, node))) return true;
  return false;
}

void PointerSignals::release(Pointer& pointer, bool isClick) {
  const SceneNode* node = std::exchange(pointer.pressed, nullptr);
  if (!node || isOthers(pointer, node, true)) return;
  heard_.push_back({node, "up"});
  if (isClick) heard_.push_back({node, "click"});
}

}  // namespace actionline::scene
