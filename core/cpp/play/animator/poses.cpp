#include "poses.h"

#include <algorithm>

namespace actionline {
namespace {

bool isPlaying(const Poses::Row* row) {
  return row->driven || std::any_of(row->customs.begin(), row->customs.end(), isPlaying);
}

}  // namespace

Poses::Poses(const Layout& shown, Binding* game)
    : layout(shown), binding(game), properties_(std::begin(PROPERTIES), std::end(PROPERTIES)) {
  if (!binding) return;
  if (layout.screen()) binding->pin(layout);
  for (const SceneNode& node : layout.project().nodes)
    if (binding->find(node)) rowOf(node.actor);
}

Poses::Row& Poses::addRow(size_t channel) {
  Row& row = all_.emplace_back();
  row.block = cells.size();
  row.channel = channel;
  cells.resize(cells.size() + BLOCK);
  for (const int index : {FRAME, TEXT}) {
    if (channel) break;
    cells[row.cellOf(index) + REST] = static_cast<double>(strings.size());
    strings.resize(strings.size() + 2);
  }
  return row;
}

Poses::Row& Poses::rowOf(const Actor& actor, Object child) {
  Row*& row = actor.node ? byNode_[actor.node] : child ? byChild_[child] : byId_[actor.id];
  const bool isNew = !row;
  if (isNew && child && !actor.node && !spare_.empty()) {
    row = spare_.back();
    spare_.pop_back();
  } else if (isNew) {
    row = &addRow(0);
  }
  // A child's id has its place in the list, which may have changed.
  row->actor = actor.detached();
  if (!actor.node) row->parentId = actor.parent->id;
  if (!isNew) return *row;

  const Project& project = layout.project();
  row->object = actor.node && binding ? binding->find(*actor.node) : child;
  for (const Property& property : PROPERTIES)
    if (property.since <= project.version) readRest(*row, property);
  for (Row* custom : row->customs) {
    custom->actor = row->actor;
    custom->object = row->object;
    readRest(*custom, properties_[custom->channel]);
  }
  for (const std::string_view name : project.tweened) {
    const Property property = propertyOf(name, project.version);
    if (row->object && property.index == CUSTOM && binding->read(row->object, property)) customRow(*row, name);
  }
  return *row;
}

void Poses::forgetChildren(const std::set<std::string_view>& parents, const std::set<const Row*>& found) {
  for (auto at = byChild_.begin(); at != byChild_.end();) {
    Row* row = at->second;
    if (row->actor.part || found.count(row) || !parents.count(row->parentId) || isPlaying(row)) {
      ++at;
      continue;
    }
    row->object = nullptr;
    for (Row* custom : row->customs) custom->object = nullptr;
    spare_.push_back(row);
    at = byChild_.erase(at);
  }
}

Poses::Row& Poses::customRow(Row& owner, std::string_view name) {
  Row*& known = customs_[{&owner, name}];
  if (known) return *known;
  const size_t channel = channels_.try_emplace(name, properties_.size()).first->second;
  if (channel == properties_.size()) properties_.push_back({name});
  Row& row = addRow(channel);
  row.actor = owner.actor;
  row.object = owner.object;
  owner.customs.push_back(known = &row);
  readRest(row, properties_[channel]);
  return row;
}

const Property& Poses::propertyAt(size_t cell) const {
  const size_t channel = all_[cell / BLOCK].channel;
  return properties_[channel ? channel : cell % BLOCK];
}

PoseValue Poses::valueNow(const Row& row, const Property& property) const {
  return liveValue(binding, row.actor.part ? nullptr : row.object, row.actor.node, property, layout);
}

void Poses::readRest(const Row& row, const Property& property) {
  PoseValue value = valueNow(row, property);
  const size_t cell = row.cellOf(property.index);
  if (property.kind == PropertyKind::String)
    strings[static_cast<size_t>(cells[cell + REST])] = std::move(value.text);
  else
    cells[cell + REST] = bounded(value.number);
  cells[cell] = cells[cell + REST];
}

PoseValue Poses::restOf(const Actor& actor, const Property& property) {
  if (!actor.node) return restingValue(property, nullptr);
  Row& owner = rowOf(actor);
  const Row& row = property.index < CUSTOM ? owner : customRow(owner, property.name);
  return decode(property, cells[row.cellOf(property.index) + REST], strings);
}

size_t Poses::use(Row& owner, const Property& property) {
  Row& row = property.index < CUSTOM ? owner : customRow(owner, property.name);
  const size_t cell = row.cellOf(property.index);
  const uint32_t bit = bitOf(property.index);
  if (!row.used) used_.push_back(&row);
  row.used |= bit;
  // The game may have moved it since anything last looked.
  if (property.index <= Y && !(row.driven & bit) && differs(valueNow(row, property).number, cells[cell + REST]))
    readRest(row, property);
  return cell;
}

void Poses::drive(size_t cell) { all_[cell / BLOCK].driven |= bitOf(propertyAt(cell).index); }

void Poses::release() {
  hasReleased = false;
  for (Row* row : used_) row->driven = 0;
}

void Poses::readUndriven(size_t cell, double& value) {
  const Row& row = all_[cell / BLOCK];
  const Property& property = propertyAt(cell);
  if (row.driven & bitOf(property.index) || !row.object) return;
  PoseValue live = valueNow(row, property);
  if (property.kind == PropertyKind::String)
    strings[static_cast<size_t>(value = cells[cell + REST] + 1)] = std::move(live.text);
  else if (differs(live.number, value))
    value = bounded(live.number);
}

bool Poses::followGame() {
  if (!isWritten) return false;
  bool hasMoved = false;
  for (const Row* row : used_) {
    // A part of a text always rests in its laid-out place.
    if (!(row->used & (bitOf(X) | bitOf(Y))) || !row->object || row->actor.part) continue;
    for (const int axis : {X, Y}) {
      const std::optional<PoseValue> live = binding->read(row->object, PROPERTIES[axis]);
      const size_t cell = row->cellOf(axis);
      if (!live || !std::isfinite(live->number) || !differs(live->number, cells[cell])) continue;
      cells[cell + REST] = row->driven & bitOf(axis) ? cells[cell + REST] + (live->number - cells[cell]) : live->number;
      cells[cell] = live->number;
      hasMoved = true;
    }
  }
  return hasMoved;
}

void Poses::layOut(const Layout& next) {
  for (const Row& row : all_) {
    // `followGame` sees an object move, whether it is this animator that moves it or the scene that it is in.
    const size_t count = row.channel ? 1 : row.object ? 0 : 2;
    for (const Property& property : Span(&properties_[row.channel], count)) {
      const double change = next.restChange(row.actor.node, property.name, layout);
      cells[row.cellOf(property.index)] += change;
      cells[row.cellOf(property.index) + REST] += change;
    }
  }
  layout = next;
  if (binding && layout.screen()) binding->pin(layout);
  followGame();
}

Text Poses::startingText(const SceneNode& node) const {
  const auto found = byNode_.find(&node);
  if (found == byNode_.end() || !(found->second->driven & bitOf(TEXT))) return std::nullopt;
  return stringAt(strings, cells[found->second->cellOf(TEXT) + REST]);
}

void Poses::write() {
  isWritten = true;
  if (!binding) return;
  written_.clear();
  for (const Row* row : used_) {
    if (!row->driven) continue;
    const int channel = static_cast<int>(row->channel);
    const int pose = static_cast<int>(row->block) - (channel ? CUSTOM : 0);
    written_.push_back(
        {row->object, &row->actor, pose, row->driven, row->driven, channel, channel ? channel + 1 : CUSTOM});
  }
  binding->write({{written_.data(), written_.size()}, cells.data(), properties_.data(), strings});
}

/// Of the children that a Stagger has given this id, one that is playing if there is any, and else the oldest.
Poses::Row* Poses::childNamed(std::string_view id) {
  Row* found = nullptr;
  for (Row& row : all_)
    if (row.actor.id == id && (row.object || row.actor.part) && !row.channel &&
        (!found || (row.driven && !found->driven)))
      found = &row;
  return found;
}

Result<Pose> Poses::pose(std::string_view id) {
  const SceneNode* node = layout.project().findNode(id);
  const Row* row = node ? &rowOf(node->actor) : childNamed(id);
  if (!row) return layout.project().nodeNamed(id).error();
  Pose pose;
  const auto add = [&](const Row& from, const Property& property) {
    const bool isOurs = !from.object || from.driven & bitOf(property.index);
    pose.set(property,
             isOurs ? decode(property, cells[from.cellOf(property.index)], strings) : valueNow(from, property));
  };
  for (const Property& property : fieldsShown(node, layout)) {
    if (property.index < CUSTOM)
      add(*row, property);
    else
      pose.set(property, valueNow(*row, property));
  }
  if (row->used & bitOf(TEXT)) add(*row, PROPERTIES[TEXT]);
  for (const Row* custom : row->customs)
    if (custom->used) add(*custom, properties_[custom->channel]);
  return pose;
}

}  // namespace actionline
