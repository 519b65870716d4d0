#include "samples.h"

#include <algorithm>

#include "../model/language.h"
#include "../model/text.h"
#include "json_text.h"

namespace actionline::sample {
namespace {

constexpr size_t MOST_POSES = 500'000;

void addParts(Sample& sample, const std::string& id, const PlainObject& text) {
  for (const TextUnit unit : {LINES, WORDS, LETTERS})
    for (size_t index = 0; index < text.partCounts[unit]; index++)
      sample.poses.emplace_back(id + "." + std::string(TEXT_UNITS[unit]) + "[" + std::to_string(index) + "]",
                                text.parts[unit][index]->pose);
}

/// `room` is for how many more poses.
Result<> addCopies(Sample& sample, Source& source, const NameSet& wanted, size_t& room) {
  const Result<CopyBatches> batches = source.copyBatches();
  if (!batches) return batches;
  NameSet nodes;
  for (const CopyBatch* batch : batches.value()) {
    if (batch->offsets.empty() || !wanted.has(batch->node->id)) continue;
    const size_t poses = batch->offsets.size() * batch->actors.size();
    if (poses > room)
      return refusal("the copies at these times are past the limit of " + std::to_string(MOST_POSES) + " poses");
    room -= poses;
    nodes.add(batch->node->id);
  }
  for (const std::string_view id : nodes.list()) sample.copies.emplace_back(id, copiesOn(batches.value(), id));
  return {};
}

Result<> addPoses(Sample& sample, const Project& project, Source& source, const std::vector<std::string>& ids) {
  std::map<size_t, std::string> said;
  for (const std::string& id : ids) {
    const Result<Pose> pose = source.pose(id);
    if (!pose) return pose;
    sample.poses.emplace_back(id, pose.value());
    const SceneNode* node = project.findNode(id);
    if (!node || (*node)["kind"].text() != "text") continue;
    if (source.texts.objects.count(id)) addParts(sample, id, source.texts.objects[id]);
    const std::string text = source.text(id).value();
    if (text != pose.value().text("text").value_or(std::string((*node)["text"].text()))) said[node->index] = text;
  }
  for (const auto& [index, text] : said) sample.texts.emplace_back(project.nodes[index].id, text);
  if (source.animator) sample.layers = source.animator->layers();
  return {};
}

std::string shortNumber(double value) { return numberText(parseDecimal(formatNumber(value, 6, ""))); }

std::string layerText(const LayerStatus& layer) {
  std::string text = "  layer " + std::string(layer.name) + ": ";
  if (!layer.state.empty()) text += "state " + std::string(layer.state) + ", ";
  text += layer.clip.empty() ? "no clip" : "clip " + std::string(layer.clip) + " at " + shortNumber(layer.time) + " s";
  if (const auto& mix = layer.mix) {
    text += ", " + shortNumber(mix->elapsed) + " s into a mix of " + shortNumber(mix->length) + " s from ";
    text += !mix->fromState.empty() ? mix->fromState : !mix->fromClip.empty() ? mix->fromClip : "rest";
  }
  return text;
}

/// The position, and whatever else differs from the default.
std::string poseText(const Pose& pose) {
  std::string text;
  for (const Pose::Entry& entry : pose) {
    const Property property = propertyOf(entry.name);
    const bool isDefault = property.index < TEXT && entry.value.number == property.rest && !entry.value.text;
    if (isDefault && property.index > Y) continue;
    const bool isNumber = entry.kind == PropertyKind::Number || entry.kind == PropertyKind::Level;
    text += " " + entry.name + "=" + (isNumber ? shortNumber(entry.value.number) : json_text::of(entry));
  }
  return text;
}

}  // namespace

Result<std::vector<Sample>> samplesOf(const Project& project, Source& source, const std::vector<double>& times,
                                      std::vector<std::string> given) {
  NameSet distinct;
  for (const std::string& id : given) distinct.add(id);
  if (given.empty())
    for (const SceneNode& node : project.nodes) distinct.add(node.id);
  const std::vector<std::string> ids(distinct.list().begin(), distinct.list().end());
  if (ids.size() * times.size() > MOST_POSES) {
    return refusal(std::to_string(ids.size()) + " nodes at " + std::to_string(times.size()) +
                   " times are past the limit of " + std::to_string(MOST_POSES) + " poses");
  }
  std::vector<Sample> samples(times.size());
  std::multimap<double, Sample*> inTimeOrder;
  for (size_t index = 0; index < times.size(); index++)
    inTimeOrder.emplace(samples[index].time = times[index], &samples[index]);
  size_t room = MOST_POSES - ids.size() * times.size();
  for (const auto& [time, sample] : inTimeOrder) {
    Result<> taken = source.reach(time);
    if (taken) taken = addCopies(*sample, source, distinct, room);
    if (taken) taken = addPoses(*sample, project, source, ids);
    if (!taken) return taken.error();
  }
  if (const Result<> finished = source.finish(); !finished) return finished.error();
  return samples;
}

std::string asJson(const std::vector<Sample>& samples) {
  std::vector<std::string> items;
  for (const Sample& sample : samples) {
    json_text::Members poses;
    json_text::Members copies;
    json_text::Members texts;
    for (const auto& [id, list] : sample.copies) copies.emplace_back(id, json_text::of(list));
    for (const auto& [id, pose] : sample.poses) poses.emplace_back(id, json_text::of(pose));
    for (const auto& [id, text] : sample.texts) texts.emplace_back(id, jsonString(text));
    items.push_back(json_text::object({{"time", json_text::number(sample.time)},
                                       {"layers", sample.layers ? json_text::of(*sample.layers) : ""},
                                       {"poses", json_text::object(poses)},
                                       {"copies", copies.empty() ? "" : json_text::object(copies)},
                                       {"texts", texts.empty() ? "" : json_text::object(texts)}}));
  }
  return json_text::list(items) + "\n";
}

std::string asLines(const std::vector<Sample>& samples) {
  std::string lines;
  for (const Sample& sample : samples) {
    lines += "at " + numberText(sample.time) + " s\n";
    for (const LayerStatus& layer : sample.layers.value_or(std::vector<LayerStatus>()))
      lines += printable(layerText(layer)) + "\n";
    const std::map<std::string, std::string> texts(sample.texts.begin(), sample.texts.end());
    for (const auto& [id, pose] : sample.poses) {
      const auto said = texts.find(id);
      lines += printable("  " + id + ":" + poseText(pose) +
                         (said == texts.end() ? "" : " says " + jsonString(said->second))) +
               "\n";
    }
    for (const auto& [id, list] : sample.copies) {
      for (const CopyPose& copy : list) {
        const std::string title =
            "  " + id + ", copy " + numberText(copy.index) + " of " + std::string(copy.original->id);
        lines += printable(title + ":" + poseText(copy.pose) + " age=" + shortNumber(copy.age)) + "\n";
      }
    }
  }
  return lines;
}

std::string printable(std::string_view line) {
  std::u16string units = toUtf16(line);
  std::replace_if(
      units.begin(), units.end(), [](char16_t unit) { return unit < 0x20 || (unit >= 0x7f && unit < 0xa0); },
      u'\ufffd');
  return toUtf8(units);
}

}  // namespace actionline::sample
