#include "scene_pointer.h"

namespace actionline::cocos {
namespace {

constexpr int MOUSE_POINTER = -1;
/// A scene that has the mouse over one of its nodes tells the others. Stopping the mouse's event would keep it from the
/// game, and from the scene that the mouse has just left.
constexpr char MOUSE_TAKEN[] = "actionline.mouse-taken";

}  // namespace

ScenePointer::ScenePointer(cc::Node& root, cc::Node& stage, SceneNodes& nodes, Hear hear)
    : root_(root), stage_(stage), hear_(std::move(hear)), signals_([&nodes] {
        nodes.arrange();
        return scene::hitAreas(nodes.tree.roots);
      }) {
  listen();
}

void ScenePointer::listen() {
  auto* touches = cc::EventListenerTouchOneByOne::create();
  touches->setSwallowTouches(true);
  touches->onTouchBegan = [this](cc::Touch* touch, cc::Event*) {
    if (!takes(touch->getLocation())) return false;
    signals_.down(touch->getID(), reach(touches_[touch->getID()] = touch->getLocation()));
    tell();
    return true;
  };
  touches->onTouchMoved = [this](cc::Touch* touch, cc::Event*) {
    if (touches_.count(touch->getID())) touches_[touch->getID()] = touch->getLocation();
    frame();
  };
  touches->onTouchEnded = [this](cc::Touch* touch, cc::Event*) { lift(*touch, false); };
  touches->onTouchCancelled = [this](cc::Touch* touch, cc::Event*) { lift(*touch, true); };

  auto* mouse = cc::EventListenerMouse::create();
  mouse->onMouseMove = [this](cc::EventMouse* event) {
    mouse_ = locationOf(*event);
    if (coveredAt_ != mouse_) coveredAt_.reset();
    if (!coveredAt_ && takes(*mouse_)) root_.getEventDispatcher()->dispatchCustomEvent(MOUSE_TAKEN, this);
    hover();
    tell();
    return false;
  };
  auto* taken = cc::EventListenerCustom::create(MOUSE_TAKEN, [this](cc::EventCustom* event) {
    const auto* other = static_cast<const ScenePointer*>(event->getUserData());
    if (other != this) coveredAt_ = other->mouse_;
  });
  for (cc::EventListener* listener : std::initializer_list<cc::EventListener*>{touches, mouse, taken})
    root_.getEventDispatcher()->addEventListenerWithSceneGraphPriority(listener, &root_);
}

scene::PointerSignals::Place ScenePointer::reach(const cc::Vec2& point) const {
  for (const cc::Node* node = &stage_; node; node = node->getParent())
    if (!node->isVisible()) return std::nullopt;
  if (!isEnabled || !stage_.getDisplayedOpacity()) return std::nullopt;
  const cc::Mat4 toWorld = stage_.getNodeToWorldTransform();
  const float* m = toWorld.m;
  const std::optional<scene::Matrix> back = scene::Matrix{m[0], m[1], m[4], m[5], m[12], m[13]}.inverse();
  return back ? std::optional(back->apply(point.x, point.y)) : std::nullopt;
}

bool ScenePointer::takes(const cc::Vec2& point) const {
  const auto at = reach(point);
  return at && signals_.nodeAt(*at);
}

/// During a press the touch stands for the mouse.
void ScenePointer::hover() {
  if (mouse_ && touches_.empty()) signals_.move(MOUSE_POINTER, coveredAt_ ? std::nullopt : reach(*mouse_));
}

void ScenePointer::lift(const cc::Touch& touch, bool isCancelled) {
  if (!touches_.erase(touch.getID())) return;
  if (!isCancelled) signals_.up(touch.getID(), reach(touch.getLocation()));
  hover();
  signals_.remove(touch.getID());
  tell();
}

void ScenePointer::frame() {
  for (const auto& [id, point] : touches_) signals_.move(id, reach(point));
  hover();
  tell();
}

void ScenePointer::forget() {
  for (const auto& [id, point] : touches_) signals_.remove(id);
  touches_.clear();
  signals_.remove(MOUSE_POINTER);
  tell();
}

/// Call last: a handler may remove the scene.
void ScenePointer::tell() {
  const Retained<cc::Node> alive(&root_);
  for (const auto& [node, event] : signals_.take()) hear_(*node, event);
}

}  // namespace actionline::cocos
