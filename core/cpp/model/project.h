#pragma once

#include <deque>

#include "animator_inputs.h"
#include "json.h"
#include "machine.h"
#include "properties.h"
#include "suggest.h"
#include "text_parts.h"

namespace actionline {

class ClipCache;
struct SceneNode;

/// Something that actions run on: a node of the file, or a child of a game's object or a part of a text that a Stagger
/// found.
struct Actor {
  /// Such a child's is `list[2]`, and a part's `title.letters[2]`.
  std::string id;
  const SceneNode* node = nullptr;
  const Actor* parent = nullptr;
  /// Of a letter, a word or a line, whose parent is the text.
  std::optional<TextPart> part{};

  /// A copy that may outlive the compiled clip which made it. Only a node stays its parent.
  Actor detached() const { return {id, node, parent && parent->node ? parent : nullptr, part}; }
};

struct SceneNode {
  std::string_view id;
  /// Its place in `Project::nodes`.
  size_t index = 0;
  const SceneNode* parent = nullptr;
  std::vector<const SceneNode*> children;
  /// All that the file says of it, checked.
  const Json* fields = &MISSING_JSON;
  Actor actor;

  /// A field by its name in the format: `node["fontSize"].number(32)`.
  const Json& operator[](std::string_view field) const { return (*fields)[field]; }
};

/// A property's value before any action: the node's, else the default. `node` may be null.
PoseValue restingValue(const Property& property, const SceneNode* node);

/// One `runAction`.
struct Track {
  const SceneNode* target;
  const Json* action;
};

struct Marker {
  std::string_view name;
  double time;
};

struct Clip {
  std::string_view name;
  bool loop = false;
  Params params;
  std::vector<Marker> markers;
  std::vector<Track> tracks;
};

struct Stage {
  double width = 960;
  double height = 640;
};

/// A loaded file. It never changes, so any number of plays may share it, on any threads.
struct Project {
  int version = FORMAT_VERSION;
  Stage stage;
  /// Every node, each before its children.
  std::deque<SceneNode> nodes;
  /// Those with no parent.
  std::vector<const SceneNode*> roots;
  std::vector<Clip> clips;
  std::vector<Machine> machines;

  /// A field of the file by its name in the format, checked: `project["assets"]`.
  const Json& operator[](std::string_view field) const { return (*document->root)[field]; }

  /// Null if there is none.
  const SceneNode* findNode(std::string_view id) const;
  const Clip* findClip(std::string_view name) const;
  /// With an error that suggests what was meant.
  Result<const SceneNode*> nodeNamed(std::string_view id) const;
  Result<const Clip*> clipNamed(std::string_view name) const;

  /// The properties that its Tweens drive.
  Names tweened;
  AnimatorInputs inputs;

  std::shared_ptr<const JsonDocument> document;
  std::map<std::string_view, size_t> nodesById;
  std::map<std::string_view, size_t> clipsByName;
  /// The compiled forms of its clips, which plays share.
  std::shared_ptr<ClipCache> cache;
};

using ProjectPtr = std::shared_ptr<const Project>;

}  // namespace actionline
