#include "piece.h"

#include "../format/load.h"
#include "../model/runs.h"
#include "../model/text.h"

namespace actionline::scene {
namespace {

void addItem(std::string& list, const std::string& item) { list += (list.empty() ? "" : ",") + item; }

/// An object's text, with some of its fields replaced.
std::string withFields(const Json& object, const std::map<std::string_view, std::string>& changes) {
  std::string fields;
  for (const Json& field : object) {
    const auto change = changes.find(field.key());
    addItem(fields, jsonString(field.key()) + ":" + (change == changes.end() ? field.stringify() : change->second));
  }
  return "{" + fields + "}";
}

struct TrackReach {
  /// It acts on the piece, or on a node inside it.
  bool isOwn = false;
  /// The clips that it plays.
  Names clips;
};

TrackReach reachOf(const Project& project, const Track& track, const SceneNode& piece) {
  TrackReach reach;
  eachRun(project, track, [&](const Json& action, const SceneNode& node) {
    for (const SceneNode* each = &node; each; each = each->parent) reach.isOwn = reach.isOwn || each == &piece;
    if (action["type"].text() == "Clip") reach.clips.push_back(action["clip"].text());
  });
  return reach;
}

}  // namespace

Result<ProjectPtr> excerptOf(const Project& project, const SceneNode& piece) {
  std::map<const Track*, TrackReach> reaches;
  std::set<const Clip*> own;
  for (const Clip& clip : project.clips)
    for (const Track& track : clip.tracks)
      if ((reaches[&track] = reachOf(project, track, piece)).isOwn) own.insert(&clip);

  // A state lasts as long as its clip, and so does a Clip action, so those keep all their tracks.
  std::set<const Clip*> whole;
  std::string machines;
  for (size_t index = 0; index < project.machines.size(); index++) {
    bool isOwn = false;
    for (const State& state : project.machines[index].states) isOwn = isOwn || own.count(state.clip);
    if (!isOwn) continue;
    for (const State& state : project.machines[index].states) whole.insert(state.clip);
    addItem(machines, project["machines"].at(index).stringify());
  }
  for (const Clip& clip : project.clips)
    for (const Track& track : clip.tracks)
      if (whole.count(&clip) || reaches[&track].isOwn)
        for (const std::string_view name : reaches[&track].clips) whole.insert(project.findClip(name));

  // Its own come first, so that one of them plays when none is named.
  std::string clips;
  for (const bool isOwn : {true, false}) {
    for (size_t index = 0; index < project.clips.size(); index++) {
      const Clip& clip = project.clips[index];
      if (own.count(&clip) != isOwn || (!isOwn && !whole.count(&clip))) continue;
      const Json& source = project["clips"].at(index);
      std::string tracks;
      for (size_t at = 0; at < clip.tracks.size(); at++)
        if (whole.count(&clip) || reaches[&clip.tracks[at]].isOwn) addItem(tracks, source["tracks"].at(at).stringify());
      addItem(clips, withFields(source, {{"tracks", "[" + tracks + "]"}}));
    }
  }

  // The whole file has the art. An excerpt needs only its names and its pivots.
  std::string assets;
  for (const Json& asset : project["assets"]) {
    const std::string_view uri = asset["uri"].text();
    addItem(assets, withFields(asset, {{"uri", jsonString(uri.substr(0, 5) == "data:"
                                                              ? std::string(uri.substr(0, uri.find(','))) + ","
                                                              : uri)}}));
  }
  return loadProject(withFields(*project.document->root, {{"clips", "[" + clips + "]"},
                                                          {"machines", "[" + machines + "]"},
                                                          {"assets", "[" + assets + "]"},
                                                          {"editor", "{}"}}));
}

}  // namespace actionline::scene
