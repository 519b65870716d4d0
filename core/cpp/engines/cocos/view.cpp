#include "view.h"

#include "driver.h"

namespace actionline::cocos {

Container::Container(std::shared_ptr<SceneNodes> nodes) : nodes_(std::move(nodes)) {
  setCascadeColorEnabled(true);
  setCascadeOpacityEnabled(true);
}

void Container::sortAllChildren() {
  if (!_reorderChildDirty) return;
  cc::Node::sortAllChildren();
  const auto placeOf = [](const cc::Node* child) {
    const auto* view = dynamic_cast<const View*>(child);
    return view ? std::pair(view->order(), view->item.look.node.index)
                : std::pair(static_cast<double>(child->getLocalZOrder()), SIZE_MAX);
  };
  std::stable_sort(_children.begin(), _children.end(),
                   [&](const cc::Node* one, const cc::Node* other) { return placeOf(one) < placeOf(other); });
}

void Container::visit(cc::Renderer* renderer, const cc::Mat4& parentTransform, uint32_t parentFlags) {
  const SceneNodes::Visit visiting(*nodes_);
  cc::Node::visit(renderer, parentTransform, parentFlags);
}

View::View(std::shared_ptr<SceneNodes> nodes, size_t index)
    : Container(std::move(nodes)), item(*nodes_->tree.all[index]), index_(index) {
  nodes_->views[index] = this;
  setName(std::string(item.look.node.id));
  rest();
}

View::~View() { nodes_->views[index_] = nullptr; }

void View::rest() {
  const scene::FullPose resting(&item.look.node);
  item.pose.text.reset();
  item.pose.numbers.clear();
  item.pose.partCounts = {};
  for (const Property& property : PROPERTIES)
    if (const std::optional<PoseValue> value = resting.get(property)) writeNode(*this, item.pose, property, *value);
}

void View::setNumber(std::string_view field, double value) {
  const Property property = propertyOf(field, nodes_->project->version);
  if (property.kind != PropertyKind::String && std::isfinite(value))
    writeNode(*this, item.pose, property, {property.clamped(value)});
}

std::optional<double> View::number(std::string_view field) const {
  const Property property = propertyOf(field, nodes_->project->version);
  if (property.index == CUSTOM) return item.look.drivenValue(item.pose, field);
  return property.kind == PropertyKind::String ? std::nullopt
                                               : std::optional(readNode(*this, item.pose, property)->number);
}

void View::setFrame(Text frame) { item.pose.frame = std::move(frame); }
void View::setText(std::string text) { item.pose.text = std::move(text); }
std::string View::text() const { return scene::textOf(item.look, item.pose, nodes_->wording); }

cc::Rect View::box() const {
  scene::measure(item, nodes_->context);
  const scene::Matrix square = scene::squareOf(item);
  return {static_cast<float>(square.e), static_cast<float>(square.f), static_cast<float>(square.a),
          static_cast<float>(square.d)};
}

cc::Rect View::getBoundingBox() const { return cc::RectApplyTransform(box(), getNodeToParentTransform()); }

double View::order() const {
  return zOrderOf(item.pose[DRAW_ORDER]) == getLocalZOrder() ? item.pose[DRAW_ORDER] : getLocalZOrder();
}

void View::updatePose() {
  for (int index = X; index <= VISIBLE; index++) item.pose[index] = readNumber(*this, item.pose, index);
  item.pose[DRAW_ORDER] = order();
  if (!getParent()) item.pose[VISIBLE] = 0;
}

void View::visit(cc::Renderer* renderer, const cc::Mat4& parentTransform, uint32_t parentFlags) {
  const SceneNodes::Visit visiting(*nodes_);
  const Painter::Canvas outer{*renderer, nodes_->order, parentTransform};
  // Copies in the world are its siblings, and outlast its hiding.
  const bool mayEmit = nodes_->hasCopies() && isVisitableByVisitingCamera();
  if (mayEmit) nodes_->paintCopies(outer, item.look.node, true, true, getParent());
  if (_visible) visitShown(outer, parentFlags);
  if (mayEmit) nodes_->paintCopies(outer, item.look.node, true, false, getParent());
}

void View::visitShown(const Painter::Canvas& outer, uint32_t parentFlags) {
  Painter& painter = *nodes_->loaded->painter;
  const scene::Look& look = item.look;
  const scene::ColourEffect inherited = painter.effect;
  painter.effect = inherited * scene::ColourEffect::of(item.pose[FLASH], item.pose[SATURATION], look.flashColour);
  if (!(item.mask || look.clipsChildren || nodes_->hasCopies()) || !_displayedOpacity ||
      !isVisitableByVisitingCamera()) {
    cc::Node::visit(&outer.renderer, outer.modelView, parentFlags);
    painter.effect = inherited;
    return;
  }
  const Painter::Canvas own{outer.renderer, outer.order, outer.modelView * getNodeToParentTransform()};
  const auto content = [&] {
    nodes_->paintCopies(own, look.node, false, true, this);
    cc::Node::visit(&outer.renderer, outer.modelView, parentFlags);
    nodes_->paintCopies(own, look.node, false, false, this);
  };
  const auto clipped = [&] {
    if (!look.clipsChildren) return content();
    scene::measure(item, nodes_->context);
    painter.clip(own, scene::squareOf(item), content);
  };
  if (item.mask) {
    nodes_->arrange();
    scene::DrawList list;
    list.addMaskOf(item);
    // The mask lies where it does in the file's tree, counted from this node, wherever the game has put that.
    const scene::Matrix fromStage = item.matrix.inverse().value_or(scene::Matrix());
    for (scene::Draw& draw : list.draws) draw.matrix = fromStage * draw.matrix;
    painter.mask(own, {list.draws.data(), list.draws.size()}, 0, list.draws.size(), look.isMaskInverted,
                 item.sharedBlend, clipped);
  } else {
    clipped();
  }
  painter.effect = inherited;
}

void View::draw(cc::Renderer* renderer, const cc::Mat4& transform, uint32_t) {
  if (!_displayedOpacity || item.isTemplate) return;
  if (item.showsPose) updatePose();
  scene::measure(item, nodes_->context);
  nodes_->loaded->painter->paint({*renderer, nodes_->order, transform}, scene::partsOf(item), shownTintOf(this),
                                 item.look.blend);
}

}  // namespace actionline::cocos
