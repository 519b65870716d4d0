#include "timetable.h"

namespace actionline {
namespace {

TimetablePtr shared(Timetable timetable) { return std::make_shared<const Timetable>(std::move(timetable)); }

/// The timetable of a container, given that of its inside.
TimetablePtr timetableAround(const Timing& item, TimetablePtr inside) {
  const TimeMap own{&item, 0, nullptr};
  const TimeMap* map = item.kind == ItemKind::Loop || item.kind == ItemKind::Cut ? nullptr : &own;
  const double one = item.start + realTime(map, inside->first);
  const double other = item.start + realTime(map, inside->last) + (item.laps > 1 ? (item.laps - 1) * item.period : 0);
  const double count = item.kind == ItemKind::Cut ? 1 : inside->count * item.laps;
  return shared({least(one, other), least(most(one, other), item.end()), count, item, std::move(inside)});
}

TimetablePtr timetableOfRange(const Items& items, bool keepsWholes, size_t low, size_t high) {
  if (high == low) return shared({});
  if (high - low > 1) {
    const size_t middle = (low + high) / 2;
    const TimetablePtr left = timetableOfRange(items, keepsWholes, low, middle);
    const TimetablePtr right = timetableOfRange(items, keepsWholes, middle, high);
    return shared({least(left->first, right->first), most(left->last, right->last), left->count + right->count,
                   std::nullopt, left, right});
  }
  const Item& item = *items[low];
  if (item.kind == ItemKind::Leaf && item.emitter) return shared({item.start, item.end(), 1, item});
  if (item.kind == ItemKind::Leaf || (keepsWholes && item.isWhole())) return shared({item.start, item.start, 1, item});
  return timetableAround(item, timetableOf(item.items, keepsWholes));
}

}  // namespace

double realTime(const TimeMap* map, double local, bool isLast) {
  double time = local;
  for (; map; map = map->outer) {
    const Timing& item = *map->item;
    if (item.kind == ItemKind::Mirror) {
      time = map->origin + (item.length - time);
      continue;
    }
    const double level = time < EPSILON ? 0 : time > item.length - EPSILON ? 1 : time / item.length;
    time = map->origin + item.length * (isLast ? item.ease->last(level) : item.ease->first(level));
  }
  return time;
}

TimetablePtr timetableOf(const Items& items, bool keepsWholes) {
  return timetableOfRange(items, keepsWholes, 0, items.size());
}

TimetablePtr timetableInLaps(TimetablePtr events, double period) {
  return timetableAround({ItemKind::Loop, 0, ENDLESS, period, ENDLESS}, std::move(events));
}

Search::Search(const Timetable& timetable, double from, double to, double room, Finder* finder)
    : from_(from), to_(to), room_(room), finder_(finder) {
  visit(timetable, 0, {nullptr, ENDLESS, nullptr});
}

bool Search::mayHold(double first, double last, double count, const Around& around) {
  if (room_ < 0) return false;
  const double one = realTime(around.map, first);
  const double other = last == first ? one : realTime(around.map, last);
  const double early = least(one, other);
  const double late = most(one, other);
  // Bounds and single starts round differently, so only the single start decides.
  const double slack = std::abs(to_) * 1e-14;
  if (late < from_ - slack || early > around.stop + EPSILON || !(count > 0)) return false;
  if (early > to_ + slack) {
    next_ = least(next_, early);
    return false;
  }
  if (early > from_ && late <= least(to_, around.stop) && count > room_) room_ = -1;
  return true;
}

void Search::add(const Occurrence& occurrence) {
  if (occurrence.start > occurrence.stop + EPSILON || !(occurrence.start > from_)) return;
  if (occurrence.start > to_)
    noteLater(occurrence.start);
  else if (room_-- > 0)
    finder_->found(occurrence);
}

void Search::visit(const Timetable& part, double offset, const Around& around) {
  if (part.item && !part.left) {
    const double local = offset + part.item->start;
    const Occurrence run{&*part.item, realTime(around.map, local), local, around.map, around.stop, around.laps};
    return part.item->emitter ? finder_->foundEmit(*this, run) : add(run);
  }
  if (!mayHold(offset + part.first, offset + part.last, part.count, around) || !part.left) return;
  if (!part.item) {
    visit(*part.left, offset, around);
    return visit(*part.right, offset, around);
  }
  const Timing& item = *part.item;
  const double origin = offset + item.start;
  if (item.kind == ItemKind::Cut) return visit(*part.left, origin, {around.map, origin + item.length, around.laps});
  if (item.kind != ItemKind::Loop) {
    const TimeMap map{&item, origin, around.map};
    return visit(*part.left, 0, {&map, around.stop, around.laps});
  }
  const double passed = around.map || item.period == 0 ? 0 : std::floor((from_ - origin) / item.period) - 1;
  const double skipped = most(0, least(least(item.laps - 1, 0x1p52), passed));
  visitLaps(part, origin, skipped, skipped, item.laps - skipped, around);
}

void Search::visitLaps(const Timetable& loop, double origin, double skipped, double lap, double count,
                       const Around& around) {
  const Timetable& inside = *loop.left;
  const double period = loop.item->period;
  while (count != 1) {
    const double begin = origin + lap * period;
    if (!mayHold(begin + inside.first, begin + (count - 1) * period + inside.last, count * inside.count, around))
      return;
    // Under an ease each start takes long to find, so too many are noticed before any is.
    if (around.map && count > room_ + 1)
      mayHold(begin + inside.first, begin + room_ * period + inside.last, (room_ + 1) * inside.count, around);
    // What is looked for is most often in the first few laps, so the first part starts small and doubles.
    const double half = least(std::floor(count / 2), most(1, lap - skipped));
    visitLaps(loop, origin, skipped, lap, half, around);
    lap += half;
    count -= half;
  }
  const Lap innermost{loop.item->order, lap, around.laps};
  visit(inside, origin + lap * period, {around.map, around.stop, &innermost});
}

}  // namespace actionline
