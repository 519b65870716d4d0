#include "lanes.h"

namespace actionline {

/// A loop, an ease or a reversal. Each list gets its own copy of `item`, around its share of the leaves.
struct Lanes::Wrapper {
  Item item;
  const Wrapper* outer;
  bool isMirrored;
};

Lanes::Lanes(CompiledClip& clip, Span<Plan> tracks) : clip_(clip) {
  for (; track_ < tracks.size(); track_++) split(tracks[track_], 0, 0, nullptr, ItemKind::Warp);
}

ActorLanes& Lanes::lanesOf(const Actor& actor) {
  const auto [place, isNew] = places_.try_emplace(&actor, actors.size());
  if (isNew) actors.push_back({&actor});
  return actors[place->second];
}

Lane& Lanes::laneOf(const Actor& actor, const Property& property) {
  const auto [lane, isNew] = lanes_.try_emplace({&actor, property.name}, Lane{property});
  if (isNew) lanesOf(actor).lanes.push_back(&lane->second);
  return lane->second;
}

const Lane* Lanes::find(const Actor& actor, std::string_view property) const {
  const auto lane = lanes_.find({&actor, property});
  return lane == lanes_.end() ? nullptr : &lane->second;
}

Item Lanes::newItem(ItemKind kind, double start, const Plan& plan, int flags) {
  Item item;
  item.kind = kind;
  item.start = start;
  item.length = plan.length;
  item.period = kind == ItemKind::Loop ? plan.period : plan.length;
  item.laps = kind == ItemKind::Loop ? plan.laps : 1;
  item.order = order_;
  item.track = track_;
  item.actor = plan.actor;
  item.ease = clip_.keep(plan.ease);
  item.signal = plan.signal;
  item.flags = flags;
  item.plan = &plan;
  return item;
}

/// The list within `items` to which the leaves inside `wrapper` go.
Items& Lanes::inside(Items& items, const Wrapper* wrapper) {
  if (!wrapper) return items;
  Items& list = inside(items, wrapper->outer);
  if (list.empty() || list.back()->order != wrapper->item.order) list.push_back(pool.add(wrapper->item));
  return list.back()->items;
}

void Lanes::addLeaves(const Plan& plan, double start, int reach, const Wrapper* outer) {
  if (plan.signal >= 0) inside(signals, outer).push_back(pool.add(newItem(ItemKind::Leaf, start, plan, 0)));
  for (const Motion& motion : plan.motions) {
    const int flags = outer && outer->isMirrored && motion.restores ? reach | RESTORES_AT_START : reach;
    Item* item = pool.add(newItem(ItemKind::Leaf, start, plan, flags));
    item->motion = &motion;
    item->follows = motion.follows;
    Items* list = &removals;
    if (motion.property.index != REMOVED) {
      Lane& lane = laneOf(*plan.actor, motion.property);
      list = motion.curve == SHAKE ? &lane.shakes : &lane.items;
      if (motion.holds || motion.follows) isUnsettled = true;
    }
    inside(*list, outer).push_back(item);
  }
}

void Lanes::addEmit(const Plan& plan, double start, const Wrapper* outer) {
  Item* item = emits.emplace_back(pool.add(newItem(ItemKind::Leaf, start, plan, 0)));
  Emitter& emitter = *clip_.emitters.emplace_back(std::make_shared<Emitter>(Emitter{*item, {}, plan.emission}));
  for (const Wrapper* wrapper = outer; wrapper; wrapper = wrapper->outer)
    emitter.path.insert(emitter.path.begin(), wrapper->item);
  emitter.program = sharedProgramOf(*plan.emission);
  item->emitter = &emitter;
  if (plan.emission->hasSignals) inside(signals, outer).push_back(item);
}

void Lanes::wrap(ItemKind kind, const Plan& plan, double start, int reach, const Wrapper* outer) {
  constexpr int BOTH_ENDS = UNDERSHOOTS | OVERSHOOTS;
  const Wrapper wrapper{newItem(kind, start, plan, reach), outer,
                        kind == ItemKind::Mirror || (outer && outer->isMirrored)};
  if (kind == ItemKind::Warp) return split(plan, 0, BOTH_ENDS, &wrapper, ItemKind::Loop);
  // Backwards, an overshoot past the end is one before the start.
  split(plan, 0, plan.isReversed && reach % BOTH_ENDS ? reach ^ BOTH_ENDS : reach, &wrapper, ItemKind::Leaf);
}

/// `reach` says which overshoot of an ease around it reaches this plan. `next` is the kind of wrapper to consider.
void Lanes::split(const Plan& plan, double start, int reach, const Wrapper* outer, ItemKind next) {
  lanesOf(*plan.actor);
  if (plan.isDisabled || start == ENDLESS || plan.laps == 0) return;
  order_++;
  if (!plan.isContainer) return addLeaves(plan, start, reach, outer);
  if (next == ItemKind::Warp && plan.ease && plan.length != 0) return wrap(ItemKind::Warp, plan, start, reach, outer);
  if (next != ItemKind::Leaf && plan.period < ENDLESS && (plan.laps > 1 || plan.isReversed))
    return wrap(plan.isReversed ? ItemKind::Mirror : ItemKind::Loop, plan, start, reach, outer);
  if (plan.emission) return addEmit(plan, start, outer);
  for (const Plan& part : plan.parts) {
    const bool opens = plan.isSeries ? &part == &plan.parts.front() : part.start == 0;
    const bool closes = plan.isSeries ? &part == &plan.parts.back() : part.start + part.length > plan.period - EPSILON;
    split(part, start + part.start, reach & ((opens ? UNDERSHOOTS : 0) | (closes ? OVERSHOOTS : 0)), outer,
          ItemKind::Warp);
  }
}

}  // namespace actionline
