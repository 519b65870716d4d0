#include "built_scene.h"

#include <utility>

#include "../../model/fault.h"
#include "../piece.h"

namespace actionline::cocos {
namespace {

cc::Vec2 vec2Of(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

/// From the space of a node to the stage's, with it and its ancestors at rest on a screen.
scene::Matrix restingSpace(const SceneNode* node, const Layout& layout) {
  if (!node) return {};
  scene::FullPose pose(node);
  pose[X] += layout.shiftOf(node)[0];
  pose[Y] += layout.shiftOf(node)[1];
  // A node that rests at scale 0 is waiting to pop in, and is laid out for when it has.
  for (const int axis : {SCALE_X, SCALE_Y})
    if (pose[axis] == 0) pose[axis] = 1;
  return restingSpace(node->parent, layout) * pose.transform();
}

Result<std::shared_ptr<SceneNodes>> nodesOf(const ExportPtr& loaded, std::optional<std::string_view> piece) {
  if (!loaded->options.loadsArt) return refusal("a scene needs its export's art, which was not loaded");
  if (!piece) return std::make_shared<SceneNodes>(loaded, loaded->project, loaded->project->roots);
  const Result<const SceneNode*> node = loaded->project->nodeNamed(*piece);
  if (!node) return node.error();
  ProjectPtr& excerpt = loaded->excerpts[node.value()];
  if (!excerpt) {
    const Result<ProjectPtr> cut = scene::excerptOf(*loaded->project, *node.value());
    if (!cut) return cut.error();
    excerpt = cut.value();
  }
  return std::make_shared<SceneNodes>(loaded, excerpt, std::vector{excerpt->findNode(*piece)});
}

}  // namespace

Result<BuiltScene*> build(const ExportPtr& loaded, std::optional<std::string_view> piece, SceneOptions options) {
  if (!loaded) return refusal("the export has not loaded");
  const auto nodes = loaded->warnings->noting(nodesOf(loaded, piece));
  if (!nodes) return nodes.error();
  auto* built = new BuiltScene(nodes.value(), piece.has_value(), std::move(options));
  built->autorelease();
  if (const Result<> started = loaded->warnings->noting(built->start()); !started) return started.error();
  return built;
}

BuiltScene::BuiltScene(const std::shared_ptr<SceneNodes>& nodes, bool isPiece, SceneOptions options)
    : ClipHost(std::make_shared<NodeBinding>(nodes), options),
      nodes_(nodes),
      stage_(adopted(new Container(nodes))),
      isPiece_(isPiece),
      onPointer_(std::move(options.onPointer)) {
  setCascadeColorEnabled(true);
  setCascadeOpacityEnabled(true);
  addChild(stage_);
  const auto& all = nodes->tree.all;
  bool hasSignals = false;
  for (size_t index = 0; index < all.size(); index++) {
    const scene::Placed& item = *all[index];
    const SceneNode& source = item.look.node;
    const auto view = adopted(new View(nodes, index));
    cc::Node& parent = item.parent ? *nodes->views[source.parent->index - all[0]->look.node.index] : *stage_;
    parent.addChild(view);
    binding()->add(source, *view);
    hasSignals = hasSignals || scene::hasSignals(source);
    if (source["mask"] && !item.mask)
      nodes->loaded->warnings->once(quote(source.id) + " is drawn whole, since its mask is outside the piece");
  }
  if (isPiece)
    stage_->setPosition(vec2Of(-all[0]->pose[X], -all[0]->pose[Y]));
  else
    setContentSize(cc::Size(vec2Of(nodes->project->stage.width, nodes->project->stage.height)));
  if (hasSignals)
    pointer_ = std::make_unique<ScenePointer>(
        *this, *stage_, *nodes, [this](const SceneNode& source, std::string_view event) { hear(source, event); });
}

View* BuiltScene::node(std::string_view id) const {
  const Result<const SceneNode*> source = nodes_->loaded->warnings->noting(nodes_->project->nodeNamed(id));
  if (!source) return nullptr;
  const auto* object = static_cast<const BoundObject*>(binding()->find(*source.value()));
  if (!object) nodes_->loaded->warnings->once("the node " + quote(id) + " is outside the piece");
  return object ? object->view : nullptr;
}

void BuiltScene::hear(const SceneNode& source, std::string_view event) {
  const Json& signal = source["signals"][event];
  if (signal && nodes_->project->inputs.signals.has(signal.text()))
    nodes_->loaded->warnings->noting(animator().send(signal.text()));
  if (onPointer_) onPointer_(source.id, event);
}

Result<> BuiltScene::resize(const Screen& shown) {
  const Retained<cc::Node> alive(this);
  if (Result<> resized = ClipHost::resize(shown); !resized || !(screen() && *screen() == shown)) return resized;
  const Layout layout(*nodes_->project, shown);
  const Fit& fit = layout.fit();
  // A piece goes where its node is in the whole scene, so this Node stands in for that node's ancestors.
  const scene::Matrix space = restingSpace(isPiece_ ? nodes_->tree.all[0]->look.node.parent : nullptr, layout);
  const scene::Point origin = space.apply(-stage_->getPositionX(), -stage_->getPositionY());
  const double across = std::hypot(space.a, space.b);
  setAnchorPoint(cc::Vec2::ZERO);
  setPosition(vec2Of((origin.x - fit.edges[0].low) * fit.scale, (origin.y - fit.edges[1].low) * fit.scale));
  setScale(static_cast<float>(fit.scale * across),
           static_cast<float>(fit.scale * (space.a * space.d - space.b * space.c) / across));
  setRotation(static_cast<float>(std::atan2(-space.b, space.a) / RADIANS));
  return {};
}

Result<> BuiltScene::fitScreen() {
  const cc::Rect visible(_director->getVisibleOrigin(), _director->getVisibleSize());
  const cc::Rect safe = _director->getSafeAreaRect();
  if (!(visible.size.width > 0 && visible.size.height > 0)) return {};
  const Retained<cc::Node> alive(this);
  const SafeArea insets{most(0, visible.getMaxY() - safe.getMaxY()), most(0, visible.getMaxX() - safe.getMaxX()),
                        most(0, safe.getMinY() - visible.getMinY()), most(0, safe.getMinX() - visible.getMinX())};
  Result<> resized = resize({visible.size.width, visible.size.height, insets});
  if (resized) setPosition(getPosition() + visible.origin);
  return resized;
}

void BuiltScene::reset() {
  const Retained<cc::Node> alive(this);
  stop();
  if (pointer_) pointer_->forget();
  for (View* view : nodes_->views) view->rest();
  startAgain();
}

void BuiltScene::setPointerEnabled(bool isEnabled) {
  if (!pointer_) return;
  pointer_->isEnabled = isEnabled;
  if (!isEnabled) pointer_->forget();
}

void BuiltScene::update(float dt) {
  const Retained<cc::Node> alive(this);
  ClipHost::update(dt);
  if (pointer_ && isRunning() && std::exchange(hasLeft_, false)) pointer_->forget();
  if (pointer_ && isRunning()) pointer_->frame();
}

void BuiltScene::onExit() {
  ClipHost::onExit();
  hasLeft_ = true;
}

void BuiltScene::setGlobalZOrder(float order) {
  ClipHost::setGlobalZOrder(order);
  nodes_->order = order;
}

}  // namespace actionline::cocos
