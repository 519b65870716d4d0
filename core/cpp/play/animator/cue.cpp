#include "cue.h"

#include <utility>

namespace actionline {

void Cue::finished(Completion completion) {
  if (!outcome_ && !host.expired())
    finishers_.push_back(std::move(completion));
  else if (completion)
    completion(outcome_.value_or(false));
}

Result<> Cue::reached(std::string_view name, Completion completion) {
  const Result<double> marker = markerTime(*clip, name);
  if (!marker) return marker.error();
  const std::shared_ptr<LayerHost> animator = host.lock();
  if (animator && !reachedUntil_) {
    waiters.push_back({marker.value(), std::nullopt, std::move(completion)});
    return animator->wake(*this);
  }
  if (completion) completion(marker.value() <= reachedUntil_.value_or(-1) + EPSILON);
  return {};
}

void Cue::settle(bool isComplete, Completions& completions) {
  if (!outcome_) outcome_ = isComplete;
  for (Completion& completion : std::exchange(finishers_, {})) completions.add(std::move(completion), *outcome_);
}

void Cue::decideWaiters(const std::function<std::optional<bool>(Waiter&)>& decide, Completions& completions) {
  for (Waiter& waiter : std::exchange(waiters, {})) {
    if (const std::optional<bool> isReached = decide(waiter))
      completions.add(std::move(waiter.completion), *isReached);
    else
      waiters.push_back(std::move(waiter));
  }
}

void Cue::pass(double time, Completions& completions) {
  const auto isDue = [time](const Waiter& waiter) {
    return waiter.time.value_or(ENDLESS) <= time + EPSILON ? std::optional(true) : std::nullopt;
  };
  decideWaiters(isDue, completions);
}

void Cue::drop(Completions& completions, double reachedUntil) {
  settle(false, completions);
  reachedUntil_ = reachedUntil;
  decideWaiters([](const Waiter&) { return false; }, completions);
}

}  // namespace actionline
