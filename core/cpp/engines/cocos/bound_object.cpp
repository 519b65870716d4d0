#include "bound_object.h"

#include "../../model/fault.h"
#include "driver.h"

namespace actionline::cocos {
namespace {

/// SpriteFrameCache logs each name that it lacks, but only in a debug build.
cc::SpriteFrame* cachedFrame(const std::string& name) {
  cc::SpriteFrameCache& cache = *cc::SpriteFrameCache::getInstance();
  cc::SpriteFrame* frame = cache.getSpriteFrameByName(name);
  return frame ? frame : cache.getSpriteFrameByName(name + ".png");
}

}  // namespace

GameNode::GameNode(cc::Node& node, const SceneNode* source, LoadedExport& loaded)
    : pose(source),
      label(dynamic_cast<cc::LabelProtocol*>(&node)),
      node_(node),
      source_(source),
      loaded_(loaded),
      sprite_(dynamic_cast<cc::Sprite*>(&node)),
      ownFrameName_(pose.frame) {
  pose[FLASH] = 0;
  pose[SATURATION] = 1;
  if (!label) return;
  said_ = label->getString();
  // The file's text counts only where it has more to say than the Label's own.
  const std::string_view typed = source ? (*source)["text"].text() : std::string_view();
  const bool isFilled = typed.find('{') != typed.npos;
  const bool isTranslated = !typed.empty() && (*loaded.project)["translations"].size();
  if (!isFilled && !isTranslated) pose.text = said_;
}

std::optional<PoseValue> GameNode::read(const Property& property) const {
  if (sprite_ && property.index == FLIP_X) return PoseValue{sprite_->isFlippedX() ? 1.0 : 0.0};
  if (sprite_ && property.index == FLIP_Y) return PoseValue{sprite_->isFlippedY() ? 1.0 : 0.0};
  if (property.name == "width" || property.name == "height") {
    const double side = property.name == "width" ? node_.getContentSize().width : node_.getContentSize().height;
    if (side != 0) return PoseValue{side};
  }
  return readNode(node_, pose, property);
}

void GameNode::write(const Property& property, const PoseValue& value) {
  const bool isNewFrame = property.index == FRAME && value.text != pose.frame;
  writeNode(node_, pose, property, value);
  if (isNewFrame) showFrame();
  if (property.index >= CUSTOM) showNumber(property.name, value.number);
  if (property.index == TEXT && !label) cannotShow("a text", "Label");
  if (property.index != FLIP_X && property.index != FLIP_Y) return;
  if (sprite_)
    property.index == FLIP_X ? sprite_->setFlippedX(value.number != 0) : sprite_->setFlippedY(value.number != 0);
  else if (value.number != 0)
    cannotShow("a flip", "Sprite");
}

void GameNode::showFrame() {
  if (!sprite_) return cannotShow("a frame", "Sprite");
  if (!ownFrame_) {
    ownFrame_ = sprite_->getSpriteFrame();
    ownSize_ = sprite_->getContentSize();
  }
  const bool isOwn = !pose.frame || (pose.frame == ownFrameName_ && !ownSize_.equals(cc::Size::ZERO));
  cc::SpriteFrame* frame = isOwn ? ownFrame_.get() : cachedFrame(*pose.frame);
  const bool isExported = !frame && (frame = loaded_.spriteFrame(*pose.frame));
  if (!frame)
    return loaded_.warnings->once("neither SpriteFrameCache nor the export has the frame " + quote(*pose.frame));
  const cc::Vec2 anchor = sprite_->getAnchorPoint();
  sprite_->setSpriteFrame(frame);
  sprite_->setAnchorPoint(anchor);
  if (isOwn) sprite_->setContentSize(ownSize_);
  if (!isExported) return;
  const scene::Picture& picture = loaded_.pictures.frames.find(*pose.frame)->second;
  sprite_->setContentSize({static_cast<float>(picture.width), static_cast<float>(picture.height)});
}

void GameNode::showNumber(std::string_view name, double value) {
  const auto number = static_cast<float>(within(value, -1e30, 1e30));
  if (name == "width" || name == "height") {
    auto* text = dynamic_cast<cc::Label*>(&node_);
    cc::Size size = text ? text->getDimensions() : node_.getContentSize();
    (name == "width" ? size.width : size.height) = std::max(0.0f, number);
    text ? text->setDimensions(size.width, size.height) : node_.setContentSize(size);
  }
  if (auto* bar = source_ && name == (*source_)["fillBy"].text() ? dynamic_cast<cc::ProgressTimer*>(&node_) : nullptr)
    bar->setPercentage(100 * number);
  if (auto* delegate = dynamic_cast<cc::ActionTweenDelegate*>(&node_))
    delegate->updateTweenAction(number, std::string(name));
}

void GameNode::speak(const Wording& wording) {
  std::string text = wording.textOf(source_, pose.text, [this](std::string_view name) {
    const Property property = propertyOf(name, loaded_.project->version);
    const std::optional<PoseValue> value = property.kind == PropertyKind::String ? std::nullopt : read(property);
    return value ? std::optional(value->number) : std::nullopt;
  });
  if (text != said_) label->setString(said_ = std::move(text));
}

scene::ColourEffect GameNode::effect() const {
  return scene::ColourEffect::of(pose[FLASH], pose[SATURATION],
                                 scene::colourOf(source_ ? (*source_)["flashColor"].text("#ffffff") : "#ffffff"));
}

void GameNode::cannotShow(std::string_view what, std::string_view needed) const {
  loaded_.warnings->once((source_ ? "the Node of " + quote(source_->id) : "a Stagger's child") + " cannot show " +
                         std::string(what) + ", since it is no " + std::string(needed));
}

}  // namespace actionline::cocos
