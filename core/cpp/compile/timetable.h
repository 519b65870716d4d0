#pragma once

#include <memory>

#include "item.h"

namespace actionline {

/// One eased or reversed container between an item and real time.
struct TimeMap {
  const Timing* item;
  double origin;
  const TimeMap* outer;
};

/// When real time first, or last, shows `local`, a time inside `map`.
double realTime(const TimeMap* map, double local, bool isLast = false);

struct Timetable;
using TimetablePtr = std::shared_ptr<const Timetable>;

/// A search tree over items, which finds what starts within a stretch of time without walking the laps before it.
struct Timetable {
  /// The earliest and latest start inside, and how many there are at least.
  double first = ENDLESS;
  double last = -ENDLESS;
  double count = 0;
  std::optional<Timing> item{};
  /// An item's inside, or the two halves of a list.
  TimetablePtr left{};
  TimetablePtr right{};
};

/// With `keepsWholes`, an item that `isWhole` counts as one thing, like a leaf.
TimetablePtr timetableOf(const Items& items, bool keepsWholes);
/// A clip's events in every lap of a play that loops.
TimetablePtr timetableInLaps(TimetablePtr events, double period);

/// The order and lap of one loop around an item.
struct Lap {
  int order;
  double lap;
  const Lap* outer;
};

struct CopyEvent;

/// One run of an item. Its map, laps and copy last only for the call that it is given to.
struct Occurrence {
  const Timing* item;
  double start;
  /// Its start in the time of the innermost eased or reversed container.
  double local;
  const TimeMap* map;
  /// When its track was stopped, if ever.
  double stop;
  /// The innermost.
  const Lap* laps;
  /// Where the item is an Emit: the event of one of its copies.
  const CopyEvent* copy = nullptr;
};

/// Finds what starts after `from` and up to `to`, in graph order.
class Search {
 public:
  struct Finder {
    virtual void found(const Occurrence& occurrence) = 0;
    /// Adds to the search the events of the copies of one run of an Emit.
    virtual void foundEmit(Search&, const Occurrence&) {}

   protected:
    ~Finder() = default;
  };

  /// It gives up if it would find more than `room`. Without room it needs no finder.
  Search(const Timetable& timetable, double from, double to, double room, Finder* finder);

  bool gaveUp() const { return room_ < 0; }
  /// The first start after `to`.
  double next() const { return next_; }

  // For the search of an Emit's copies.
  /// What lies around the part that is being searched.
  struct Around {
    const TimeMap* map;
    double stop;
    const Lap* laps;
  };

  double from() const { return from_; }
  double to() const { return to_; }
  double room() const { return room_; }
  bool mayHold(double first, double last, double count, const Around& around);
  void add(const Occurrence& occurrence);
  void noteLater(double start) { next_ = least(next_, start); }

  void giveUp() { room_ = -1; }

 private:
  void visit(const Timetable& part, double offset, const Around& around);

  void visitLaps(const Timetable& loop, double origin, double skipped, double lap, double count, const Around& around);

  double from_;
  double to_;
  double room_;
  double next_ = ENDLESS;
  Finder* finder_;
};

}  // namespace actionline
