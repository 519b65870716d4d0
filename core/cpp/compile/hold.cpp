#include <algorithm>

#include "../model/limits.h"
#include "settle.h"

namespace actionline {
namespace {

struct FirstFound final : Search::Finder {
  void found(const Occurrence& occurrence) override {
    if (!item) item = occurrence.item;
  }
  const Timing* item = nullptr;
};

const Item* leafInOrder(const Items& items, int order) {
  for (const Item* item : items) {
    if (item->order == order) return item->motion ? item : nullptr;
    if (const Item* inner = leafInOrder(item->items, order)) return inner;
  }
  return nullptr;
}

}  // namespace

Items withHold(Items items, ItemPool& pool) {
  const auto hasNoFrom = [](const Item* item) {
    return item->everyLeaf([](const Motion& motion) { return !motion.holds; });
  };
  if (std::all_of(items.begin(), items.end(), hasNoFrom)) return items;
  const TimetablePtr timetable = timetableOf(items, true);
  const double first = timetable->first;
  FirstFound opening;
  const Search search(*timetable, -1, first + EPSILON, limits::OVERLAP_STEPS, &opening);
  const Item* opener = opening.item ? leafInOrder(items, opening.item->order) : nullptr;
  if (!opener || !opener->motion->holds || first <= EPSILON || opener->length == 0) return items;

  Motion* motion = pool.add(*opener->motion);
  motion->curve = HOLD;
  Item* hold = *items.insert(items.begin(), pool.add(*opener));
  hold->start = 0;
  hold->length = hold->period = first;
  hold->order = -1;
  hold->flags = 0;
  hold->motion = motion;
  return items;
}

}  // namespace actionline
