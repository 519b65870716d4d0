#include "event_cursor.h"

#include <algorithm>
#include <utility>

#include "../model/fault.h"
#include "../model/limits.h"

namespace actionline {
namespace {

/// In seconds. It is no round number, so that a search seldom ends between events of one time.
constexpr double AHEAD = 0.2371;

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

EventCursor::EventCursor(const CompiledClip& clip, double period)
    : timetable_(period != 0 ? timetableInLaps(clip.events, period) : clip.events),
      copies_(clip.emitters.empty() ? nullptr : std::make_unique<CopyEvents>()),
      nextUnfound_(timetable_->first),
      due_(nextUnfound_) {}

void EventCursor::seek(double time) {
  foundUntil_ = time > EPSILON ? time + EPSILON : -1;
  due_ = nextUnfound_ = foundUntil_ < 0 ? timetable_->first : foundUntil_;
  queue_.clear();
  next_ = 0;
}

void EventCursor::found(const Occurrence& occurrence) {
  const Lap* outermost = occurrence.laps;
  while (outermost && outermost->outer) outermost = outermost->outer;
  queue_.push_back({occurrence.item, occurrence.start, outermost ? outermost->order : -1,
                    outermost ? outermost->lap : 0, queue_.size(),
                    occurrence.copy ? std::optional(*occurrence.copy) : std::nullopt});
}

Result<> EventCursor::lookAhead(double time) {
  const double until = time + EPSILON;
  if (until > foundUntil_ && until + EPSILON >= nextUnfound_) {
    queue_.erase(queue_.begin(), queue_.begin() + static_cast<std::ptrdiff_t>(next_));
    next_ = 0;
    const size_t known = queue_.size();
    // A search among copies costs what its living ones do, so it looks further, to make fewer.
    const double end = copies_ ? until + AHEAD : until;
    const Search search(*timetable_, foundUntil_, end, limits::EVENTS_PER_STEP, this);
    if (search.gaveUp()) {
      queue_.resize(known);
      return copies_ && !copies_->outcome ? std::exchange(copies_->outcome, {}) : tooManyEvents();
    }
    sortInTimeOrder(queue_.data() + known, queue_.data() + queue_.size());
    foundUntil_ = end;
    nextUnfound_ = search.next();
  }
  findDue();
  return {};
}

std::optional<DueEvent> EventCursor::take(double time) {
  if (next_ == queue_.size() || queue_[next_].start > time + EPSILON) return std::nullopt;
  DueEvent event = std::move(queue_[next_++]);
  findDue();
  return event;
}

}  // namespace actionline
