#pragma once

#include "emitter.h"

namespace actionline {

/// Everything that writes one property of one actor.
struct Lane {
  Property property;
  /// In graph order.
  Items items{};
  /// Shakes, which add to whatever the items give.
  Items shakes{};
};

struct ActorLanes {
  const Actor* actor;
  std::vector<Lane*> lanes{};
};

/// Tracks split into one lane for each property, and lists for what is not a property.
class Lanes {
 public:
  /// The plans must outlive it.
  Lanes(CompiledClip& clip, Span<Plan> tracks);

  Lane& laneOf(const Actor& actor, const Property& property);
  /// Null if nothing writes it.
  const Lane* find(const Actor& actor, std::string_view property) const;

  ItemPool pool;
  /// Every actor that takes part.
  std::vector<ActorLanes> actors;
  /// CallFunc and Sound, in graph order.
  Items signals;
  Items removals;
  /// One for each emitter that it has added to the clip.
  Items emits;
  /// Some lane has a From or a Follow.
  bool isUnsettled = false;

 private:
  struct Wrapper;

  ActorLanes& lanesOf(const Actor& actor);
  Item newItem(ItemKind kind, double start, const Plan& plan, int flags);
  Items& inside(Items& items, const Wrapper* wrapper);
  void addLeaves(const Plan& plan, double start, int reach, const Wrapper* outer);
  void addEmit(const Plan& plan, double start, const Wrapper* outer);
  void wrap(ItemKind kind, const Plan& plan, double start, int reach, const Wrapper* outer);
  void split(const Plan& plan, double start, int reach, const Wrapper* outer, ItemKind next);

  CompiledClip& clip_;
  std::map<const Actor*, size_t> places_;
  std::map<std::pair<const Actor*, std::string_view>, Lane> lanes_;
  /// The track being split, and the last place given out in graph order.
  size_t track_ = 0;
  int order_ = 0;
};

}  // namespace actionline
