#include "settle.h"

namespace actionline {
namespace {

/// Adds the first run of each leaf, with its start in real time.
void addFirstRuns(Items& runs, const Items& items, double offset, const TimeMap* map, bool isMirrored, ItemPool& pool) {
  for (const Item* item : items) {
    const double origin = offset + item->start;
    if (item->kind == ItemKind::Leaf) {
      runs.emplace_back(pool.add(*item))->start = realTime(map, origin);
    } else if (item->kind == ItemKind::Loop) {
      addFirstRuns(runs, item->items, isMirrored ? origin + item->length - item->period : origin, map, isMirrored,
                   pool);
    } else {
      const TimeMap inner{item, origin, map};
      addFirstRuns(runs, item->items, 0, &inner, isMirrored != (item->kind == ItemKind::Mirror), pool);
    }
  }
}

}  // namespace

Removals findRemovals(const Items& items, Span<Plan> tracks, ItemPool& pool) {
  Removals removals;
  std::vector<double>& stops = removals.stops;
  stops.assign(tracks.size(), ENDLESS);
  if (items.empty()) return removals;
  std::multimap<const Actor*, size_t> tracksUnder;
  for (size_t track = 0; track < tracks.size(); track++)
    for (const Actor* actor = tracks[track].actor; actor; actor = actor->parent) tracksUnder.emplace(actor, track);

  Items runs;
  addFirstRuns(runs, items, 0, nullptr, false, pool);
  sortItems(runs, [](const Item* a, const Item* b) { return isEarlier(a->start, b->start); });
  for (Item* removal : runs) {
    const double time = removal->start;
    if (time > stops[removal->track] + EPSILON || !removals.times.emplace(removal->actor, time).second) continue;
    removals.happened.push_back(removal);
    for (auto [at, end] = tracksUnder.equal_range(removal->actor); at != end; ++at) {
      // Tracks later in the file have not had their turn at this time, so they stop just short of it.
      stops[at->second] = least(stops[at->second], at->second > removal->track ? time - 3 * EPSILON : time);
    }
  }
  return removals;
}

Items cut(const Items& items, const std::vector<double>& stops, ItemPool& pool) {
  Items kept;
  for (Item* item : items) {
    const double stop = stops[item->track];
    if (item->start > stop + EPSILON) continue;
    kept.push_back(item);
    if (item->end() <= stop + EPSILON) continue;
    Item* outer = kept.back() = pool.add(*item);
    outer->kind = ItemKind::Cut;
    outer->length = outer->period = most(0, stop - item->start);
    outer->laps = 1;
    outer->motion = nullptr;
    outer->follows = false;
    outer->items = {pool.add(*item)};
    outer->items[0]->start = 0;
  }
  return kept;
}

}  // namespace actionline
