#include "event_cursor.h"

#include <algorithm>

#include "../model/fault.h"
#include "../model/limits.h"

namespace actionline {
namespace {

/// By time, and within one time in graph order. std::stable_sort would allocate.
void sortInTimeOrder(DueEvent* first, DueEvent* end) {
  const auto sortBy = [](DueEvent* from, DueEvent* to, bool (*isBefore)(const DueEvent&, const DueEvent&)) {
    std::sort(from, to, isBefore);
  };
  sortBy(first, end, [](const DueEvent& a, const DueEvent& b) { return a.start < b.start; });
  for (DueEvent* later = first; first < end; first = later) {
    while (later < end && !isEarlier(first->start, later->start)) later++;
    sortBy(first, later, [](const DueEvent& a, const DueEvent& b) { return a.nth < b.nth; });
  }
}

}  // namespace

Error tooManyEvents() { return refusal("this step goes " + pastLimit(limits::EVENTS_PER_STEP, "events")); }

EventCursor::EventCursor(TimetablePtr events, double period)
    : timetable_(period != 0 ? timetableInLaps(std::move(events), period) : std::move(events)),
      nextUnfound_(timetable_->first),
      due_(nextUnfound_) {}

void EventCursor::seek(double time) {
  foundUntil_ = time > EPSILON ? time + EPSILON : -1;
  due_ = nextUnfound_ = foundUntil_ < 0 ? timetable_->first : foundUntil_;
  queue_.clear();
  next_ = 0;
}

void EventCursor::found(const Occurrence& occurrence) {
  if (std::isnan(occurrence.start)) return;
  const Lap* outermost = occurrence.laps;
  while (outermost && outermost->outer) outermost = outermost->outer;
  queue_.push_back({occurrence.item, occurrence.start, outermost ? outermost->order : -1,
                    outermost ? outermost->lap : 0, queue_.size()});
}

bool EventCursor::lookAhead(double time) {
  const double until = time + EPSILON;
  if (until > foundUntil_ && until + EPSILON >= nextUnfound_) {
    queue_.erase(queue_.begin(), queue_.begin() + static_cast<std::ptrdiff_t>(next_));
    next_ = 0;
    const size_t known = queue_.size();
    const Search search(*timetable_, foundUntil_, until, limits::EVENTS_PER_STEP, this);
    if (search.gaveUp()) {
      queue_.resize(known);
      return false;
    }
    sortInTimeOrder(queue_.data() + known, queue_.data() + queue_.size());
    foundUntil_ = until;
    nextUnfound_ = search.next();
  }
  findDue();
  return true;
}

std::optional<DueEvent> EventCursor::take(double time) {
  if (next_ == queue_.size() || queue_[next_].start > time + EPSILON) return std::nullopt;
  const DueEvent event = queue_[next_++];
  findDue();
  return event;
}

}  // namespace actionline
