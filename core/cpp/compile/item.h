#pragma once

#include <deque>

#include "../actions/motion.h"
#include "../math/reach.h"
#include "../math/time.h"

namespace actionline {

struct Emitter;
struct Plan;

enum class ItemKind {
  Leaf,
  Loop,
  /// A container with an ease.
  Warp,
  /// ReverseTime.
  Mirror,
  /// What is left of an item after RemoveSelf stopped its track.
  Cut,
};

/// One of a compiled clip's eases.
struct Ease : Reach {
  Ease(const EaseCurve& curve, int place) : Reach(curve), index(place) {}
  /// What the table calls it, from 1 on.
  int index;
};

/// The part of an item that outlives the compiler, in a timetable.
struct Timing {
  ItemKind kind = ItemKind::Leaf;
  /// From the start of the item around it, or of that item's lap.
  double start = 0;
  double length = 0;
  double period = 0;
  double laps = 1;
  /// Its place in graph order.
  int order = 0;
  /// The track that it came from, by index.
  size_t track = 0;
  const Actor* actor = nullptr;
  const Ease* ease = nullptr;
  /// An index into the clip's signals, or -1.
  int signal = -1;
  /// Those of the table's flags that depend on what is around it.
  int flags = 0;
  /// Where the table holds it on its own, once something has needed that.
  int address = -1;
  /// It is a Follow that has not stopped.
  bool follows = false;
  /// It is an Emit.
  const Emitter* emitter = nullptr;

  double end() const { return start + length; }

  /// Where actions overlap, it counts as one action. ReverseTime runs its child apart from everything else, and a loop
  /// of instants leaves no room for others.
  bool isWhole() const { return kind == ItemKind::Mirror || (kind == ItemKind::Loop && length == 0); }
};

struct Item;
using Items = std::vector<Item*>;

/// A piece of the graph as one property sees it. Sequence, Spawn, Speed and everything that leaves the property alone
/// have been reduced to start times.
struct Item : Timing {
  const Plan* plan = nullptr;
  const Motion* motion = nullptr;
  Items items;

  template <class Test>
  bool everyLeaf(Test test) const {
    if (motion) return test(*motion);
    for (const Item* inner : items)
      if (!inner->everyLeaf(test)) return false;
    return true;
  }
};

/// Owns the items, and the changed motions, that compiling some tracks makes. A copy shares the items inside it.
class ItemPool {
 public:
  Item* add(Item item) { return &items_.emplace_back(std::move(item)); }
  Motion* add(Motion motion) { return &motions_.emplace_back(std::move(motion)); }

 private:
  std::deque<Item> items_;
  std::deque<Motion> motions_;
};

double latestEnd(const Items& items);

/// Keeps the order of those that are alike.
void sortItems(Items& items, bool (*isBefore)(const Item*, const Item*));

/// For a stable sort by time, which keeps graph order within one time.
constexpr bool isEarlier(double one, double other) { return other - one > EPSILON; }

}  // namespace actionline
