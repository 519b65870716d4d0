#include "overlap_seeker.h"

#include <algorithm>

namespace actionline {
namespace {

struct NewWriters final : Search::Finder {
  void found(const Occurrence& occurrence) override { writers.push_back(std::make_shared<Writer>(occurrence)); }
  Writers writers;
};

}  // namespace

double OverlapSeeker::seek(double asked, double start) {
  const double time = most(0, least(asked, overlap_.length));
  if (kept_.empty() || kept_[0]->base != start) {
    kept_.assign(1, idle(-1, start));
    stride_ = 1;
    current_ = nullptr;
  }
  if (!current_ || current_->time > time + EPSILON || current_->next <= time + EPSILON) {
    MomentPtr moment = momentAt(time);
    if (!moment) return start;
    current_ = std::move(moment);
  }
  if (time > current_->time + EPSILON) return sweep_.show(current_->writers, current_->base, time);
  return std::abs(asked - time) > EPSILON ? beyondEnds(time, asked - time) : current_->shown;
}

/// An ease around the overlap asks for a time before its start or past its end.
double OverlapSeeker::beyondEnds(double time, double beyond) const {
  double value = current_->shown;
  for (const auto& writer : current_->involved) {
    const Timing& item = writer->item;
    const bool runsOn =
        beyond < 0 ? writer->outermost().flags & UNDERSHOOTS : item.flags & OVERSHOOTS && !writer->isMapped();
    if (item.length == 0 || !runsOn) continue;
    writer->update(sweep_.reader, time);
    const double own = (beyond < 0 ? 0 : item.length) + (writer->isMapped() ? 0 : beyond);
    const double reached = sweep_.reader.evaluate(item.address, own, writer->from);
    value = sweep_.isAdditive ? value + reached - writer->value : reached;
  }
  return value;
}

OverlapSeeker::MomentPtr OverlapSeeker::idle(double time, double base) const {
  const double next = Search(*overlap_.timetable, time + EPSILON, time + EPSILON, 0, nullptr).next();
  return std::make_shared<const Moment>(Moment{time, base, base, next, next, time < 0});
}

/// Null once the budget is spent.
OverlapSeeker::MomentPtr OverlapSeeker::after(const Moment& before) const {
  const Budget& budget = sweep_.reader.budget;
  const double time = before.next;
  Moment moment{time, 0, before.base, before.nextStart, 0, before.isExact, {}, before.writers};
  Writers& involved = moment.involved;
  if (moment.nextStart <= time + EPSILON) {
    NewWriters due;
    const Search search(*overlap_.timetable, before.time + EPSILON, time + EPSILON, limits::OVERLAP_STEPS, &due);
    if (search.gaveUp()) sweep_.reader.spend(2 * Budget::FULL);
    moment.nextStart = search.next();
    for (const auto& writer : due.writers) {
      // Finding a start costs more the deeper it lies in loops.
      sweep_.reader.spend(static_cast<double>(writer->loopsAround() / 4));
      involved.push_back(writer);
    }
    std::stable_sort(involved.begin(), involved.end(), [](const auto& a, const auto& b) { return a->isBefore(*b); });
  }
  // A moment with no writer, where times have outgrown a double's precision, must count too.
  sweep_.reader.spend(most(1, static_cast<double>(involved.size())));
  if (budget.isSpent()) return nullptr;
  moment.shown = sweep_.show(involved, moment.base, time);
  if (budget.isSpent()) return nullptr;
  moment.writers = sweep_.retire(involved, moment.base, moment.shown, time);
  moment.next = moment.nextStart;
  for (const auto& writer : moment.writers) moment.next = least(moment.next, writer->end);
  return std::make_shared<const Moment>(std::move(moment));
}

void OverlapSeeker::keep(const MomentPtr& moment) {
  if (!moment->isExact || moment->time <= kept_.back()->time || ++unkept_ < stride_) return;
  unkept_ = 0;
  kept_.push_back(moment);
  if (kept_.size() <= overlap_.momentsKept) return;
  for (size_t index = 2; index < kept_.size(); index += 2) kept_[index / 2] = kept_[index];
  kept_.resize((kept_.size() + 1) / 2);
  stride_ *= 2;
}

OverlapSeeker::MomentPtr OverlapSeeker::momentAt(double time) {
  const auto isPast = [&](const MomentPtr& moment) { return moment->time <= time + EPSILON; };
  MomentPtr moment = *(std::partition_point(kept_.begin() + 1, kept_.end(), isPast) - 1);
  if (current_ && isPast(current_) && current_->time > moment->time) moment = current_;
  if (const auto& lookback = overlap_.lookback) {
    const double restart = least(time, lookback->to) - lookback->seconds;
    // Going on from a moment not much earlier costs little more, and leaves moments to resume from.
    if (restart > most(lookback->from, moment->time + lookback->seconds)) moment = idle(restart, 0);
  }
  while (moment->next <= time + EPSILON) {
    if (!(moment = after(*moment))) break;
    keep(moment);
  }
  return moment;
}

}  // namespace actionline
