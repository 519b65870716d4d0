#include "compile.h"

#include <algorithm>

#include "emit.h"
#include "finish.h"
#include "settle.h"

namespace actionline {
namespace {

/// Above this many tracks it is worth compiling a node at a time, so that its plans and items are freed early.
constexpr size_t FEW_TRACKS = 64;

void settle(CompiledClip& clip, Span<Plan> plans, Lanes& lanes) {
  ItemPool& pool = lanes.pool;
  const Removals removals = findRemovals(lanes.removals, plans, pool);
  dropEndlessChains(lanes);
  for (const ActorLanes& actor : lanes.actors) {
    for (Lane* lane : actor.lanes) {
      lane->items = cut(withHold(connectFollows(clip, lane->items, removals, pool), pool), removals.stops, pool);
      lane->shakes = cut(lane->shakes, removals.stops, pool);
    }
  }
  lanes.signals = cut(lanes.signals, removals.stops, pool);
  for (size_t index = clip.emitters.size() - lanes.emits.size(); index < clip.emitters.size(); index++)
    clip.emitters[index]->stop = removals.stops[clip.emitters[index]->item.track];
  for (Item* removal : removals.happened)
    lanes.laneOf(*removal->actor, removal->motion->property).items.push_back(removal);
}

/// The block to name if a seek takes too long.
const Json* busiestBlock(const Lane& lane) {
  const Items& items = lane.items.empty() ? lane.shakes : lane.items;
  const auto longest =
      std::max_element(items.begin(), items.end(), [](const Item* a, const Item* b) { return a->laps < b->laps; });
  return longest == items.end() ? nullptr : (*longest)->plan->action;
}

void addRow(CompiledClip& clip, const ActorLanes& actor, const WriteLane& write) {
  Row& row = clip.rows[clip.rowOf(*actor.actor)];
  int custom = CUSTOM;
  int width = 0;
  row.firstChannel = row.endChannel = static_cast<int>(clip.properties.size());
  for (const Lane* lane : actor.lanes) {
    const int address = clip.addresses.emplace_back(write(*lane));
    Property& property = clip.properties.emplace_back(lane->property);
    if (property.index == CUSTOM) property.index = custom++;
    if (flagsOf(clip.numbers.table.data() + address) & IRREGULAR) clip.blocks[row.endChannel] = busiestBlock(*lane);
    row.driven |= bitOf(property.index);
    row.endChannel++;
    width = std::max(width, property.index + 1);
  }
  row.pose = clip.size;
  clip.size += width;
}

/// A copy that outlives the lanes. Events have no motions.
Item* copyOfEvent(const Item& event, ItemPool& pool) {
  Item* copy = pool.add(event);
  for (Item*& inner : copy->items) inner = copyOfEvent(*inner, pool);
  return copy;
}

/// The indices of the tracks that are compiled together.
std::vector<std::vector<size_t>> groupsOf(const Clip& source, bool isByNode) {
  std::vector<std::vector<size_t>> groups;
  std::map<const SceneNode*, size_t> places;
  for (size_t track = 0; track < source.tracks.size(); track++) {
    const auto [place, isNew] = places.try_emplace(isByNode ? source.tracks[track].target : nullptr, groups.size());
    (isNew ? groups.emplace_back() : groups[place->second]).push_back(track);
  }
  return groups;
}

Result<CompiledClipPtr> compileGroups(const Clip& source, Cast& cast, const CompileOptions& options, bool isByNode) {
  const auto made = std::make_shared<CompiledClip>();
  CompiledClip& clip = *made;
  Faults faults;
  World world(options.layout, cast, faults, options.seed);
  ItemPool eventPool;
  Items events;
  std::map<const SceneNode*, size_t> counts;
  for (const std::vector<size_t>& group : groupsOf(source, isByNode)) {
    std::vector<Plan> plans;
    for (const size_t index : group) {
      const Track& track = source.tracks[index];
      plans.push_back(planTrack(world, track, options.params, static_cast<uint32_t>(counts[track.target]++), &source));
    }
    if (faults.any()) return faults.first();
    if (isByNode && world.isLinked) return compileGroups(source, cast, options, false);

    const Span<Plan> tracks(plans.data(), plans.size());
    Lanes lanes(clip, tracks);
    clip.motionAddresses.resize(world.motionSlots);
    compileLanes(clip, tracks, lanes, [&](const Lane& lane) { return emitLane(clip, lane, lanes.pool); });
    for (const Item* event : lanes.signals)
      events.emplace_back(copyOfEvent(*event, eventPool))->track = group[event->track];
    for (const Plan& plan : plans) {
      clip.duration = most(clip.duration, plan.length);
      noteEnds(clip.ends, plan);
    }
  }
  sortItems(events, [](const Item* a, const Item* b) { return a->track < b->track; });
  clip.events = timetableOf(events, false);
  clip.numbers.table.shrink_to_fit();
  clip.numbers.strings = std::move(world.strings);
  clip.numbers.signals = std::move(world.signals);
  clip.numbers.passed = std::move(world.passed);
  clip.variables = std::move(world.variables);
  clip.params = options.params;
  clip.seed = options.seed;
  if (world.usesScreen) clip.layout = options.layout;
  clip.families = cast.families();
  clip.splitsTexts = cast.hasSplitTexts();
  clip.madeActors = cast.madeActors();
  return CompiledClipPtr(made);
}

}  // namespace

void compileLanes(CompiledClip& clip, Span<Plan> tracks, Lanes& lanes, const WriteLane& write) {
  if (lanes.isUnsettled || !lanes.removals.empty()) settle(clip, tracks, lanes);
  for (const ActorLanes& actor : lanes.actors) addRow(clip, actor, write);
}

Result<CompiledClipPtr> compileClip(const Clip& source, Cast& cast, const CompileOptions& options) {
  return compileGroups(source, cast, options, source.tracks.size() > FEW_TRACKS);
}

}  // namespace actionline
