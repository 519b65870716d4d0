#pragma once

#include "../compile/copy_events.h"
#include "../model/result.h"

namespace actionline {

Error tooManyEvents();

struct DueEvent {
  const Timing* item;
  double start;
  /// The order of the outermost loop around it, or -1, and the lap of that loop.
  int loop;
  double lap;
  /// Its place in graph order among those that were found with it.
  size_t nth;
  std::optional<CopyEvent> copy;
};

/// A play's place among its events.
class EventCursor final : Search::Finder {
 public:
  /// `period` is that of a play that loops, or else 0.
  EventCursor(const CompiledClip& clip, double period);

  /// No event that has yet to fire is earlier than this.
  double due() const { return due_; }
  /// Skips the events up to `time`. At 0, all are still to come.
  void seek(double time);
  /// Finds the events up to `time`. It fails, with nothing changed, if there are too many.
  Result<> lookAhead(double time);
  /// Passes the next of those that have been found, if it is due by `time`.
  std::optional<DueEvent> take(double time);
  /// Every event up to `time` has fired or was skipped.
  bool isPast(double time) const { return next_ == queue_.size() && (foundUntil_ >= time || due_ > time + EPSILON); }

 private:
  void found(const Occurrence& occurrence) override;
  void foundEmit(Search& search, const Occurrence& run) override { copies_->search(search, run); }
  void findDue() { due_ = next_ < queue_.size() ? queue_[next_].start : nextUnfound_; }

  TimetablePtr timetable_;
  std::unique_ptr<CopyEvents> copies_;
  /// Those from `next_` on have been found and have not fired.
  std::vector<DueEvent> queue_;
  size_t next_ = 0;
  double foundUntil_ = -1;
  double nextUnfound_;
  double due_;
};

}  // namespace actionline
