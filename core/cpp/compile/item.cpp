#include "item.h"

#include <algorithm>

namespace actionline {

double latestEnd(const Items& items) {
  double end = 0;
  for (const Item* item : items) end = most(end, item->end());
  return end;
}

void sortItems(Items& items, bool (*isBefore)(const Item*, const Item*)) {
  std::stable_sort(items.begin(), items.end(), isBefore);
}

}  // namespace actionline
