#include "node_binding.h"

#include <utility>

#include "../../model/fault.h"
#include "copies_node.h"
#include "driver.h"
#include "effects.h"

namespace actionline::cocos {
namespace {

constexpr uint32_t EFFECT_FIELDS = bitOf(FLASH) | bitOf(SATURATION);

std::shared_ptr<Wording> wordingFor(const Project& project, const Targets& targets) {
  for (const auto& [id, node] : targets)
    if (const auto* view = dynamic_cast<const View*>(node); view && view->nodes()->project.get() == &project)
      return {view->nodes(), &view->nodes()->wording};
  return std::make_shared<Wording>(project);
}

/// In the file, opacity and colour reach all that is inside a node.
void cascadeFrom(cc::Node& node) {
  if (node.getChildren().empty()) return;
  for (cc::Node* child : node.getChildren()) cascadeFrom(*child);
  node.setCascadeOpacityEnabled(true);
  node.setCascadeColorEnabled(true);
}

/// A Sprite that has once had another shader stays out of batches, unless its command is told.
struct SpriteShader : cc::Sprite {
  static void set(cc::Sprite& sprite, cc::backend::Program* program) {
    sprite.setProgramState(newProgramState(program).get());
    (sprite.*(&SpriteShader::_trianglesCommand)).setSkipBatching(program != nullptr);
  }
};

}  // namespace

NodeBinding::NodeBinding(ExportPtr source, const Targets& targets)
    : needsCopyNodes(!source->templatesIn(*source->project).empty()),
      loaded(std::move(source)),
      project(loaded->project),
      wording_(wordingFor(*project, targets)) {}

NodeBinding::NodeBinding(const std::shared_ptr<SceneNodes>& nodes)
    : needsCopyNodes(false),
      loaded(nodes->loaded),
      project(nodes->project),
      nodes_(nodes),
      wording_(nodes, &nodes->wording) {}

Object NodeBinding::find(const SceneNode& node) {
  const auto found = bySource_.find(&node);
  return found == bySource_.end() ? nullptr : found->second;
}

void NodeBinding::add(const SceneNode& source, cc::Node& node, bool isKept) {
  BoundObject& object = *(bySource_[&source] = &objectFor(node, &source, isKept));
  if (object.view) return;
  if (source["kind"].text() == "text") gameNodeOf(object);
  if (source["mask"] || source["clipChildren"].boolean())
    loaded->warnings->once("the Node of " + quote(source.id) +
                           " is the game's own, so it is neither masked nor clipped");
}

BoundObject& NodeBinding::objectFor(cc::Node& node, const SceneNode* source, bool isKept) {
  BoundObject*& known = byAddress_[&node];
  if (known) return *known;
  auto* view = dynamic_cast<View*>(&node);
  known = &objects_.emplace_back(
      BoundObject{&node, !view && !node.getChildren().empty(), view ? &view->item.pose : nullptr, view, source});
  known->setters = view ? Setters::Plain : settersOf(node);
  if (isKept) known->kept = &node;
  if (!source) found_.push_back(known);
  return *known;
}

GameNode& NodeBinding::gameNodeOf(BoundObject& object) {
  if (object.game) return *object.game;
  object.game = std::make_unique<GameNode>(*object.node, object.source, *loaded);
  object.pose = &object.game->pose;
  if (object.game->label) labels_.push_back(object.game.get());
  hasLabels = !labels_.empty();
  return *object.game;
}

void NodeBinding::release() {
  labels_.clear();
  found_.clear();
  byAddress_.clear();
  for (BoundObject& object : objects_) object = {};
}

std::optional<PoseValue> NodeBinding::read(Object bound, const Property& property) {
  BoundObject& object = *static_cast<BoundObject*>(bound);
  if (!object.node) return object.pose ? object.pose->get(property) : std::nullopt;
  if (object.view) return readNode(*object.node, *object.pose, property);
  static const scene::FullPose plain;
  const bool isNodes = property.index <= BLUE;
  return isNodes ? readNode(*object.node, plain, property) : gameNodeOf(object).read(property);
}

/// A list whose rows the game makes afresh for each entrance would otherwise keep them all.
void NodeBinding::dropLeft() {
  const auto hasLeft = [this](BoundObject* object) {
    if (object->view || object->node->getReferenceCount() > 1) return false;
    labels_.erase(std::remove(labels_.begin(), labels_.end(), object->game.get()), labels_.end());
    byAddress_.erase(object->node);
    *object = {};
    return true;
  };
  found_.erase(std::remove_if(found_.begin(), found_.end(), hasLeft), found_.end());
}

bool NodeBinding::childrenOf(Object bound, std::vector<Object>& children) {
  const BoundObject& object = *static_cast<BoundObject*>(bound);
  if (!object.node) return false;
  dropLeft();
  for (cc::Node* child : childrenAsAdded(*object.node))
    if (!dynamic_cast<CopiesNode*>(child)) children.push_back(&objectFor(*child, nullptr, true));
  return true;
}

Object NodeBinding::findPart(Object bound, TextUnit unit, size_t index) {
  const BoundObject& text = *static_cast<BoundObject*>(bound);
  if (text.game) loaded->warnings->once("a Stagger over letters, words or lines moves only the texts of a built scene");
  if (!text.view) return nullptr;
  scene::FullPose& pose = text.pose->part(unit, index);
  BoundObject*& known = byAddress_[&pose];
  return known ? known : (known = &objects_.emplace_back(BoundObject{nullptr, false, &pose}));
}

void NodeBinding::restParts(Object bound, const SplitText& split) {
  if (const BoundObject* text = static_cast<BoundObject*>(bound); text && text->view && !isMuted)
    text->pose->restParts(split);
}

void NodeBinding::write(const PoseBuffer& poses) {
  if (isMuted) return;
  const auto fieldsToWrite = writesAll ? &PoseRow::driven : &PoseRow::changed;
  for (const PoseRow& row : poses.rows) {
    const uint32_t fields = row.*fieldsToWrite;
    if (!fields || !row.object) continue;
    BoundObject& object = *static_cast<BoundObject*>(row.object);
    cc::Node* const node = object.node;
    if (!node || object.needsCascade) {
      writeRest(object, poses, row, fields);
      continue;
    }
    NodeFields::write(*node, object.setters, poses.cells + row.pose, fields);
    if (fields & ~COMMON_FIELDS) writeRest(object, poses, row, fields & ~COMMON_FIELDS);
  }
  if (hasLabels) speak();
}

void NodeBinding::writeRest(BoundObject& object, const PoseBuffer& poses, const PoseRow& row, uint32_t fields) {
  if (object.needsCascade && fields & (bitOf(OPACITY) | bitOf(RED) | bitOf(GREEN) | bitOf(BLUE))) {
    cascadeFrom(*object.node);
    object.needsCascade = false;
  }
  for (const Property& property : poses.properties(row))
    if (fields & bitOf(property.index)) writeField(object, property, poses.value(row, property));
  if (!object.game) return;
  if (object.game->label && fields & (bitOf(TEXT) | bitOf(CUSTOM))) object.game->speak(*wording_);
  if (!(fields & EFFECT_FIELDS)) return;
  scene::ColourEffect inherited;
  for (const cc::Node* above = object.node->getParent(); above; above = above->getParent())
    if (const auto found = byAddress_.find(above); found != byAddress_.end() && found->second->game)
      inherited = found->second->game->effect() * inherited;
  shade(*object.node, inherited);
}

void NodeBinding::writeField(BoundObject& object, const Property& property, const PoseValue& value) {
  if (object.view)
    writeNode(*object.node, *object.pose, property, value);
  else if (object.node)
    gameNodeOf(object).write(property, value);
  else if (object.pose)
    object.pose->set(property, value);
}

/// A Sprite has the effect's shader only while it is flashed or greyed, so that it batches again afterwards.
void NodeBinding::shade(cc::Node& node, const scene::ColourEffect& inherited) {
  const auto found = byAddress_.find(&node);
  const scene::ColourEffect effect =
      found != byAddress_.end() && found->second->game ? inherited * found->second->game->effect() : inherited;
  for (cc::Node* child : node.getChildren()) shade(*child, effect);
  auto* sprite = dynamic_cast<cc::Sprite*>(&node);
  cc::backend::Program* const program = loaded->painter->effectProgram();
  cc::backend::Program* const current = node.getProgramState() ? node.getProgramState()->getProgram() : nullptr;
  const bool isPlain = current && current->getProgramType() == cc::backend::ProgramType::POSITION_TEXTURE_COLOR;
  if (!program || !current) return;
  if (!sprite || (!isPlain && current != program)) {
    if (!effect.isNeutral())
      loaded->warnings->once("of the game's own Nodes, only Sprites with the engine's shader show a flash or a grey");
    return;
  }
  if (effect.isNeutral() != isPlain) SpriteShader::set(*sprite, isPlain ? program : nullptr);
  if (!effect.isNeutral()) setEffectUniforms(*sprite->getProgramState(), flashColourOf(effect), &effect);
}

void NodeBinding::speak() {
  if (labels_.empty() || std::exchange(revision_, wording_->revision()) == wording_->revision()) return;
  for (GameNode* label : labels_) label->speak(*wording_);
}

void NodeBinding::pin(const Layout& layout) {
  for (BoundObject& object : objects_) {
    if (!object.source || !(*object.source)["pin"]) continue;
    const Shift shift = layout.shiftOf(object.source);
    const Shift given = std::exchange(shifts_[&object], shift);
    for (size_t index = 0; index < shift.size(); index++) {
      if (shift[index] == given[index]) continue;
      const Property property = propertyOf(PINNED_FIELDS[index]);
      const Json& own = (*object.source)[property.name];
      if (index >= 2 && object.view && shift[index] == 0 && !own) {
        object.pose->setNumber(property.name, std::nullopt);
        continue;
      }
      std::optional<PoseValue> value = read(&object, property);
      if (!value && own) value = {own.number()};
      // A node that names no size has that of its art, but a text's follows its letters.
      if (!value && object.view && object.view->item.look.kind != scene::NodeKind::Text) {
        const cc::Size size = object.view->box().size;
        if (const double side = index == 2 ? size.width : size.height; side != 0) value = {side};
      }
      if (value) writeField(object, property, {value->number + shift[index] - given[index]});
    }
  }
}

void NodeBinding::addCopies(CopySource source) {
  if (nodes_ && !loaded->templatesIn(*project).empty()) nodes_->copySources.push_back(std::move(source));
}

void NodeBinding::showCopies(const CopySource& source, CopyNodes& made) {
  if (!needsCopyNodes) return;
  for (const CopyBatch* batch : source().value_or(CopyBatches())) {
    if (batch->outer || batch->offsets.empty()) continue;
    const auto* emitter = batch->node->node ? static_cast<const BoundObject*>(find(*batch->node->node)) : nullptr;
    if (!batch->node->node) loaded->warnings->once("a child that is not in the file shows no particles");
    if (!loaded->options.loadsArt)
      return loaded->warnings->once("particles are not drawn, since the export was loaded without its art");
    if (!emitter || !emitter->node || (batch->isWorld && !emitter->node->getParent())) continue;
    if (made.emplace(batch->node->id, batch->actors[0], batch->isWorld).second)
      CopiesNode::attach(*emitter->node, *batch, source, loaded, wording_);
  }
}

}  // namespace actionline::cocos
