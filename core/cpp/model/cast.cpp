#include "cast.h"

#include <algorithm>

#include "text.h"

namespace actionline {

Object Cast::objectOf(const Actor& actor) const {
  if (actor.node) return game_ ? game_->find(*actor.node) : nullptr;
  if (actor.part) {
    const Object text = objectOf(*actor.parent);
    return text ? game_->findPart(text, actor.part->unit, actor.part->index) : nullptr;
  }
  const auto found = unnamed_.find(actor.id);
  return found == unnamed_.end() ? nullptr : found->second;
}

const std::vector<const Actor*>& Cast::childrenOf(const Actor& parent) {
  const auto [family, isNew] = children_.try_emplace(&parent);
  if (isNew) {
    parents_.push_back(&parent);
    family->second = findChildren(parent);
  }
  return family->second;
}

const Wording& Cast::wording() {
  if (!wording_) wording_ = (plainWording_ = std::make_unique<Wording>(project_)).get();
  return *wording_;
}

Text Cast::textAtStart(const Actor& actor) const {
  const Text text = actor.node && startingText ? startingText(*actor.node) : std::nullopt;
  return text ? text : readText(game_, objectOf(actor));
}

std::optional<double> Cast::numberAtStart(const Actor& actor, std::string_view name) const {
  return readNumber(game_, objectOf(actor), propertyOf(name, project_.version));
}

std::vector<const Actor*> Cast::partsOf(const Actor& parent, TextUnit unit,
                                        const std::shared_ptr<const std::u16string>& whole) {
  std::optional<std::vector<std::string>>& said = texts_[&parent][unit];
  if (!said) said.emplace();
  std::vector<Actor*>& known = parts_[{&parent, unit}];
  std::vector<const Actor*> parts;
  for (const TextRange range : wording().split(*whole, unit, parent.node)) {
    const size_t index = parts.size();
    if (index == known.size()) {
      const std::string id = parent.id + "." + std::string(TEXT_UNITS[unit]) + "[" + std::to_string(index) + "]";
      const auto made = std::make_shared<Actor>(Actor{id, nullptr, &parent});
      made_.push_back(made);
      known.push_back(made.get());
      said->emplace_back();
    }
    known[index]->part = TextPart{unit, index, range, whole};
    (*said)[index] = toUtf8(std::u16string_view(*whole).substr(range.start, range.end - range.start));
    parts.push_back(known[index]);
  }
  return parts;
}

void Cast::restParts() const {
  for (const auto& [actor, split] : texts_)
    if (const Object text = objectOf(*actor)) game_->restParts(text, split);
}

void Cast::forget() {
  children_.clear();
  parents_.clear();
  made_.clear();
  unnamed_.clear();
  byObject_.clear();
  texts_.clear();
  parts_.clear();
}

std::vector<Family> Cast::families() const {
  std::vector<Family> families;
  for (const Actor* parent : parents_) families.push_back({parent, children_.find(parent)->second});
  return families;
}

ChildObjects Cast::childObjects() const {
  ChildObjects all;
  for (const auto& [parent, children] : children_) {
    std::vector<Object> objects;
    for (const Actor* child : children) objects.push_back(objectOf(*child));
    const Object holder = objectOf(*parent);
    if (holder && !std::count(objects.begin(), objects.end(), nullptr)) all[holder] = std::move(objects);
  }
  return all;
}

std::vector<const Actor*> Cast::findChildren(const Actor& parent) {
  std::vector<const Actor*> actors;
  std::vector<Object> live;
  const Object holder = parent.part ? nullptr : objectOf(parent);
  const auto kept = keptChildren.find(holder);
  if (kept != keptChildren.end()) {
    live = kept->second;
  } else if (!holder || !game_->childrenOf(holder, live)) {
    if (parent.node)
      for (const SceneNode* child : parent.node->children) actors.push_back(&child->actor);
    return actors;
  }
  if (byObject_.empty())
    for (const SceneNode& node : project_.nodes) byObject_[game_->find(node)] = &node.actor;
  for (const Object object : live) {
    const Actor*& actor = byObject_[object];
    if (!actor) {
      const std::string id = parent.id + "[" + std::to_string(actors.size()) + "]";
      actor = made_.emplace_back(std::make_shared<const Actor>(Actor{id, nullptr, &parent})).get();
    }
    unnamed_[actor->id] = object;
    actors.push_back(actor);
  }
  return actors;
}

}  // namespace actionline
