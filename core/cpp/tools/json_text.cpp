#include "json_text.h"

#include <algorithm>

#include "../model/text.h"

namespace actionline::json_text {
namespace {

std::string enclosed(char opening, const std::vector<std::string>& items, char closing) {
  std::string json(1, opening);
  for (const std::string& item : items) {
    json += &item == items.data() ? "\n  " : ",\n  ";
    for (const char letter : item) letter == '\n' ? json += "\n  " : json += letter;
  }
  return items.empty() ? json + closing : json + '\n' + closing;
}

Members membersOf(const Pose& pose) {
  Members members;
  for (const Pose::Entry& entry : pose) members.emplace_back(entry.name, of(entry));
  return members;
}

std::string ofLayer(const LayerStatus& layer) {
  const auto& mix = layer.mix;
  const auto& waiting = layer.waiting;
  return object({
      {"name", jsonString(layer.name)},
      {"state", name(layer.state)},
      {"clip", name(layer.clip)},
      {"time", number(layer.time)},
      {"length", number(layer.length)},
      {"loop", boolean(layer.loop)},
      {"additive", boolean(layer.additive)},
      {"params", of(layer.params)},
      {"mix", !mix ? ""
                   : object({{"fromState", name(mix->fromState)},
                             {"fromClip", name(mix->fromClip)},
                             {"length", number(mix->length)},
                             {"elapsed", number(mix->elapsed)},
                             {"weight", number(mix->weight)}})},
      {"waiting",
       !waiting
           ? ""
           : object({{"state", name(waiting->state)}, {"clip", name(waiting->clip)}, {"time", number(waiting->time)}})},
  });
}

}  // namespace

std::string object(const Members& members) {
  std::vector<std::string> items;
  for (const auto& [key, value] : members)
    if (!value.empty()) items.push_back(jsonString(key) + ": " + value);
  return enclosed('{', items, '}');
}

std::string list(const std::vector<std::string>& items) { return enclosed('[', items, ']'); }

std::string number(double value) { return std::isfinite(value) ? numberText(value) : "null"; }

std::string boolean(bool value) { return value ? "true" : "false"; }

std::string name(std::string_view text) { return text.empty() ? "" : jsonString(text); }

std::string of(const Pose::Entry& entry) {
  if (entry.kind == PropertyKind::String) return entry.value.text ? jsonString(*entry.value.text) : "null";
  return entry.kind == PropertyKind::Flag ? boolean(entry.value.number != 0) : number(entry.value.number);
}

std::string of(const Pose& pose) { return object(membersOf(pose)); }

std::string of(const std::vector<CopyPose>& copies) {
  std::vector<std::string> items;
  for (const CopyPose& copy : copies) {
    Members children;
    for (const auto& [id, pose] : copy.children) children.emplace_back(id, of(pose));
    Members members = membersOf(copy.pose);
    members.insert(members.end(), {{"index", number(copy.index)},
                                   {"age", number(copy.age)},
                                   {"template", name(copy.original->id)},
                                   {"children", children.empty() ? "" : object(children)}});
    items.push_back(object(members));
  }
  return list(items);
}

std::string of(const Params& params) {
  Members members;
  for (const auto& [key, value] : params)
    members.emplace_back(key, value.isText ? jsonString(value.text) : number(value.number));
  return object(members);
}

std::string of(const std::vector<LayerStatus>& layers) {
  std::vector<std::string> items;
  for (const LayerStatus& layer : layers) items.push_back(ofLayer(layer));
  return list(items);
}

}  // namespace actionline::json_text
