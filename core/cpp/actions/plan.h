#pragma once

#include <set>

#include "../math/ease.h"
#include "../model/cast.h"
#include "../model/fault.h"
#include "../model/layout.h"
#include "motion.h"

namespace actionline {

struct CopyNote;
struct Definition;
class Emission;
class Resolved;
class Sampler;

/// What a CallFunc or a Sound tells the game.
struct Signal {
  std::string_view event;
  const Json* data = &MISSING_JSON;
  std::optional<std::string_view> asset{};
  double volume = 1;
};

/// An action with its numbers resolved and its times worked out, in seconds after every Speed.
struct Plan {
  const Json* action = nullptr;
  const Actor* actor = nullptr;
  /// From the start of its parent's lap. Endless if it never starts.
  double start = 0;
  double length = 0;
  std::optional<EaseCurve> ease;
  bool isDisabled = false;
  bool isContainer = false;
  std::vector<Plan> parts;
  /// Inside an Emit, what does not play: the branch that an If does not take, or the children past a Stagger's `count`.
  std::vector<Plan> skipped;
  /// The parts run one after another, rather than together.
  bool isSeries = false;
  /// The length of one lap of the parts.
  double period = 0;
  double laps = 1;
  bool isReversed = false;
  std::vector<Motion> motions;
  /// An index into the clip's signals, or -1.
  int signal = -1;
  /// An Emit's.
  std::shared_ptr<const Emission> emission;
  /// Inside an Emit.
  std::shared_ptr<CopyNote> note;
};

/// A track's random numbers. They depend on its node, so that editing one node's tracks does not roll the others.
struct Draws {
  /// The hash of the node's id.
  uint32_t target = 0;
  /// How many of the clip's earlier tracks are on that node.
  uint32_t nth = 0;
  /// How many it has drawn so far.
  int count = 0;
  /// Inside an Emit, the draws are the copy's.
  Sampler* copy = nullptr;
};

/// What a SetText or a Tween leaves.
struct Written {
  const Actor* actor;
  std::string_view property;
  PoseValue value;
};

/// What decides the parts of a text.
struct TrackSoFar {
  /// Those of the clip that the game plays.
  const Params* params;
  std::vector<Written> written{};
};

/// One run of a Stagger's child: its node's place among the children, and how many of them take part. A clip that a
/// Stagger plays has to play by itself too, as the only item.
struct StaggerItem {
  double index = 0;
  double count = 1;
  /// It stands for its index and those of the Staggers around it, for linked ranges.
  std::optional<uint32_t> key{};
  /// It is a copy of an Emit, and not a Stagger's.
  bool isCopy = false;
};

/// An action that reads parameters or draws random numbers, with what it takes to work it out for another play.
struct Variable {
  const Json* action;
  const Actor* actor;
  /// As they stood before it.
  Draws draws;
  double speed;
  StaggerItem item;
  /// The variable of the Clip action whose parameters it reads, or -1.
  int clip;
  int signal;
  /// What another play must agree on to share the compiled clip.
  std::vector<ParamValue> structure;
  /// That of its first motion.
  size_t firstSlot;
  /// For a Clip action: the nodes that its tracks run on.
  std::vector<const SceneNode*> played{};
};

/// What is the same for every action of a clip.
struct World {
  World(const Layout& shown, Cast& actors, Faults& found, uint32_t hashedSeed)
      : project(shown.project()), layout(shown), cast(actors), faults(found), seed(hashedSeed) {}

  const Project& project;
  const Layout layout;
  Cast& cast;
  Faults& faults;
  uint32_t seed;
  Strings strings;
  std::vector<Signal> signals;
  std::vector<Variable> variables;
  /// How many motions the variables have.
  size_t motionSlots = 0;
  /// The parameters that each Clip action passes, by its variable.
  std::map<int, Params> passed;
  /// The parameters and random numbers that the current action has used.
  std::vector<ParamValue> used;
  /// How many actions Clip and Stagger have added.
  size_t expanded = 0;
  size_t depth = 0;
  /// These actions do not play, so a number that breaks its field's rules gives way to one that keeps them.
  bool isSkipped = false;
  /// Some number so far has come from a pin or an edge of the screen.
  bool usesScreen = false;
  /// Some node's tracks have to do with another node.
  bool isLinked = false;
  /// How many endless actions have been skipped.
  size_t endlessSkipped = 0;
};

/// A Clip, a Stagger or an Emit that is being expanded.
struct Expansion {
  const Json* action;
  std::shared_ptr<const Expansion> outer;
};

/// A Clip action's `targets`, and the actor that it runs on.
struct Casting {
  const Json& targets;
  const Actor* actor;
  std::shared_ptr<const Casting> outer;
};

/// What an action inherits from those around it.
struct Scope {
  World* world;
  Draws* draws;
  const Params* params;
  double speed = 1;
  StaggerItem item{};
  std::shared_ptr<const Expansion> expansion{};
  TrackSoFar* track = nullptr;
  /// The track's node.
  const Actor* owner = nullptr;
  const Actor* actor = nullptr;
  /// The innermost Clip action: its variable, and inside an Emit its note.
  int clip = -1;
  const CopyNote* clipNote = nullptr;
  std::shared_ptr<const Casting> casting{};
  /// The innermost clip, whose tracks may open with a SetText. Null while a file is checked.
  const Clip* source = nullptr;
  /// Inside an Emit: its template, and the actor in whose space the copy lies, for the screen's edges.
  const Actor* copied = nullptr;
  const Actor* copyParent = nullptr;

  /// The actor that a node id means here, which a Clip's `targets` can change.
  const Actor* find(std::string_view id) const;
};

uint32_t hashSeed(double seed);

/// Plans an action apart from its children. Afterwards `world.used` holds those of its parameters and random numbers
/// that shape the clip, as opposed to those that are only an amount or a goal.
Plan planOwn(const Definition& definition, Resolved& resolved, const Scope& scope);

/// Call straight after `planOwn`. Two plays that agree on this for every action can share a compiled clip.
std::vector<ParamValue> structureOf(const Plan& plan, World& world);

/// After a fault, which is left in the world, the plan is of no use.
Plan planAction(const Json& action, const Scope& scope);

/// `nth` counts the clip's earlier tracks on the same node.
Plan planTrack(World& world, const Track& track, const Params& params, uint32_t nth = 0, const Clip* source = nullptr);

}  // namespace actionline
