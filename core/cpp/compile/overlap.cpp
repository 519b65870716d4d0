#include "overlap.h"

#include <algorithm>

namespace actionline {
namespace {

/// What starts just as its track is stopped still writes after everything else of that time.
double busyUntil(const Item& item) { return item.end() + (item.kind == ItemKind::Cut ? 2 * EPSILON : 0); }

/// An item may simply follow others if it starts after they end, or as they end and later in the graph.
bool mayFollow(double start, int order, double end, int lastOrder) {
  return start > end + EPSILON || (start >= end - EPSILON && order >= lastOrder);
}

struct Cluster {
  Items items;
  double start;
  double end;
  /// In graph order.
  int first;
  int last;
};

Items withoutOffsets(Items items) {
  items.erase(std::remove_if(items.begin(), items.end(), isOffset), items.end());
  return items;
}

}  // namespace

bool isSeries(const Items& items) {
  for (size_t index = 1; index < items.size(); index++) {
    const Item& before = *items[index - 1];
    if (!mayFollow(items[index]->start, items[index]->order, busyUntil(before), before.order)) return false;
  }
  return true;
}

std::vector<Items> clusters(Items items) {
  sortItems(items, [](const Item* a, const Item* b) { return a->start < b->start; });
  std::vector<Cluster> found;
  for (Item* item : items) {
    found.push_back({{item}, item->start, busyUntil(*item), item->order, item->order});
    while (found.size() > 1) {
      const Cluster& set = found.back();
      Cluster& before = found[found.size() - 2];
      if (mayFollow(set.start, set.first, before.end, before.last)) break;
      before.items.insert(before.items.end(), set.items.begin(), set.items.end());
      before.end = most(before.end, set.end);
      before.first = std::min(before.first, set.first);
      before.last = std::max(before.last, set.last);
      found.pop_back();
    }
  }
  std::vector<Items> sets;
  for (Cluster& set : found) {
    sortItems(set.items, [](const Item* a, const Item* b) { return a->order < b->order; });
    sets.push_back(std::move(set.items));
  }
  return sets;
}

bool isOffset(const Item* item) {
  return item->everyLeaf([](const Motion& motion) { return motion.gain == 1 && !motion.holds && !motion.follows; });
}

std::vector<Items> nonOverlappingRuns(const Items& items) {
  constexpr size_t MOST_TRIED = 8;
  std::vector<Items> runs;
  for (Item* item : items) {
    size_t index = 0;
    const size_t tried = std::min(runs.size(), MOST_TRIED);
    while (index < tried && !mayFollow(item->start, item->order, busyUntil(*runs[index].back()), 0)) index++;
    (index < tried ? runs[index] : runs.emplace_back()).push_back(item);
  }
  return runs;
}

Items splitOffLaps(Items& items, bool isAdditive, ItemPool& pool) {
  double latest = -ENDLESS;
  double horizon = -ENDLESS;
  for (const Item* item : items) {
    horizon = most(horizon, least(latest, item->end()));
    latest = most(latest, item->end());
  }
  if (isAdditive) horizon = least(horizon, latestEnd(withoutOffsets(items)));
  Items rest;
  for (Item*& item : items) {
    const double needed = std::floor((horizon + 2 * EPSILON - item->start) / item->period) + 1;
    const double laps = most(needed, 1);
    if (item->kind != ItemKind::Loop || item->flags & OVERSHOOTS || !(laps < item->laps)) continue;
    Item* later = rest.emplace_back(pool.add(*item));
    later->start += laps * item->period;
    later->laps -= laps;
    later->length = later->laps * item->period;
    item = pool.add(*item);
    item->laps = laps;
    item->length = laps * item->period;
  }
  return rest;
}

std::optional<Lookback> lookbackOf(const Items& items) {
  Items others = withoutOffsets(items);
  if (others.empty()) return std::nullopt;
  sortItems(others, [](const Item* a, const Item* b) { return a->end() > b->end(); });
  const Item& anchor = *others.front();
  others.erase(others.begin());
  const bool isPlain =
      anchor.kind == ItemKind::Loop && isSeries(anchor.items) &&
      std::all_of(anchor.items.begin(), anchor.items.end(), [](const Item* item) { return item->motion; });
  if (!isPlain || anchor.everyLeaf([](const Motion& motion) { return motion.gain != 0; })) return std::nullopt;
  double longest = 0;
  for (const Item* item : items) longest = most(longest, item->period);
  return Lookback{most(anchor.start, latestEnd(others)), anchor.end(), 3 * longest};
}

}  // namespace actionline
