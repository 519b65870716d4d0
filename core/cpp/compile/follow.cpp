#include <algorithm>

#include "settle.h"

namespace actionline {
namespace {

/// A Follow of a node that itself follows one, and so on. A ring is always longer than this.
constexpr int LONGEST_CHAIN = 8;

}  // namespace

void dropEndlessChains(Lanes& lanes) {
  std::vector<Lane*> chains;
  for (const ActorLanes& actor : lanes.actors) chains.insert(chains.end(), actor.lanes.begin(), actor.lanes.end());
  // Each round keeps the lanes that follow one which the round before kept.
  for (int links = 0; links <= LONGEST_CHAIN; links++) {
    const std::set<const Lane*> longer(chains.begin(), chains.end());
    const auto endsHere = [&](const Lane* lane) {
      return std::none_of(lane->items.begin(), lane->items.end(), [&](const Item* item) {
        return item->follows && (!links || longer.count(lanes.find(*item->motion->follows, lane->property.name)));
      });
    };
    chains.erase(std::remove_if(chains.begin(), chains.end(), endsHere), chains.end());
  }
  for (Lane* lane : chains) {
    Items& items = lane->items;
    items.erase(std::remove_if(items.begin(), items.end(), [](const Item* item) { return item->follows; }),
                items.end());
  }
}

Items connectFollows(CompiledClip& clip, const Items& items, const Removals& removals, ItemPool& pool) {
  Items connected;
  for (Item* item : items) {
    if (!item->follows) {
      connected.push_back(item);
      continue;
    }
    const Actor& followed = *item->motion->follows;
    const auto removal = removals.times.find(&followed);
    const double stop = least(removals.stops[item->track], removal == removals.times.end() ? ENDLESS : removal->second);
    if (stop < item->start) continue;

    const auto add = [&](double start, double length) {
      Item* part = connected.emplace_back(pool.add(*item));
      Motion* motion = pool.add(*item->motion);
      const auto row = static_cast<double>(clip.rowOf(followed));
      motion->numbers.insert(motion->numbers.end(), {start, row, static_cast<double>(motion->property.index)});
      part->start = start;
      part->length = length;
      part->motion = motion;
      return motion;
    };
    add(item->start, stop - item->start);
    if (stop == ENDLESS) continue;
    Motion* stays = add(stop, 0);
    stays->gain = 0;
    stays->follows = nullptr;
    connected.back()->follows = false;
  }
  return connected;
}

}  // namespace actionline
